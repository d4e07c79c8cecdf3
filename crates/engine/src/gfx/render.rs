//! Draws the canvas on the window each frame, and finds another way to when the GPU fails.

use std::time::Duration;

use bevy::prelude::*;

use donut_host::clock::{Micros, SECOND};

use super::gpu::{BACKENDS, Gpu};
use super::sprite_pass::{Developing, Scene, SpritePass};
use super::target::Target;
pub use super::textures::Textures;
use super::{Canvas, Picture};
use crate::frame::Frame;
use crate::layout::Layout;
use crate::time::Machine;

/// A backend that fails this many times is given up,
const FAILURES_ALLOWED: usize = 3;
/// unless it drew this many frames in between.
const FRAMES_TO_FORGIVE: u32 = 300;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Snapshot>().init_resource::<Graphics>().init_non_send::<Renderer>();
    app.add_systems(Update, super::textures::load.in_set(Frame::Finish));
    app.add_systems(Last, (draw, pace.run_if(|| cfg!(not(target_family = "wasm")))).chain());
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub enum Graphics {
    #[default]
    Starting,
    /// On this adapter and backend.
    Working(String),
    /// Every backend has failed, for these reasons.
    Failed(String),
}

pub enum Subject {
    Screen,
    /// Another canvas: the part of it to show, and in how many pixels.
    Aside(Box<Canvas>, Rect, UVec2),
}

/// Set `wanted`, and `picture` follows within a few frames.
#[derive(Resource, Default)]
pub struct Snapshot {
    pub wanted: Option<Subject>,
    pub picture: Option<Picture>,
}

#[derive(Default)]
pub struct Renderer {
    developing: Option<Developing>,
    open: Option<(Gpu, SpritePass)>,
    /// Which of [`BACKENDS`] is in use.
    backend: usize,
    failures: usize,
    good_frames: u32,
    reasons: Vec<String>,
    /// Whether the latest frame waited for a display.
    waited: bool,
}

impl Renderer {
    /// As a driver reset does.
    pub fn lose_device(&mut self) {
        self.open.iter().for_each(|(gpu, _)| gpu.device.destroy());
    }

    /// Starts again on a new canvas.
    pub fn reopen(&mut self) {
        *self = default();
    }

    pub fn lose_surface(&mut self) {
        self.open.iter_mut().for_each(|(gpu, _)| gpu.drop_surface());
    }

    fn fail(&mut self, why: String) {
        log::warn!("cannot draw: {why}");
        let is_forgiven = std::mem::take(&mut self.good_frames) >= FRAMES_TO_FORGIVE;
        self.failures = if is_forgiven { 1 } else { self.failures + 1 };
        self.developing = None;
        self.open = None;
        if self.failures >= FAILURES_ALLOWED {
            self.reasons.push(why);
            self.backend += 1;
            self.failures = 0;
        }
    }
}

fn draw(
    mut renderer: NonSendMut<Renderer>,
    mut graphics: ResMut<Graphics>,
    mut textures: ResMut<Textures>,
    mut snapshot: ResMut<Snapshot>,
    target: Target,
    canvas: Res<Canvas>,
    layout: Res<Layout>,
) {
    let renderer = &mut *renderer;
    renderer.waited = false;
    let Some(size) = target.size() else { return renderer.lose_surface() };
    if size.min_element() == 0 {
        return;
    }
    while renderer.open.is_none() {
        let Some(&backends) = BACKENDS.get(renderer.backend) else {
            graphics.set_if_neq(Graphics::Failed(renderer.reasons.join("; ")));
            return;
        };
        textures.forget_uploads();
        match Gpu::open(backends, &target) {
            Ok(gpu) => {
                let about = gpu.about();
                *graphics = Graphics::Working(format!("{} ({:?})", about.name, about.backend));
                let pass = SpritePass::new(&gpu);
                renderer.open = Some((gpu, pass));
            }
            Err(why) => {
                // One that has never opened is missing; one that has may be in the middle of a reset.
                if renderer.failures == 0 {
                    renderer.failures = FAILURES_ALLOWED;
                }
                renderer.fail(why);
            }
        }
    }
    let Some((gpu, pass)) = &mut renderer.open else { return };
    let frame = match gpu.next_frame(&target, size) {
        Ok(Some(frame)) => frame,
        Ok(None) => return,
        Err(why) => return renderer.fail(why),
    };
    textures.upload_with(|pixels| pass.upload(gpu, pixels));
    let scene = Scene { canvas: &canvas, textures: &textures, view: layout.view };
    pass.draw(gpu, scene, &frame.texture);
    if gpu.is_broken() {
        drop(frame);
        return renderer.fail("the device has failed".to_owned());
    }
    frame.present();
    match (&snapshot.wanted, &renderer.developing) {
        (None, _) => renderer.developing = None,
        (Some(_), Some(developing)) => {
            if let Some(picture) = developing.picture(gpu) {
                *snapshot = Snapshot { wanted: None, picture: Some(picture) };
                renderer.developing = None;
            }
        }
        (Some(Subject::Screen), None) => {
            renderer.developing = Some(pass.draw_to_picture(gpu, scene, size))
        }
        (Some(Subject::Aside(canvas, view, size)), None) => {
            renderer.developing =
                Some(pass.draw_to_picture(gpu, Scene { canvas, view: *view, ..scene }, *size))
        }
    }
    renderer.good_frames = renderer.good_frames.saturating_add(1);
    // Frames behind the splash are waiting for something better than the clock.
    renderer.waited = !gpu.is_software || canvas.is_loading();
}

/// A software renderer or a hidden window has no display to wait for, and would run flat out.
fn pace(renderer: NonSend<Renderer>, machine: Res<Machine>, mut next_frame: Local<Micros>) {
    if !renderer.waited {
        let now = machine.clock.monotonic();
        *next_frame = now.max(*next_frame + SECOND / 60);
        std::thread::sleep(Duration::from_micros((*next_frame - now) as u64));
    }
}

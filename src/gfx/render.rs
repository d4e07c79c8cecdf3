//! Draws the canvas each frame, and runs Bevy's own render schedules only when they have work.
//!
//! Bevy keeps the device, the window's surface and the shaders. Its hundred or so render systems
//! would cost more each frame than the whole game, and with no camera they change nothing unless
//! the window does.

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::settings::{
    InstanceFlags, MemoryHints, WgpuLimits, WgpuSettings, WgpuSettingsPriority,
};
use bevy::render::view::{ExtractedWindows, prepare_windows};
use bevy::render::{Render, RenderApp, RenderStartup};
use bevy::sprite_render::init_sprite_pipeline;
use bevy::window::RawHandleWrapper;
use donut_rules::{Micros, SECOND};

use super::sprite_pass::SpritePass;
pub use super::textures::Textures;
use crate::Frame;

/// Bevy looks for a lost device in its own schedules, so they run at least this often.
const UPKEEP_EVERY: u32 = 120;

pub fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(keep_going)).init_resource::<Snapshot>();
    app.add_systems(Update, super::textures::load.in_set(Frame::Finish));
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app.add_systems(RenderStartup, init_sprite_pipeline);
    render_app.add_systems(Render, leave_presenting_to_us.before(prepare_windows));
    let (Some(mut extract), Some(schedule)) =
        (render_app.take_extract(), render_app.update_schedule.take())
    else {
        return;
    };
    let mut upkeep = Upkeep { schedule, window: None, frames_left: 0, frames_since: 0 };
    let mut next_frame = 0;
    render_app.set_extract(move |main, render| {
        if upkeep.is_due(main, render) {
            extract(main, render);
            render.run_schedule(upkeep.schedule);
        }
        draw(main, render);
        // Frames behind the splash are waiting for something better than the clock.
        if !main.resource::<super::Canvas>().is_loading() {
            keep_to_sixty(render, &mut next_frame);
        }
    });
}

/// WebGL2's limits rule out compute shaders, which some phone drivers abort on.
pub fn gpu_settings() -> WgpuSettings {
    let limits =
        WgpuLimits { max_texture_dimension_2d: 8_192, ..WgpuLimits::downlevel_webgl2_defaults() };
    WgpuSettings {
        priority: WgpuSettingsPriority::WebGL2,
        limits,
        instance_flags: InstanceFlags::empty(),
        memory_hints: MemoryHints::MemoryUsage,
        ..default()
    }
}

/// Set `wanted`, and the next frame is also drawn into `picture`.
#[derive(Resource, Default)]
pub struct Snapshot {
    pub wanted: bool,
    pub picture: Option<Image>,
}

/// Bevy would quit on any error.
fn keep_going(error: &RenderError, _: &mut World, render: &mut World) -> RenderErrorPolicy {
    if error.ty != ErrorType::DeviceLost {
        return RenderErrorPolicy::Ignore;
    }
    render.remove_resource::<SpritePass>();
    render.remove_resource::<bevy::sprite_render::SpritePipeline>();
    RenderErrorPolicy::Recover(gpu_settings().into())
}

/// Bevy would show an empty frame in a new window.
fn leave_presenting_to_us(mut windows: ResMut<ExtractedWindows>) {
    windows.values_mut().for_each(|window| window.needs_initial_present = false);
}

/// A software renderer has no display to wait for, and would draw flat out.
fn keep_to_sixty(render: &World, next_frame: &mut Micros) {
    if render
        .get_resource::<RenderAdapterInfo>()
        .is_some_and(|adapter| adapter.device_type == wgpu_types::DeviceType::Cpu)
    {
        let now = crate::wall::monotonic();
        *next_frame = now.max(*next_frame + SECOND / 60);
        std::thread::sleep(std::time::Duration::from_micros((*next_frame - now) as u64));
    }
}

struct Upkeep {
    schedule: InternedScheduleLabel,
    /// The window's size, while it has a surface to draw on.
    window: Option<UVec2>,
    frames_left: u32,
    frames_since: u32,
}

impl Upkeep {
    fn is_due(&mut self, main: &mut World, render: &World) -> bool {
        let size = |window: Option<Single<&Window, With<RawHandleWrapper>>>| {
            window.map(|window| window.physical_size())
        };
        let window = main.run_system_cached(size).ok().flatten();
        let is_ready =
            render.get_resource::<SpritePass>().is_some_and(|pass| pass.is_ready(render));
        // Twice, because Bevy marks a change in one pass and clears the mark in the next.
        if std::mem::replace(&mut self.window, window) != window || !is_ready {
            self.frames_left = 2;
        }
        let is_due = self.frames_left > 0 || self.frames_since >= UPKEEP_EVERY;
        self.frames_left = self.frames_left.saturating_sub(1);
        self.frames_since = if is_due { 0 } else { self.frames_since + 1 };
        is_due
    }
}

fn draw(main: &mut World, render: &mut World) {
    let Some(mut windows) = render.get_resource_mut::<ExtractedWindows>() else { return };
    // This is what makes Bevy get the next picture for a window that no camera looks at.
    windows.values_mut().for_each(|window| window.needs_initial_present = true);
    render.run_system_cached(prepare_windows).ok();
    let windows = render.resource_mut::<ExtractedWindows>().into_inner();
    let Some(window) = windows.values_mut().next() else { return };
    let (Some(target), Some(format)) =
        (window.swap_chain_texture_view.take(), window.swap_chain_texture_view_format)
    else {
        return;
    };
    let (surface, size) =
        (window.swap_chain_texture.take(), uvec2(window.physical_width, window.physical_height));

    if !render.contains_resource::<SpritePass>() {
        let Some(pass) = SpritePass::new(render, format) else { return };
        main.resource_mut::<Textures>().forget_uploads();
        render.insert_resource(pass);
    }
    render.resource_scope(|render, mut pass: Mut<SpritePass>| {
        pass.draw(main, render, &target);
        if pass.is_ready(render) && std::mem::take(&mut main.resource_mut::<Snapshot>().wanted) {
            main.resource_mut::<Snapshot>().picture =
                Some(pass.draw_to_picture(main, render, size, format));
        }
    });
    surface.into_iter().for_each(|surface| surface.present());
}

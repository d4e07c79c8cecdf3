//! Which parts of Bevy run. Each plugin costs time in every frame, so only these are added.

use bevy::a11y::AccessibilityPlugin;
use bevy::app::MainScheduleOrder;
use bevy::camera::CameraPlugin;
use bevy::core_pipeline::CorePipelinePlugin;
use bevy::diagnostic::FrameCountPlugin;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::InputPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::sprite_render::SpriteRenderPlugin;
use bevy::time::TimeReceiver;
use bevy::window::{ExitCondition, WindowMode};
use bevy::winit::WinitPlugin;

use crate::gfx::render::{self, Textures};
use crate::ui::Layout;

const DEFAULT_SIZE: UVec2 = uvec2(405, 810);

fn window(title: &str, size: Option<UVec2>) -> WindowPlugin {
    let phone = cfg!(not(desktop));
    let window = Window {
        title: title.to_owned(),
        name: Some("hit-the-donut".to_owned()),
        resolution: size.unwrap_or(DEFAULT_SIZE).into(),
        mode: if phone {
            WindowMode::BorderlessFullscreen(MonitorSelection::Primary)
        } else {
            WindowMode::Windowed
        },
        resizable: !phone,
        // One frame in flight, so that a tap shows sooner.
        desired_maximum_frame_latency: Some(std::num::NonZero::<u32>::MIN),
        prefers_home_indicator_hidden: true,
        prefers_status_bar_hidden: true,
        ..default()
    };
    WindowPlugin { primary_window: Some(window), ..default() }
}

/// With a real window and renderer.
pub fn windowed(title: &str, size: Option<UVec2>) -> App {
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        eprintln!(
            "{title} needs a screen, and DISPLAY is not set. Without one, run it under xvfb-run."
        );
        std::process::exit(1);
    }
    let guess = Layout::fit(size.unwrap_or(DEFAULT_SIZE).as_vec2(), 1.0, default(), 0).scale;
    let mut app = App::new();
    app.insert_resource(Textures::start(if cfg!(desktop) { guess } else { f32::MAX }));
    let renderer = RenderPlugin {
        render_creation: render::gpu_settings().into(),
        synchronous_pipeline_compilation: true,
        ..default()
    };
    let log = LogPlugin {
        level: Level::WARN,
        filter:
            "hit_the_donut=info,donut_services=info,winit=error,wgpu=error,bevy_core_pipeline=error"
                .to_owned(),
        ..default()
    };
    app.add_plugins((
        log,
        TaskPoolPlugin::default(),
        FrameCountPlugin,
        InputPlugin,
        window(title, size),
        AccessibilityPlugin,
    ));
    #[cfg(desktop)]
    app.add_plugins((bevy::app::TerminalCtrlCHandlerPlugin, bevy::gilrs::GilrsPlugin));
    app.add_plugins((
        AssetPlugin::default(),
        WinitPlugin::default(),
        renderer,
        ImagePlugin::default(),
    ));
    // The renderer expects Bevy's clocks to exist, though nothing here reads them.
    app.init_resource::<Time>()
        .init_resource::<Time<Real>>()
        .world_mut()
        .remove_resource::<TimeReceiver>();
    // Their shaders and resources are needed, and none of their work.
    app.add_plugins((
        SwapSchedules,
        MeshPlugin,
        CameraPlugin,
        CorePipelinePlugin,
        SpriteRenderPlugin,
        SwapSchedules,
    ));
    let unused = [RunFixedMainLoop.intern(), SpawnScene.intern()];
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .labels
        .retain(|label| !unused.contains(label));
    app.add_plugins(render::plugin);
    app
}

/// Swaps the app's schedules with spare ones, so that plugins between two of these add their
/// systems to schedules that never run.
struct SwapSchedules;

#[derive(Resource, Default)]
struct SpareSchedules(Schedules);

impl Plugin for SwapSchedules {
    fn build(&self, app: &mut App) {
        for world in app.sub_apps_mut().iter_mut().map(SubApp::world_mut) {
            let mut spare = world.remove_resource::<SpareSchedules>().unwrap_or_default();
            std::mem::swap(&mut spare.0, &mut world.resource_mut());
            world.insert_resource(spare);
        }
    }

    fn finish(&self, app: &mut App) {
        self.build(app);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// With a window that is only data, and nothing to draw on it.
pub fn headless(size: Option<UVec2>) -> App {
    let mut app = App::new();
    app.add_plugins((
        InputPlugin,
        WindowPlugin { exit_condition: ExitCondition::DontExit, ..window("", size) },
    ));
    app
}

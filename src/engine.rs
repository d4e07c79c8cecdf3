//! Which parts of Bevy run. Each plugin costs time in every frame, so only these are added.

use bevy::a11y::AccessibilityPlugin;
use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::InputPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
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
    let log = LogPlugin {
        level: Level::WARN,
        filter: "hit_the_donut=info,donut_services=info,winit=error,wgpu=error".to_owned(),
        ..default()
    };
    app.add_plugins((
        log,
        TaskPoolPlugin::default(),
        InputPlugin,
        window(title, size),
        AccessibilityPlugin,
    ));
    #[cfg(desktop)]
    app.add_plugins((bevy::app::TerminalCtrlCHandlerPlugin, bevy::gilrs::GilrsPlugin));
    // For gamepad rumble, which is never used.
    app.init_resource::<Time<Real>>();
    app.add_plugins((WinitPlugin::default(), render::plugin));
    let unused = [RunFixedMainLoop.intern(), SpawnScene.intern()];
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .labels
        .retain(|label| !unused.contains(label));
    app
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

//! Which parts of Bevy run. Each plugin costs time in every frame, so only these are added.

use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{ExitCondition, WindowMode};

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
    let guess = Layout::fit(size.unwrap_or(DEFAULT_SIZE).as_vec2(), 1.0, default(), 0).scale;
    let mut app = App::new();
    app.insert_resource(Textures::start(if cfg!(desktop) { guess } else { f32::MAX }));
    let renderer = RenderPlugin {
        render_creation: render::gpu_settings().into(),
        synchronous_pipeline_compilation: true,
        ..default()
    };
    app.add_plugins(DefaultPlugins.set(window(title, size)).set(renderer));
    app.add_plugins(render::plugin);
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

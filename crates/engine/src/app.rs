//! Putting an app together. Each of Bevy's plugins costs time in every frame, so few are added.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_window::{ExitCondition, MonitorSelection, Window, WindowMode, WindowPlugin};
use donut_content::source::Blob;
use donut_host::Host;

use crate::audio::{Audio, Output};
use crate::gfx::render::Textures;
use crate::gfx::{Canvas, Pictures, Shapes};
use crate::layout::Layout;
use crate::shim::{Hello, Platform, Shim};
use crate::time::{Machine, Simulated, WallClock};
use crate::words::{Language, Words};

const DEFAULT_SIZE: UVec2 = uvec2(405, 810);
const IS_PHONE: bool = cfg!(any(target_os = "android", target_os = "ios"));

/// What a game brings to the engine.
pub struct Assets {
    pub shapes: Shapes,
    pub pictures: Pictures,
    /// Sound effects, which are played by their place here.
    pub effects: Vec<Blob>,
    /// The first is the fallback.
    pub languages: &'static [Language],
}

/// What a platform brings.
pub struct Surroundings {
    pub host: Host,
    pub shim: Box<dyn Shim>,
    pub hello: Hello,
    pub output: Output,
}

fn window(title: &str, size: Option<UVec2>) -> WindowPlugin {
    let window = Window {
        title: title.to_owned(),
        name: Some("hit-the-donut".to_owned()),
        resolution: size.unwrap_or(DEFAULT_SIZE).into(),
        mode: if IS_PHONE {
            WindowMode::BorderlessFullscreen(MonitorSelection::Primary)
        } else {
            WindowMode::Windowed
        },
        resizable: !IS_PHONE,
        prefers_home_indicator_hidden: true,
        prefers_status_bar_hidden: true,
        ..default()
    };
    WindowPlugin { primary_window: Some(window), ..default() }
}

/// On a page's canvas. The page calls `update` for each frame, and reports input as a shim does.
#[cfg(target_family = "wasm")]
pub fn on_page(
    canvas: web_sys::HtmlCanvasElement,
    size: UVec2,
    assets: Assets,
    surroundings: Surroundings,
) -> App {
    let mut app = App::new();
    let guess = Layout::fit(size.as_vec2(), 1.0, default(), 0).scale;
    app.insert_resource(Textures::start(&surroundings.host, assets.pictures, guess));
    app.insert_non_send(crate::gfx::target::PageCanvas(canvas));
    app.add_plugins((InputPlugin, window("", None), crate::gfx::render::plugin));
    skip_unused_schedules(&mut app);
    assemble(app, assets, surroundings, None)
}

fn skip_unused_schedules(app: &mut App) {
    let unused = [RunFixedMainLoop.intern(), SpawnScene.intern()];
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .labels
        .retain(|label| !unused.contains(label));
}

/// With a real window and renderer.
#[cfg(not(target_family = "wasm"))]
pub fn windowed(
    title: &str,
    size: Option<UVec2>,
    assets: Assets,
    surroundings: Surroundings,
) -> App {
    use bevy::a11y::AccessibilityPlugin;
    use bevy::log::{Level, LogPlugin};
    use bevy::winit::WinitPlugin;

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
    app.insert_resource(Textures::start(
        &surroundings.host,
        assets.pictures,
        if IS_PHONE { f32::MAX } else { guess },
    ));
    let log = LogPlugin {
        level: Level::WARN,
        filter: "hit_the_donut=info,donut_=info,winit=error,wgpu=error".to_owned(),
        ..default()
    };
    app.add_plugins((
        log,
        TaskPoolPlugin::default(),
        InputPlugin,
        window(title, size),
        AccessibilityPlugin,
    ));
    // Gamepad rumble wants that clock, though it is never used.
    #[cfg(not(any(target_os = "android", target_os = "ios")))]
    app.add_plugins(bevy::gilrs::GilrsPlugin).init_resource::<Time<Real>>();
    app.add_plugins((WinitPlugin::default(), crate::gfx::render::plugin));
    skip_unused_schedules(&mut app);
    assemble(app, assets, surroundings, None)
}

/// With a window that is only data, on a simulated clock. Call `update` for each frame.
pub fn headless(
    size: Option<UVec2>,
    assets: Assets,
    surroundings: Surroundings,
    clock: Simulated,
) -> App {
    let mut app = App::new();
    app.add_plugins((
        InputPlugin,
        WindowPlugin { exit_condition: ExitCondition::DontExit, ..window("", size) },
    ));
    assemble(app, assets, surroundings, Some(clock))
}

fn assemble(
    mut app: App,
    assets: Assets,
    surroundings: Surroundings,
    simulated: Option<Simulated>,
) -> App {
    let Surroundings { host, shim, hello, output } = surroundings;
    app.insert_resource(WallClock::new(host.clock.clone(), simulated));
    app.insert_resource(Platform { hello, ..default() });
    app.insert_resource(Canvas::new(assets.shapes));
    app.insert_non_send(Words::new(assets.languages));
    app.insert_non_send(Audio::new(&host, output, assets.effects));
    app.insert_non_send(shim).insert_resource(Machine(host));
    app.add_plugins((
        StatesPlugin,
        crate::frame::plugin,
        crate::time::plugin,
        crate::shim::plugin,
        crate::audio::plugin,
    ));
    app.add_plugins((
        crate::layout::plugin,
        crate::input::plugin,
        crate::words::plugin,
        crate::presence::plugin,
        crate::ui::plugin,
    ));
    app
}

//! A browser's entry point. `web/src/game.js` holds a [`Game`], and gives it frames and events.

use std::sync::Arc;

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy_window::{Window, WindowEvent};

use donut_content::Library;
use donut_content::replay_file::{ReplayFile, stored_score};
use donut_content::shipped::Shipped;
use donut_engine::app::Surroundings;
use donut_engine::audio::Output;
use donut_engine::gfx::render::Renderer;
use donut_engine::gfx::target::PageCanvas;
use donut_engine::input::Input;
use donut_engine::layout::Layout;
use donut_engine::presence::Presence;
use donut_engine::shim::{self, Command, Event, FROM_ANY_THREAD, Shim};
use donut_engine::time::{Machine, WallClock};
use donut_host::browser::Services;
use donut_host::memory::Memory;
use donut_host::protocol;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::{AudioNode, HtmlCanvasElement, console};

use crate::launch::{self, Device};
use crate::look::{Toasts, pictures};
use crate::nav::Screen;
use crate::options::{Options, flags_in_link};
use crate::player::Profile;
use crate::screens::{MENU, SPLASH};
use crate::session::Session;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = donutCommand)]
    fn command(json: &str);
}

struct Page;

impl Shim for Page {
    fn send(&mut self, sent: Command) {
        command(&protocol::encode(&sent));
    }
}

impl log::Log for Page {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        console::warn_1(&record.args().to_string().into());
    }

    fn flush(&self) {}
}

#[wasm_bindgen]
pub struct Game(App);

#[wasm_bindgen]
impl Game {
    /// `hello` is the shim's event; its address has the link's query. The size is in physical pixels.
    #[wasm_bindgen(constructor)]
    pub fn new(
        hello: &str,
        services: Services,
        canvas: HtmlCanvasElement,
        speakers: AudioNode,
        width: u32,
        height: u32,
    ) -> Result<Self, String> {
        std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
        log::set_logger(&Page).ok();
        log::set_max_level(log::LevelFilter::Warn);
        FROM_ANY_THREAD.set(Box::new(|sent| Page.send(sent))).ok();
        let Event::Hello(mut hello) = protocol::decode(hello)? else {
            return Err("that is not a hello".to_owned());
        };
        hello.args.extend(flags_in_link(hello.address.as_deref().unwrap_or_default()));
        let options = Options::from_launch(&hello.args);
        let mut host = donut_host::browser::host(services);
        if options.smoke.is_some() {
            host.storage = Arc::new(Memory::default());
        }
        let surroundings =
            Surroundings { host, shim: Box::new(Page), hello, output: Output(speakers) };
        Ok(Self(launch::on_page(
            Device { surroundings, data_dir: default() },
            options,
            canvas,
            uvec2(width, height),
        )))
    }

    pub fn resize(&mut self, width: u32, height: u32, density: f32) {
        let world = self.0.world_mut();
        for mut window in world.query::<&mut Window>().iter_mut(world) {
            window.resolution.set_scale_factor(density);
            window.resolution.set_physical_resolution(width, height);
        }
    }

    /// A still screen is drawn only now and then, unless something `has_happened`.
    pub fn frame(&mut self, has_happened: bool) {
        let world = self.0.world();
        let waited =
            world.resource::<Machine>().clock.monotonic() - world.resource::<WallClock>().now;
        if has_happened
            || world
                .resource::<Presence>()
                .rest
                .is_none_or(|rest| waited >= rest.as_micros() as i64)
        {
            self.0.update();
        }
    }

    /// In physical pixels.
    pub fn scroll(&mut self, distance: f32) {
        let wheel = MouseWheel {
            unit: MouseScrollUnit::Pixel,
            x: 0.0,
            y: -distance,
            window: Entity::PLACEHOLDER,
            phase: TouchPhase::Moved,
        };
        self.0.world_mut().write_message(WindowEvent::from(wheel));
    }

    /// After a context was lost.
    #[wasm_bindgen(js_name = drawOn)]
    pub fn draw_on(&mut self, canvas: HtmlCanvasElement) {
        self.0.world_mut().non_send_mut::<Renderer>().reopen();
        self.0.insert_non_send(PageCanvas(canvas));
    }

    fn screen(&self) -> Screen {
        **self.0.world().resource::<State<Screen>>()
    }

    #[wasm_bindgen(js_name = isPlayable)]
    pub fn is_playable(&self) -> bool {
        self.screen() != SPLASH
    }

    /// Whether a reload would cost the player nothing.
    #[wasm_bindgen(js_name = isAtMenu)]
    pub fn is_at_menu(&self) -> bool {
        self.screen() == MENU
    }

    /// What a player can see, as JSON, for tests that touch the page from outside.
    pub fn describe(&self) -> String {
        let world = self.0.world();
        let layout = world.resource::<Layout>();
        let ready = world
            .resource::<Input>()
            .hotspots
            .iter()
            .filter(|spot| !spot.is_waiting && spot.hidden_by == 0.0);
        let controls: serde_json::Map<_, _> = ready
            .map(|spot| {
                (
                    format!("{}:{}", spot.id.0, spot.id.1),
                    json!(layout.to_window(spot.rect.center()).to_array()),
                )
            })
            .collect();
        let run = world.get_resource::<Session>().map(|session| {
            let game = &session.game;
            // How far from a candy a throw would land, for each 10 ms of the next second.
            let room = |step: i64| {
                Some(
                    game.round().room(game.thrower(0)?.lane, session.time() + step * 10_000)
                        / donut_rules::DEGREE,
                )
            };
            json!({
                "mode": session.mode().name(),
                "number": session.number,
                "running": session.is_running(),
                "stage": game.stage(),
                "points": game.points(),
                "time": session.time(),
                "began": game.round().start,
                "taps": game.inputs().iter().map(|(time, _)| time).collect::<Vec<_>>(),
                "room": (0..100).map(room).collect::<Vec<_>>(),
                "ghost": session.ghost.as_ref().map(|ghost| ghost.final_score()),
            })
        });
        json!({
            "screen": self.screen().name,
            "at": world.resource::<WallClock>().now,
            "wide": layout.is_wide,
            "controls": controls,
            "fruit": world.resource::<Profile>().fruit(),
            "toast": world.resource::<Toasts>().current(),
            "run": run,
        })
        .to_string()
    }
}

#[wasm_bindgen]
pub fn post(event: &str) {
    shim::post_json(event);
}

/// Takes a picture or a recording that has been downloaded.
#[wasm_bindgen]
pub fn supply(name: &str, bytes: Vec<u8>) {
    match Shipped::named(name) {
        Some(recording) => recording.supply(bytes),
        None => pictures::supply(name, bytes),
    }
}

/// The recordings that the game is waiting for.
#[wasm_bindgen]
pub fn missed() -> Vec<String> {
    Shipped::all().iter().filter(|file| file.is_missed()).map(|file| file.name.to_owned()).collect()
}

/// The score that a replay's inputs give here, on the shipped levels.
#[wasm_bindgen]
pub fn replay(file: &[u8]) -> Result<u32, String> {
    let levels = Library::shipped().levels();
    Ok(stored_score(ReplayFile::parse(file)?.replay(&levels)?.play(levels).outcome()))
}

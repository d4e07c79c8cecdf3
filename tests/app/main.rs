//! Drives the real app with touches: headless on a simulated clock, and in a window under Xvfb.

mod allocation;
mod architecture;
mod art;
mod audio;
mod input;
mod money;
mod phone;
mod progress;
mod rivals;
mod scenarios;
mod scrolling;
mod soak;
mod stored;
mod studio;
mod text;
mod window;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use bevy::prelude::*;
use donut_content::Library;
use donut_engine::app::Surroundings;
use donut_engine::audio::device::Output;
use donut_engine::input::Id;
use donut_engine::shim::{Command, Event, Hello, Platform, Shim};
use donut_engine::time::{Simulated, WallClock};
use donut_progress::Wallet;
use donut_rules::{MILLI, Micros, ModeKind, SECOND};
use hit_the_donut::launch::{self, Device};
use hit_the_donut::options::Options;
use hit_the_donut::player::{Live, Profile};
use hit_the_donut::screens::*;
use hit_the_donut::tools::smoke;
use hit_the_donut::tools::smoke::pilot::{self, Log, Pilot, Setup, Step};

const FRAME: Micros = 16_667;
const CLOCK: Simulated = Simulated { step: FRAME, unix_at_launch: 1_798_891_200 };
const OPEN_SPACE: Vec2 = vec2(-40.0, 560.0);

/// A shim that keeps what it is sent.
#[derive(Clone, Default)]
struct Recorder(Rc<RefCell<Vec<Command>>>, Vec<Event>);

impl Shim for Recorder {
    fn send(&mut self, command: Command) {
        self.1.extend(
            (command == Command::AskTracking).then_some(Event::TrackingAnswered { allowed: true }),
        );
        self.0.borrow_mut().push(command);
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        events.append(&mut self.1);
    }
}

fn device(shim: Recorder, output: Output, data_dir: &Path) -> Device {
    let surroundings = Surroundings {
        host: donut_host::native::host(),
        shim: Box::new(shim),
        hello: Hello::default(),
        output,
    };
    Device { surroundings, data_dir: data_dir.to_owned() }
}

struct Rig {
    options: Options,
    output: Output,
    shim: Recorder,
    /// The shipped levels and rules, instead of the shortened ones.
    full_length: bool,
    config: &'static str,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            options: Options { seed: Some(1), ..default() },
            output: Output::none(),
            shim: default(),
            full_length: false,
            config: "",
        }
    }
}

impl Rig {
    #[track_caller]
    fn fly(self, script: impl AsyncFnOnce(&Pilot) -> Step + 'static) -> Log {
        self.fly_and_keep(script).0
    }

    /// Also gives the app, for frames in which no pilot keeps it busy.
    #[track_caller]
    fn fly_and_keep(
        self,
        script: impl AsyncFnOnce(&Pilot) -> Step + 'static,
    ) -> (Log, App, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let device = device(self.shim, self.output, &folder.path().join("unused"));
        let mut app = launch::headless(device, self.options, CLOCK);
        allocation::count_in(&mut app);
        let (library, data) = (Library::shipped(), folder.path().join("data"));
        let mut setup = if self.full_length {
            Setup { folder: data, config: "key,value\n".to_owned(), library }
        } else {
            smoke::short_setup(data, &library)
        };
        setup.config += self.config;
        let log = Log::default();
        Pilot::new(setup, log.clone(), None).take_off(app.world_mut(), async |pilot| {
            pilot.until("the splash ends", || pilot.screen() != SPLASH).await?;
            script(pilot).await
        });
        finish(&mut app, &log);
        (log, app, folder)
    }
}

#[track_caller]
fn finish(app: &mut App, log: &Log) {
    let result = loop {
        app.update();
        if let Some(result) = pilot::take_result(app.world_mut()) {
            break result;
        }
    };
    let failed: Vec<_> = log
        .entries()
        .checks
        .iter()
        .filter(|check| !check.passed)
        .map(|check| check.name.clone())
        .collect();
    assert_eq!((result, failed), (Ok(()), Vec::new()));
}

#[track_caller]
fn fly(script: impl AsyncFnOnce(&Pilot) -> Step + 'static) {
    Rig::default().fly(script);
}

/// Presses Play and waits until a tap would throw.
async fn start_endless(pilot: &Pilot) -> Step {
    pilot.press("play").await?;
    pilot.until("the lane opens", || pilot.room(0).is_some()).await
}

fn throws(pilot: &Pilot) -> usize {
    pilot.session().game.replay().inputs.len()
}

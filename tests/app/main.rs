//! Drives the real app with touches: headless on a simulated clock, and in a window under Xvfb.

mod allocation;
mod art;
mod audio;
mod input;
mod money;
mod phone;
mod progress;
mod rivals;
mod scenarios;
mod soak;
mod studio;
mod text;
mod window;

use std::cell::RefCell;
use std::rc::Rc;

use bevy::prelude::*;
use donut_rules::Micros;
use donut_services::content::Library;
use hit_the_donut::audio::device::Output;
use hit_the_donut::options::Options;
use hit_the_donut::platform::{Command, Event, Hello, Host, Shim};
use hit_the_donut::smoke::pilot::{self, Log, Pilot, Setup, Step};
use hit_the_donut::wall::Simulated;
use hit_the_donut::{launch, smoke};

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
        let host = Host {
            shim: Box::new(self.shim),
            hello: Hello::default(),
            data_dir: folder.path().join("unused"),
        };
        let mut app = launch::headless(host, self.options, self.output, CLOCK);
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
            pilot.until("the splash ends", || pilot.screen() != default()).await?;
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

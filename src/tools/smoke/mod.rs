//! Numbered scenarios that play the shipped game through real touches and report what they saw.
//! They use a scratch save and a local config, and start no vendor SDK.

mod log;
mod monkey;
mod moves;
pub mod pilot;
mod report;
pub mod scenarios;
mod tour;

use std::path::PathBuf;

use bevy::prelude::*;
use donut_content::level_row::LevelRow;
use donut_content::{Content, Library};
use donut_engine::Frame;
use donut_engine::gfx::Canvas;
use donut_engine::gfx::render::Graphics;
use donut_engine::input::Input;
use donut_engine::presence::Presence;
use donut_engine::shim::{Command, Event, Platform};
use donut_engine::time::{Machine, WallClock};
use donut_host::fresh_id;

use crate::options::{Fault, Options};
use crate::player::{DataDir, Profile};
use pilot::{Pilot, Setup};
use report::Reporter;

/// Short enough that every scenario fits a device farm's time.
const SHORT_RULES: &str =
    "key,value\nchallenge.first_level,1\nchallenge.levels,3\ntime_attack.seconds,5\n";
const SHORT_LEVEL: u32 = 3;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (start_from_link, pilot::fly).chain().in_set(Frame::Pilot));
    app.add_systems(
        Update,
        supervise.run_if(resource_exists::<Smoke>).after(Frame::Gather).before(Frame::Send),
    );
}

#[derive(Resource)]
struct Smoke {
    reporter: Reporter,
    fault: Option<Fault>,
    frames: u32,
}

/// On iOS the Game Loop's link arrives just after launch.
fn start_from_link(world: &mut World) {
    let arguments = world
        .resource::<Platform>()
        .events
        .iter()
        .find_map(|event| if let Event::Launch { args } = event { Some(args) } else { None });
    if let Some(options) = arguments
        .map(|arguments| Options::from_launch(arguments))
        .filter(|options| options.smoke.is_some())
        && is_unattended(world)
    {
        world.resource_mut::<Profile>().flush();
        start(world, options, Library::shipped());
    }
}

/// Any app or page can send a link, so one counts only where nobody is playing.
fn is_unattended(world: &World) -> bool {
    match world.get_resource::<Smoke>() {
        Some(smoke) => smoke.reporter.is_finished(),
        None => !world.resource::<Input>().has_been_used,
    }
}

/// The shipped levels with only a few candies each.
pub fn short_levels(shipped: &Library) -> Library {
    let shorten = |content: &Content| {
        Content::new(
            LevelRow { candies: SHORT_LEVEL, ..content.row.clone() },
            content.song.clone(),
            content.chart.clone(),
        )
    };
    Library::new(shipped.contents().iter().map(shorten).collect())
        .expect("it has as many levels as before")
}

pub fn short_setup(folder: PathBuf, shipped: &Library) -> Setup {
    Setup { folder, config: SHORT_RULES.to_owned(), library: short_levels(shipped) }
}

pub fn start(world: &mut World, options: Options, shipped: Library) {
    let scenario = options.smoke.unwrap_or(1);
    let seconds = options.seconds.unwrap_or(30);
    let seed = options.seed.unwrap_or(1);
    let parent = if cfg!(desktop) {
        std::env::temp_dir()
    } else {
        world.resource::<DataDir>().0.join("cache")
    };
    let setup = short_setup(parent.join(format!("donut-smoke-{}", fresh_id())), &shipped);
    let hello = world.resource::<Platform>().hello.clone();
    world.resource_mut::<Platform>().commands.push(Command::SmokeStart);
    let reporter = Reporter::start(
        world.resource::<Machine>().0.clone(),
        scenario,
        options.report.clone(),
        hello,
        setup.folder.clone(),
    );
    let pilot = Pilot::new(setup, reporter.log.clone(), options.shots.clone());
    world.insert_resource(Smoke { reporter, fault: options.inject, frames: 0 });
    world.insert_resource(Options { seed: Some(seed), ..default() });
    pilot.take_off(world, async move |pilot| {
        pilot.boot().await?;
        scenarios::play(scenario, pilot, seed, seconds).await?;
        pilot.check_picture().await
    });
}

fn supervise(world: &mut World) {
    let mut platform = world.resource_mut::<Platform>();
    // The system's own prompt would cover the game, and no script can answer it.
    if platform.commands.contains(&Command::AskTracking) {
        platform.injected.push(Event::TrackingAnswered { allowed: false });
    }
    platform.commands.retain(|command| {
        matches!(
            command,
            Command::Haptic { .. }
                | Command::KeepAwake { .. }
                | Command::SmokeDone { .. }
                | Command::SmokeStart
                | Command::PutAway
                | Command::Fatal { .. }
        )
    });
    let delta = world.resource::<WallClock>().delta;
    let now = world.resource::<Machine>().clock.monotonic();
    let is_away = world.resource::<Presence>().is_away();
    let mut smoke = world.resource_mut::<Smoke>();
    // The verdict stays up for a UI test to read, but the next launch must be on the real save.
    if cfg!(target_os = "ios") && is_away && smoke.reporter.is_finished() {
        std::process::exit(0);
    }
    smoke.frames += 1;
    smoke.reporter.log.note_frame(now, delta);
    match smoke.fault {
        Some(Fault::Panic) if smoke.frames > 20 => panic!("injected"),
        Some(Fault::Hang) if smoke.frames > 20 => std::thread::sleep(std::time::Duration::MAX),
        Some(Fault::Blank) => world.resource_mut::<Canvas>().quads.clear(),
        _ => {}
    }
    let (gpu, failure) = match world.get_resource::<Graphics>() {
        Some(Graphics::Working(name)) => (Some(name), None),
        Some(Graphics::Failed(why)) if !world.resource::<Smoke>().reporter.is_finished() => {
            (None, Some(Err(format!("the game can draw, but {why}"))))
        }
        _ => (None, None),
    };
    let gpu = gpu.cloned();
    let Some(result) = failure.or_else(|| pilot::take_result(world)) else { return };
    world.resource_mut::<Profile>().flush();
    let done = world.resource::<Smoke>().reporter.finish(result, gpu);
    if cfg!(desktop) {
        world.write_message(if matches!(done, Command::SmokeDone { passed: true, .. }) {
            AppExit::Success
        } else {
            AppExit::error()
        });
    }
    world.resource_mut::<Platform>().commands.push(done);
}

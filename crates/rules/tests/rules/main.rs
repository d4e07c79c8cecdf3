//! The rules, through their public interface.

mod bots;
mod charts;
mod late_taps;
mod modes;
mod party;
mod picker;
mod race;
mod spin;
mod throws;
mod time_attack;

use std::sync::Arc;

use donut_rules::chart::{Chart, Note};
use donut_rules::tempo::TempoMap;
use donut_rules::track::Track;
use donut_rules::{DEGREE, Event, Level, MILLI, ModeKind, Plan, Run, SECOND, Settings};
use proptest::test_runner::{Config, RngSeed};

const SLOW: u8 = 60;
const FAST: u8 = 64;
const REVERSE: u8 = 65;
const HOP: u8 = 67;

/// A whole number of degrees keeps the examples easy to follow.
fn settings() -> Settings {
    Settings { hit_width: 9 * DEGREE, ..Settings::default() }
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Eight seconds at 120 bpm, spinning at 50, 100 or 200°/s. Note times are milliseconds.
fn track(notes: &[(i64, u8)]) -> Track {
    let mut notes: Vec<_> =
        notes.iter().map(|&(ms, pitch)| Note { time: ms * MILLI, pitch }).collect();
    notes.sort();
    let chart = Chart { notes, tempo: TempoMap::steady(500 * MILLI) };
    Track::new(&chart, 8 * SECOND, [50_000, 100_000, 200_000])
}

fn level(notes: &[(i64, u8)], candies: u32, stuck: &[i64], fruits: &[i64]) -> Arc<Level> {
    let angles = |degrees: &[i64]| degrees.iter().map(|angle| angle * DEGREE).collect();
    Arc::new(Level {
        track: track(notes),
        candies,
        stuck: angles(stuck),
        fruits: angles(fruits),
        fruit_spin: false,
    })
}

fn start(mode: ModeKind, level: Arc<Level>) -> Run {
    Plan::new(mode, 0, 0).run(settings(), [level].into())
}

/// Taps at these milliseconds, lets everything land, and lists what happened.
fn play(run: &mut Run, taps: &[i64]) -> Vec<(i64, Event)> {
    for tap in taps {
        run.tap(tap * MILLI);
    }
    while let Some(due) = run.next_due() {
        run.advance(due + if run.series().tick > 1 { 4 * MILLI } else { 0 });
    }
    run.take_happenings().map(|it| (it.time / MILLI, it.event)).collect()
}

fn notes() -> impl proptest::strategy::Strategy<Value = Vec<(i64, u8)>> {
    proptest::collection::vec((0..8_000_i64, 60..68_u8), 0..12)
}

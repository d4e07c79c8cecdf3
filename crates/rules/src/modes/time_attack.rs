//! Time Attack: sixty seconds for the highest score, against a ghost.

use super::{ModeKind, Plan, Rules};
use crate::level::Levels;
use crate::run::Run;
use crate::series::Series;
use crate::settings::Settings;
use crate::units::{MILLI, Micros};

/// Taps fall on this grid, so that one fits in a byte of a share code.
pub const TICK: Micros = 4 * MILLI;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeAttack;

impl Rules for TimeAttack {
    fn series(&self, _: u64, usual: Series) -> Series {
        let time_limit = Some(usual.settings.time_attack_limit);
        Series { clash_recovery: Some(300 * MILLI), time_limit, tick: TICK, ..usual }
    }
}

/// An earlier run, played again beside the live one. Its score comes only from its taps.
#[derive(Clone, Debug)]
pub struct Ghost {
    run: Run,
    taps: std::iter::Peekable<std::vec::IntoIter<Micros>>,
    final_score: u32,
}

impl Ghost {
    pub fn new(taps: Vec<Micros>, settings: Settings, levels: Levels) -> Self {
        let run = Plan::new(ModeKind::TimeAttack, 0, 0).run(settings, levels);
        let ghost = Self { run, taps: taps.into_iter().peekable(), final_score: 0 };
        let mut finished = ghost.clone();
        finished.advance(settings.time_attack_limit);
        Self { final_score: finished.run.score(), ..ghost }
    }

    pub fn advance(&mut self, time: Micros) {
        while let Some(tap) = self.taps.next_if(|&tap| tap <= time) {
            self.run.tap(tap);
        }
        self.run.advance(time);
        self.run.take_happenings();
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn final_score(&self) -> u32 {
        self.final_score
    }
}

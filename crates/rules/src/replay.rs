//! A run as its plan, settings and timed taps.

use std::sync::Arc;

use crate::level::Level;
use crate::mode::Plan;
use crate::run::Run;
use crate::settings::Settings;
use crate::units::Micros;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub plan: Plan,
    pub settings: Settings,
    pub taps: Vec<Micros>,
    /// When the run ended or was left.
    pub end: Micros,
}

impl Replay {
    pub fn of(run: &Run) -> Self {
        Self {
            plan: *run.plan(),
            settings: *run.settings(),
            taps: run.taps().to_vec(),
            end: run.ended().map_or(run.now(), |(time, _)| time).max(0),
        }
    }

    pub fn play(&self, levels: Arc<[Arc<Level>]>) -> Run {
        let mut run = Run::new(self.plan, self.settings, levels);
        for &tap in &self.taps {
            run.tap(tap);
            run.take_events().for_each(drop);
        }
        run.advance(self.end);
        run
    }
}

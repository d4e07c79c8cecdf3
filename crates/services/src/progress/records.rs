//! The top ten of each mode, and where a run can be taken up again.

use donut_rules::{Mode, Plan};

use crate::save::{Record, Save, Unfinished};

const TABLE_LENGTH: usize = 10;
/// Beyond any real run; a save that says more was edited.
pub const MAX_STAGE: u32 = 1_000_000;

impl Save {
    pub fn table(&self, mode: Mode) -> &[Record] {
        self.records.get(mode.name()).map_or(&[], Vec::as_slice)
    }

    pub fn best(&self, mode: Mode) -> u32 {
        self.table(mode).first().map_or(0, |record| record.score)
    }

    /// Returns the place taken, from 0. An equal score ranks below the earlier one.
    pub fn enter_record(&mut self, mode: Mode, record: Record) -> Option<usize> {
        let place = self.table(mode).partition_point(|held| held.score >= record.score);
        if record.score == 0 || place >= TABLE_LENGTH {
            return None;
        }
        let table = self.records.entry(mode.name().to_owned()).or_default();
        table.insert(place, record);
        table.truncate(TABLE_LENGTH);
        Some(place)
    }

    /// The Challenge stage to play next, of `count`. It never skips an uncleared one.
    pub fn challenge_stage(&self, count: usize) -> u32 {
        self.challenge.current.min(self.challenge.cleared).min(count as u32 - 1)
    }
}

impl Unfinished {
    pub fn new(plan: Plan, continues: u32) -> Self {
        let Plan { mode, seed, stage, score, streak, .. } = plan;
        Self { mode: mode.name().to_owned(), seed, stage, score, streak, continues }
    }

    pub fn plan(&self) -> Option<Plan> {
        let Self { seed, stage, score, streak, .. } = *self;
        Some(Plan {
            score,
            streak,
            ..Plan::new(Mode::named(&self.mode)?, seed, stage.min(MAX_STAGE))
        })
    }
}

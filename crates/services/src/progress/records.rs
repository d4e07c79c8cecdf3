//! The top ten of each mode, and where a run can be taken up again.

use donut_rules::{Mode, Plan};

use super::trophies::Stat;
use crate::save::{Record, Save, Unfinished};

const TABLE_LENGTH: usize = 10;
/// Beyond any real run; a save that says more was edited.
pub const MAX_STAGE: u32 = 1_000_000;

/// Which top ten: each mode has one, and Race has one for each course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub mode: Mode,
    pub course: u8,
}

impl From<Mode> for Board {
    fn from(mode: Mode) -> Self {
        Self { mode, course: 0 }
    }
}

impl From<Plan> for Board {
    fn from(plan: Plan) -> Self {
        Self { mode: plan.mode, course: plan.course }
    }
}

impl Board {
    pub fn key(self) -> &'static str {
        match self.mode {
            Mode::Race => ["race_1", "race_2", "race_3"][usize::from(self.course) % 3],
            mode => mode.name(),
        }
    }
}

impl Save {
    pub fn table(&self, board: impl Into<Board>) -> &[Record] {
        self.records.get(board.into().key()).map_or(&[], Vec::as_slice)
    }

    pub fn best(&self, board: impl Into<Board>) -> u32 {
        self.table(board).first().map_or(0, |record| record.score)
    }

    /// Returns the place taken, from 0. An equal score ranks below the earlier one.
    pub fn enter_record(&mut self, board: impl Into<Board>, record: Record) -> Option<usize> {
        let board = board.into();
        let place = self.table(board).partition_point(|held| match board.mode {
            Mode::Race => held.score <= record.score,
            _ => held.score >= record.score,
        });
        if record.score == 0 || place >= TABLE_LENGTH {
            return None;
        }
        let table = self.records.entry(board.key().to_owned()).or_default();
        table.insert(place, record);
        table.truncate(TABLE_LENGTH);
        Some(place)
    }

    /// Puts a table back as it was, when the run entered in it goes on after all.
    pub fn restore_table(&mut self, board: impl Into<Board>, table: Vec<Record>) {
        self.records.insert(board.into().key().to_owned(), table);
    }

    /// Ends a killed run that the player does not want back, with the best score that it reached.
    pub fn give_up_unfinished(&mut self, day: i64) {
        let Some(run) = self.unfinished.take() else { return };
        let Some(plan) = run.plan() else { return };
        let score = plan.score.max(run.clash_score);
        self.reach(Stat::Score, score);
        self.enter_record(plan, Record { score, level: plan.stage + 1, day });
    }

    /// The Challenge stage to play next, of `count`. It never skips an uncleared one.
    pub fn challenge_stage(&self, count: usize) -> u32 {
        self.challenge.current.min(self.challenge.cleared).min(count as u32 - 1)
    }
}

impl Unfinished {
    pub fn at(plan: Plan) -> Self {
        let Plan { mode, seed, stage, score, streak, .. } = plan;
        Self { mode: mode.name().to_owned(), seed, stage, score, streak, ..Self::default() }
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

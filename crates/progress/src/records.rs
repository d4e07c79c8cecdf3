//! The top ten of each mode, and where a run can be taken up again.

use donut_rules::run::Checkpoint;
use donut_rules::{Mode, ModeKind, Plan};

use crate::save::{Record, Save, TABLE_LENGTH, Unfinished};
use crate::trophies::Stat;

/// Race has a top ten for each course, and there the least time leads.
const COURSE_BOARDS: &str = "race_";

/// A mode's top ten, by its key in the save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(pub(crate) String);

impl<M: Into<Mode>> From<M> for Board {
    fn from(mode: M) -> Self {
        Self(match mode.into() {
            Mode::Race(course) => format!("{COURSE_BOARDS}{}", course.number() + 1),
            mode => mode.kind().name().to_owned(),
        })
    }
}

impl Board {
    pub fn key(&self) -> &str {
        &self.0
    }

    /// Whether a score that is held stays ahead of a new one.
    pub(crate) fn stays_ahead(&self, held: u32, new: u32) -> bool {
        if self.0.starts_with(COURSE_BOARDS) { held <= new } else { held >= new }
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
        let table = self.table(board.clone());
        if let Some(earlier) =
            table.iter().position(|held| held.run.is_some() && held.run == record.run)
        {
            if board.stays_ahead(table[earlier].score, record.score) {
                return Some(earlier);
            }
            self.records.get_mut(board.key())?.remove(earlier);
        }
        let place = self
            .table(board.clone())
            .partition_point(|held| board.stays_ahead(held.score, record.score));
        if record.score == 0 || place >= TABLE_LENGTH {
            return None;
        }
        let table = self.records.entry(board.key().to_owned()).or_default();
        table.insert(place, record);
        table.truncate(TABLE_LENGTH);
        Some(place)
    }

    /// Ends a killed run that the player does not want back, with the best score that it reached.
    pub fn give_up_unfinished(&mut self, day: i64) {
        let Some(run) = self.unfinished.take() else { return };
        let Some(plan) = run.plan() else { return };
        let score = plan.from.score.max(run.clash_score);
        self.reach(Stat::Score, score);
        self.enter_record(
            plan.mode,
            Record { score, level: plan.from.stage + 1, day, run: run.run },
        );
    }

    /// The Challenge stage to play next, of `count`. It never skips an uncleared one.
    pub fn challenge_stage(&self, count: usize) -> u32 {
        self.challenge.current.min(self.challenge.cleared).min(count as u32 - 1)
    }
}

impl Unfinished {
    pub fn at(plan: Plan) -> Self {
        let Plan { mode, seed, from: Checkpoint { stage, score, streak } } = plan;
        Self { mode: mode.kind().name().to_owned(), seed, stage, score, streak, ..Self::default() }
    }

    pub fn plan(&self) -> Option<Plan> {
        let Self { seed, stage, score, streak, .. } = *self;
        Some(Plan {
            mode: self.mode.parse::<ModeKind>().ok()?.into(),
            seed,
            from: Checkpoint { stage, score, streak },
        })
    }
}

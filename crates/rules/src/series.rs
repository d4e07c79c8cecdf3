//! Which donut comes at each stage of a run, and what a clash costs. Each mode makes its own.

use std::sync::Arc;

use crate::level::{Level, Levels};
use crate::random::{Random, Stream};
use crate::round::Round;
use crate::settings::Settings;
use crate::units::{Angle, DEGREE, Micros, TURN, apart};

/// Laps after this one are no faster.
const FASTEST_LAP: usize = 20;
const FRUIT_SLOT: Angle = 20 * DEGREE;

/// What follows a cleared donut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    /// The next, and the first again after the last.
    Repeat,
    /// The next, and a win after the last.
    Finish,
    /// The same one.
    Stay,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub settings: Settings,
    pub levels: Levels,
    /// Places in `levels`; never empty.
    pub order: Arc<[usize]>,
    pub then: Then,
    /// Whether each pass through `order` is faster.
    pub speeds_up: bool,
    /// A seed with which to turn each level's stuck candies and scatter its fruit.
    pub deal: Option<u64>,
    /// How long a clash stops the throwing; none where it ends the run.
    pub clash_recovery: Option<Micros>,
    pub is_scored: bool,
    pub time_limit: Option<Micros>,
    /// Times are rounded down to a multiple of this.
    pub tick: Micros,
}

impl Series {
    /// Every level in turn, for points, until a clash.
    pub fn new(settings: Settings, levels: Levels) -> Self {
        Self {
            settings,
            order: (0..levels.len()).collect(),
            levels,
            then: Then::Repeat,
            speeds_up: false,
            deal: None,
            clash_recovery: None,
            is_scored: true,
            time_limit: None,
            tick: 1,
        }
    }

    /// The stage that follows a cleared one; none when the mode has been won.
    pub fn stage_after(&self, stage: u32) -> Option<u32> {
        match self.then {
            Then::Repeat => Some(stage + 1),
            Then::Finish => Some(stage + 1).filter(|&next| (next as usize) < self.order.len()),
            Then::Stay => Some(stage),
        }
    }

    /// Which content level, counted from 0, is played at `stage`.
    pub fn level_index(&self, stage: u32) -> usize {
        self.order[match self.then {
            Then::Finish => (stage as usize).min(self.order.len() - 1),
            Then::Repeat | Then::Stay => stage as usize % self.order.len(),
        }]
    }

    pub(crate) fn round(&self, stage: u32, start: Micros) -> Round {
        let lap =
            if self.speeds_up { (stage as usize / self.order.len()).min(FASTEST_LAP) } else { 0 };
        let speedup = 1_000 + lap as i64 * self.settings.lap_speedup_per_mille;
        let speed_per_mille = self.settings.speed_per_mille * speedup / 1_000;
        let mut level = self.levels[self.level_index(stage)].clone();
        if let Some(seed) = self.deal {
            let mut random = Random::new(seed.rotate_left(32) ^ u64::from(stage), Stream::Angles);
            deal_angles(Arc::make_mut(&mut level), &mut random);
        }
        Round::new(level, start, Settings { speed_per_mille, ..self.settings })
    }
}

/// Turns the stuck candies as one, which keeps the level's gaps, and scatters the fruit.
fn deal_angles(level: &mut Level, random: &mut Random) {
    let turn = random.below(360) as Angle * DEGREE;
    for angle in level.stuck.iter_mut().chain(&mut level.fruits) {
        *angle = (*angle + turn) % TURN;
    }
    let mut slots: Vec<_> = (0..TURN / FRUIT_SLOT)
        .map(|slot| slot * FRUIT_SLOT)
        .filter(|&slot| level.stuck.iter().all(|&candy| apart(slot, candy) >= FRUIT_SLOT))
        .collect();
    if slots.len() >= level.fruits.len() {
        for fruit in &mut level.fruits {
            *fruit = slots.swap_remove(random.below(slots.len()));
        }
    }
}

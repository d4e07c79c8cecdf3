//! The modes: which donut comes at each stage of a run.

use std::ops::Range;
use std::sync::Arc;

use crate::level::Level;
use crate::random::{Random, Stream};
use crate::round::Round;
use crate::settings::Settings;
use crate::units::{Angle, DEGREE, Micros, TURN};

/// Laps after this one are no faster.
const FASTEST_LAP: usize = 20;
/// How many places the daily run can move a level, so that it still starts gently.
const DAILY_SHUFFLE: usize = 12;
const DAILY_SLOT: Angle = 20 * DEGREE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Endless,
    Challenge,
    Daily,
    /// One level over and over, with no losing and no score.
    Practice,
}

/// Where a run starts. Only a run that is taken up again starts with a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub mode: Mode,
    pub seed: u64,
    /// Counted from 0; the player sees `stage + 1`.
    pub stage: u32,
    pub score: u32,
    pub streak: u32,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Endless, Self::Challenge, Self::Daily, Self::Practice];

    pub fn name(self) -> &'static str {
        match self {
            Self::Endless => "endless",
            Self::Challenge => "challenge",
            Self::Daily => "daily",
            Self::Practice => "practice",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name() == name)
    }
}

/// The content levels that Challenge uses. It slides back, then shrinks, to fit a short sheet.
pub fn challenge_range(settings: &Settings, level_count: usize) -> Range<usize> {
    let count = (settings.challenge_levels as usize).clamp(1, level_count);
    let first =
        (settings.challenge_first_level as usize).saturating_sub(1).min(level_count - count);
    first..first + count
}

impl Plan {
    pub fn new(mode: Mode, seed: u64, stage: u32) -> Self {
        Self { mode, seed, stage, score: 0, streak: 0 }
    }

    /// The stage that follows a cleared one; none when the mode has been won.
    pub fn stage_after(&self, stage: u32, settings: &Settings, level_count: usize) -> Option<u32> {
        match self.mode {
            Mode::Endless | Mode::Daily => Some(stage + 1),
            Mode::Practice => Some(stage),
            Mode::Challenge => Some(stage + 1)
                .filter(|&next| (next as usize) < challenge_range(settings, level_count).len()),
        }
    }

    /// Which content level, counted from 0, is played at `stage`.
    pub fn level_index(&self, stage: u32, settings: &Settings, level_count: usize) -> usize {
        let place = stage as usize % level_count;
        match self.mode {
            Mode::Endless | Mode::Practice => place,
            Mode::Challenge => {
                let range = challenge_range(settings, level_count);
                (range.start + stage as usize).min(range.end - 1)
            }
            Mode::Daily => {
                let mut random = Random::new(self.seed, Stream::LevelOrder);
                let mut order: Vec<_> = (0..level_count)
                    .map(|index| (index + random.below(DAILY_SHUFFLE), index))
                    .collect();
                order.sort_unstable();
                order[place].1
            }
        }
    }

    pub(crate) fn round(
        &self,
        stage: u32,
        start: Micros,
        settings: Settings,
        levels: &[Arc<Level>],
    ) -> Round {
        let lap = match self.mode {
            Mode::Endless | Mode::Daily => (stage as usize / levels.len()).min(FASTEST_LAP),
            Mode::Challenge | Mode::Practice => 0,
        };
        let speedup = 1_000 + lap as i64 * settings.lap_speedup_per_mille;
        let speed_per_mille = settings.speed_per_mille * speedup / 1_000;
        let mut level = levels[self.level_index(stage, &settings, levels.len())].clone();
        if self.mode == Mode::Daily {
            let mut random =
                Random::new(self.seed.rotate_left(32) ^ u64::from(stage), Stream::Angles);
            deal_angles(Arc::make_mut(&mut level), &mut random);
        }
        Round::new(level, start, Settings { speed_per_mille, ..settings })
    }
}

/// Turns the stuck candies as one, which keeps the level's gaps, and scatters the fruit.
fn deal_angles(level: &mut Level, random: &mut Random) {
    let turn = random.below(360) as Angle * DEGREE;
    for angle in level.stuck.iter_mut().chain(&mut level.fruits) {
        *angle = (*angle + turn) % TURN;
    }
    let mut slots: Vec<_> = (0..TURN / DAILY_SLOT)
        .map(|slot| slot * DAILY_SLOT)
        .filter(|&slot| {
            level.stuck.iter().all(|&candy| crate::units::apart(slot, candy) >= DAILY_SLOT)
        })
        .collect();
    if slots.len() >= level.fruits.len() {
        for fruit in &mut level.fruits {
            *fruit = slots.swap_remove(random.below(slots.len()));
        }
    }
}

//! The modes: which donut comes at each stage of a run.

use std::ops::Range;
use std::sync::Arc;

use crate::level::Level;
use crate::party::{SEATS, Sitter};
use crate::random::{Random, Stream};
use crate::round::Round;
use crate::settings::Settings;
use crate::units::{Angle, DEGREE, MILLI, Micros, TURN};
use crate::{race, time_attack};

/// Laps after this one are no faster.
const FASTEST_LAP: usize = 20;
/// How many places the daily run can move a level, so that it still starts gently.
const DAILY_SHUFFLE: usize = 12;
/// Party draws on this many of the first, gentler levels.
const PARTY_LEVELS: u64 = 12;
const DAILY_SLOT: Angle = 20 * DEGREE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Endless,
    Challenge,
    Daily,
    /// One level over and over, with no losing and no score.
    Practice,
    Race,
    Party,
    TimeAttack,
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
    /// For Race, counted from 0.
    pub course: u8,
    /// For Party; the first two, three or four are taken.
    pub seats: [Sitter; SEATS],
}

impl Mode {
    pub const ALL: [Self; 7] = [
        Self::Endless,
        Self::Challenge,
        Self::Daily,
        Self::Practice,
        Self::Race,
        Self::Party,
        Self::TimeAttack,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Endless => "endless",
            Self::Challenge => "challenge",
            Self::Daily => "daily",
            Self::Practice => "practice",
            Self::Race => "race",
            Self::Party => "party",
            Self::TimeAttack => "time_attack",
        }
    }

    /// How long a clash stops the throwing; none where it ends the run.
    pub fn clash_recovery(self) -> Option<Micros> {
        match self {
            Self::Endless | Self::Challenge | Self::Daily | Self::Party => None,
            Self::Practice | Self::TimeAttack => Some(300 * MILLI),
            Self::Race => Some(race::RESPAWN),
        }
    }

    pub fn is_scored(self) -> bool {
        !matches!(self, Self::Practice | Self::Race | Self::Party)
    }

    pub(crate) fn time_limit(self, settings: &Settings) -> Micros {
        match self {
            Self::TimeAttack => settings.time_attack_limit,
            Self::Race => race::TIME_LIMIT,
            _ => Micros::MAX,
        }
    }

    /// Times are rounded down to a multiple of this.
    pub(crate) fn tick(self) -> Micros {
        if self == Self::TimeAttack { time_attack::TICK } else { 1 }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name() == name)
    }
}

/// The content levels that Challenge uses. It stops at the sheet's end, and takes the last levels
/// of a sheet that ends before its first.
pub fn challenge_range(settings: &Settings, level_count: usize) -> Range<usize> {
    let count = (settings.challenge_levels as usize).clamp(1, level_count);
    let first = match (settings.challenge_first_level as usize).saturating_sub(1) {
        first if first < level_count => first,
        _ => level_count - count,
    };
    first..level_count.min(first + count)
}

impl Plan {
    pub fn new(mode: Mode, seed: u64, stage: u32) -> Self {
        Self { mode, seed, stage, score: 0, streak: 0, course: 0, seats: Default::default() }
    }

    pub(crate) fn course(&self) -> usize {
        usize::from(self.course) % race::COURSES.len()
    }

    /// The stage that follows a cleared one; none when the mode has been won.
    pub fn stage_after(&self, stage: u32, settings: &Settings, level_count: usize) -> Option<u32> {
        match self.mode {
            Mode::Endless | Mode::Daily | Mode::Party | Mode::TimeAttack => Some(stage + 1),
            Mode::Race => Some(stage + 1).filter(|&next| next < race::LAPS * race::DONUTS_A_LAP),
            Mode::Practice => Some(stage),
            Mode::Challenge => Some(stage + 1)
                .filter(|&next| (next as usize) < challenge_range(settings, level_count).len()),
        }
    }

    /// Which content level, counted from 0, is played at `stage`.
    pub fn level_index(&self, stage: u32, settings: &Settings, level_count: usize) -> usize {
        let place = stage as usize % level_count;
        match self.mode {
            Mode::Endless | Mode::Practice | Mode::TimeAttack => place,
            Mode::Race => {
                race::COURSES[self.course()][(stage % race::DONUTS_A_LAP) as usize] % level_count
            }
            Mode::Party => {
                (self.seed % PARTY_LEVELS + u64::from(stage)) as usize
                    % level_count.min(PARTY_LEVELS as usize)
            }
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
            _ => 0,
        };
        let speedup = 1_000 + lap as i64 * settings.lap_speedup_per_mille;
        let speed_per_mille = settings.speed_per_mille * speedup / 1_000;
        let mut level = levels[self.level_index(stage, &settings, levels.len())].clone();
        if matches!(self.mode, Mode::Daily | Mode::Party) {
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

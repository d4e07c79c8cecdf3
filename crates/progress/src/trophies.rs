//! Lifetime figures, and the trophies that they earn.

use crate::save::Save;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Stat {
    Runs,
    Donuts,
    Bosses,
    Fruits,
    Perfects,
    Streak,
    EndlessLevel,
    Score,
    ChallengeLevels,
    ChallengeWins,
    DailyRuns,
    GiftStreak,
    Purchases,
    RaceWins,
    Courses,
    Parties,
    PartyWins,
    TimeAttackScore,
    GhostsBeaten,
    SecondsPlayed,
}

impl Stat {
    /// Its key in a save, and the name of the text that describes a goal for it.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// Whether it is the best so far, and not a total.
    pub(crate) fn is_best(self) -> bool {
        use Stat::*;
        match self {
            Streak | EndlessLevel | Score | ChallengeLevels | GiftStreak | Courses
            | TimeAttackScore => true,
            Runs | Donuts | Bosses | Fruits | Perfects | ChallengeWins | DailyRuns | Purchases
            | RaceWins | Parties | PartyWins | GhostsBeaten | SecondsPlayed => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trophy {
    pub id: &'static str,
    pub stat: Stat,
    pub goal: u32,
}

const fn trophy(id: &'static str, stat: Stat, goal: u32) -> Trophy {
    Trophy { id, stat, goal }
}

pub const TROPHIES: &[Trophy] = &[
    trophy("donuts_1", Stat::Donuts, 1),
    trophy("fruits_25", Stat::Fruits, 25),
    trophy("streak_5", Stat::Streak, 5),
    trophy("bosses_1", Stat::Bosses, 1),
    trophy("purchases_1", Stat::Purchases, 1),
    trophy("score_250", Stat::Score, 250),
    trophy("challenge_5", Stat::ChallengeLevels, 5),
    trophy("daily_5", Stat::DailyRuns, 5),
    trophy("gift_7", Stat::GiftStreak, 7),
    trophy("runs_50", Stat::Runs, 50),
    trophy("donuts_100", Stat::Donuts, 100),
    trophy("perfects_250", Stat::Perfects, 250),
    trophy("level_15", Stat::EndlessLevel, 15),
    trophy("bosses_10", Stat::Bosses, 10),
    trophy("streak_15", Stat::Streak, 15),
    trophy("fruits_500", Stat::Fruits, 500),
    trophy("challenge_won", Stat::ChallengeWins, 1),
    trophy("level_30", Stat::EndlessLevel, 30),
    trophy("race_1", Stat::RaceWins, 1),
    trophy("courses_3", Stat::Courses, 3),
    trophy("parties_1", Stat::Parties, 1),
    trophy("party_wins_5", Stat::PartyWins, 5),
    trophy("time_attack_200", Stat::TimeAttackScore, 200),
    trophy("ghosts_3", Stat::GhostsBeaten, 3),
];

impl Save {
    pub fn stat(&self, stat: Stat) -> u32 {
        self.stats.get(stat.key()).copied().unwrap_or(0)
    }

    pub fn count(&mut self, stat: Stat, more: u32) {
        self.reach(stat, self.stat(stat).saturating_add(more));
    }

    /// For figures that are a best, not a total.
    pub fn reach(&mut self, stat: Stat, value: u32) {
        match self.stats.get_mut(stat.key()) {
            Some(best) => *best = value.max(*best),
            None => drop(self.stats.insert(stat.key().to_owned(), value)),
        }
    }

    /// Awards one trophy whose goal has been met, if any is due.
    pub fn award_trophy(&mut self) -> Option<Trophy> {
        let due = TROPHIES.iter().find(|trophy| {
            self.stat(trophy.stat) >= trophy.goal && !self.trophies.contains(trophy.id)
        })?;
        self.trophies.insert(due.id.to_owned());
        Some(*due)
    }
}

//! The daily gift and the daily run.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::trophies::Stat;
use crate::config::Config;
use crate::save::{Gift, Save};

const SECONDS_A_DAY: i64 = 86_400;
/// The gift grows each day for this many days, then stays there.
pub const GIFT_DAYS: u32 = 7;

/// The daily run's seed: the UTC day, so that it is the same for everyone at once.
pub fn daily_seed(unix_seconds: i64) -> u64 {
    unix_seconds.div_euclid(SECONDS_A_DAY) as u64
}

/// Days since 1970 where the player is.
pub fn local_day(unix_seconds: i64) -> i64 {
    let offset = Timestamp::from_second(unix_seconds)
        .map_or(0, |now| TimeZone::system().to_offset(now).seconds());
    (unix_seconds + i64::from(offset)).div_euclid(SECONDS_A_DAY)
}

pub fn date_of(day: i64) -> Date {
    let midnight = Timestamp::from_second(day.saturating_mul(SECONDS_A_DAY)).unwrap_or_default();
    TimeZone::UTC.to_datetime(midnight).date()
}

pub fn gift_fruit(streak: u32, config: &Config) -> u32 {
    config.gift_fruit + config.gift_streak_bonus * (streak.clamp(1, GIFT_DAYS) - 1)
}

impl Save {
    /// The streak that today's gift would make. None unless today is later than every day
    /// paid so far, so setting the clock back pays nothing.
    pub fn gift_due(&self, today: i64) -> Option<u32> {
        match self.gift.last_day {
            Some(paid) if today <= paid => None,
            Some(paid) if today - 1 == paid => Some(self.gift.streak.saturating_add(1)),
            _ => Some(1),
        }
    }

    pub fn claim_gift(&mut self, today: i64, config: &Config) -> Option<u32> {
        let streak = self.gift_due(today)?;
        let fruit = gift_fruit(streak, config);
        self.gift = Gift { last_day: Some(today), streak };
        self.earn(fruit);
        self.reach(Stat::GiftStreak, streak);
        Some(fruit)
    }
}

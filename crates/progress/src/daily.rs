//! The daily gift and the daily run.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::economy::Economy;
use crate::save::{Gift, Save};
use crate::trophies::Stat;
use crate::wallet::Receipt;

const SECONDS_A_DAY: i64 = 86_400;
/// Past this many, the two oldest are joined, which only closes the days between them.
const STREAKS_KEPT: usize = 400;
/// How far back format 1 is supposed to have paid.
const UNKNOWN_DAYS: i64 = 60;

/// The daily run's seed: the UTC day, so that it is the same for everyone at once.
pub fn daily_seed(unix_seconds: i64) -> u64 {
    unix_seconds.div_euclid(SECONDS_A_DAY) as u64
}

pub fn date_of(day: i64) -> Date {
    let midnight = Timestamp::from_second(day.saturating_mul(SECONDS_A_DAY)).unwrap_or_default();
    TimeZone::UTC.to_datetime(midnight).date()
}

impl Gift {
    /// Fills in what format 1 did not keep. Its last day may be a wrong clock's, far ahead.
    pub(crate) fn migrate(&mut self, today: i64) {
        if let Some(last) = self.last_day.filter(|_| self.paid.is_empty()) {
            self.paid.push([last - i64::from(self.streak.clamp(1, 36_500)) + 1, last]);
            self.closed = Some([last.min(today) - UNKNOWN_DAYS, last.min(today) - 1]);
        }
    }

    pub(crate) fn mark_paid(&mut self, days: [i64; 2]) {
        self.paid.push(days);
        self.paid.sort_unstable();
        self.paid.dedup_by(|next, kept| {
            let joins = next[0] <= kept[1] + 1;
            if joins {
                kept[1] = kept[1].max(next[1]);
            }
            joins
        });
        if self.paid.len() > STREAKS_KEPT {
            self.paid[0][0] = self.paid.remove(0)[0];
        }
    }
}

impl Save {
    /// The streak that today's gift would make; none if this day has been paid.
    pub fn gift_due(&self, today: i64) -> Option<u32> {
        let Gift { paid, closed, .. } = &self.gift;
        if paid.iter().chain(closed).any(|&[first, last]| (first..=last).contains(&today)) {
            return None;
        }
        let ends_yesterday = paid.iter().find(|&&[_, last]| last == today - 1);
        Some(ends_yesterday.map_or(1, |&[first, _]| (today - first + 1) as u32))
    }

    pub fn claim_gift(&mut self, today: i64, economy: &Economy) -> Option<u32> {
        let streak = self.gift_due(today)?;
        let fruit = economy.gift(streak);
        self.gift.last_day = Some(today);
        self.gift.streak = streak;
        self.gift.mark_paid([today, today]);
        self.reach(Stat::GiftStreak, streak);
        self.wallet.earn(Receipt::Gift { day: today }, fruit).then_some(fruit)
    }
}

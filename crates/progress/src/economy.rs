//! What things pay and cost. Remote config sets these.

use crate::catalogue::Unlock;

/// The gift grows each day for this many days, then stays there.
pub const GIFT_DAYS: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Economy {
    pub gift_fruit: u32,
    pub gift_streak_bonus: u32,
    pub price_scale: f64,
}

impl Default for Economy {
    fn default() -> Self {
        Self { gift_fruit: 10, gift_streak_bonus: 5, price_scale: 1.0 }
    }
}

impl Economy {
    pub fn gift(&self, streak: u32) -> u32 {
        self.gift_fruit + self.gift_streak_bonus * (streak.clamp(1, GIFT_DAYS) - 1)
    }

    /// None for what is not for sale.
    pub fn price(&self, unlock: Unlock) -> Option<u32> {
        match unlock {
            Unlock::Fruit(fruit) => Some((f64::from(fruit) * self.price_scale).round() as u32),
            _ => None,
        }
    }
}

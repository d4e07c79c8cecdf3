//! Buying and choosing a candy.

use crate::economy::Economy;
use crate::save::Save;
use crate::trophies::Stat;

impl Save {
    /// Buys and equips a candy that is for sale, unowned and affordable. Returns what it cost.
    pub fn buy(&mut self, candy: &str, economy: &Economy) -> Option<u32> {
        let cost = self.wallet.buy(candy, economy)?;
        self.equipped = Some(candy.to_owned());
        self.count(Stat::Purchases, 1);
        Some(cost)
    }

    /// None is "Surprise me". A candy that is not owned changes nothing.
    pub fn equip(&mut self, candy: Option<&str>) {
        if candy.is_none_or(|candy| self.wallet.owns(candy)) {
            self.equipped = candy.map(str::to_owned);
        }
    }
}

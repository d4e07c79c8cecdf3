//! Owning, buying and winning candies.

use super::catalogue::{CANDIES, Unlock};
use super::trophies::Stat;
use crate::config::Config;
use crate::save::Save;

pub fn price(unlock: Unlock, config: &Config) -> Option<u32> {
    match unlock {
        Unlock::Fruit(fruit) => Some((f64::from(fruit) * config.shop_price_scale).round() as u32),
        _ => None,
    }
}

impl Save {
    pub fn owned_candies(&self) -> impl Iterator<Item = &'static str> {
        let owned = CANDIES
            .into_iter()
            .filter(|&(id, unlock)| unlock == Unlock::Free || self.candies.contains(id));
        owned.map(|(id, _)| id)
    }

    pub fn owns(&self, candy: &str) -> bool {
        self.owned_candies().any(|owned| owned == candy)
    }

    pub fn earn(&mut self, fruit: u32) {
        self.fruit = self.fruit.saturating_add(fruit);
    }

    /// Takes nothing unless there is enough.
    pub fn spend(&mut self, fruit: u32) -> bool {
        self.fruit.checked_sub(fruit).map(|left| self.fruit = left).is_some()
    }

    /// Buys and equips a candy that is for sale, unowned and affordable. Returns what it cost.
    pub fn buy(&mut self, candy: &str, config: &Config) -> Option<u32> {
        let (_, unlock) = CANDIES.into_iter().find(|&(id, _)| id == candy && !self.owns(id))?;
        let cost = price(unlock, config).filter(|&cost| self.spend(cost))?;
        self.candies.insert(candy.to_owned());
        self.equipped = Some(candy.to_owned());
        self.count(Stat::Purchases, 1);
        Some(cost)
    }

    /// Gives the candy that `feat` wins, and names it if it is new.
    pub fn win_prize(&mut self, feat: Unlock) -> Option<&'static str> {
        let (candy, _) = CANDIES.into_iter().find(|&(_, unlock)| unlock == feat)?;
        self.candies.insert(candy.to_owned()).then_some(candy)
    }
}

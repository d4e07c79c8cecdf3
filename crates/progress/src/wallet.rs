//! Fruit and candies. Every change has a receipt, and happens once however often it is asked for.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::catalogue::{CANDIES, Unlock};
use crate::economy::Economy;

/// Of each kind: more than there are candies, and than a run or a day can ask for twice.
const RECEIPTS_KEPT: usize = 32;

/// What a change is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receipt<'a> {
    /// One of a run's payments, counted from 0.
    Play {
        run: u64,
        step: u32,
    },
    Continue {
        run: u64,
        number: u32,
    },
    /// An ad's reward that came too late to continue with.
    LateReward {
        run: u64,
        ticket: u32,
    },
    Gift {
        day: i64,
    },
    GiftDoubled {
        day: i64,
    },
    Candy(&'a str),
    /// From a tester.
    Grant(u64),
}

impl fmt::Display for Receipt<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Play { run, step } => write!(out, "play/{run:x}/{step}"),
            Self::Continue { run, number } => write!(out, "continue/{run:x}/{number}"),
            Self::LateReward { run, ticket } => write!(out, "late/{run:x}/{ticket}"),
            Self::Gift { day } => write!(out, "gift/{day}"),
            Self::GiftDoubled { day } => write!(out, "doubled/{day}"),
            Self::Candy(candy) => write!(out, "candy/{candy}"),
            Self::Grant(id) => write!(out, "grant/{id:x}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wallet {
    fruit: u32,
    /// Bought or won, beyond those that everyone has.
    candies: BTreeSet<String>,
    /// The latest changes and their amounts, oldest first.
    #[serde(default)]
    receipts: Vec<(String, i64)>,
}

fn unlock_of(candy: &str) -> Option<Unlock> {
    CANDIES.into_iter().find(|&(id, _)| id == candy).map(|(_, unlock)| unlock)
}

impl Wallet {
    pub fn holding(fruit: u32) -> Self {
        Self { fruit, ..Self::default() }
    }

    pub fn fruit(&self) -> u32 {
        self.fruit
    }

    pub fn has(&self, receipt: Receipt) -> bool {
        self.amount_of(&receipt.to_string()).is_some()
    }

    pub fn receipts(&self) -> &[(String, i64)] {
        &self.receipts
    }

    fn amount_of(&self, id: &str) -> Option<i64> {
        self.receipts.iter().find(|(kept, _)| kept == id).map(|&(_, amount)| amount)
    }

    fn add(&mut self, amount: i64) {
        self.fruit = (i64::from(self.fruit) + amount).clamp(0, u32::MAX.into()) as u32;
    }

    fn file(&mut self, id: String, amount: i64) {
        let kind = id.split('/').next();
        let alike = |(kept, _): &(String, i64)| kept.split('/').next() == kind;
        if self.receipts.iter().filter(|kept| alike(kept)).count() >= RECEIPTS_KEPT
            && let Some(oldest) = self.receipts.iter().position(alike)
        {
            self.receipts.remove(oldest);
        }
        self.receipts.push((id, amount));
    }

    fn change(&mut self, receipt: Receipt, amount: i64) -> bool {
        let id = receipt.to_string();
        let is_allowed = self.amount_of(&id).is_none() && i64::from(self.fruit) + amount >= 0;
        if is_allowed {
            self.add(amount);
            self.file(id, amount);
        }
        is_allowed
    }

    /// False if this has been paid already.
    pub fn earn(&mut self, receipt: Receipt, fruit: u32) -> bool {
        self.change(receipt, fruit.into())
    }

    /// False, and nothing is taken, if there is not enough or this has been charged already.
    pub fn spend(&mut self, receipt: Receipt, fruit: u32) -> bool {
        self.change(receipt, -i64::from(fruit))
    }

    pub fn owned_candies(&self) -> impl Iterator<Item = &'static str> {
        let owned = CANDIES
            .into_iter()
            .filter(|&(id, unlock)| unlock == Unlock::Free || self.candies.contains(id));
        owned.map(|(id, _)| id)
    }

    pub fn owns(&self, candy: &str) -> bool {
        self.owned_candies().any(|owned| owned == candy)
    }

    /// Buys a candy that is for sale, unowned and affordable. Returns what it cost.
    pub fn buy(&mut self, candy: &str, economy: &Economy) -> Option<u32> {
        let cost = economy.price(unlock_of(candy)?).filter(|_| !self.owns(candy))?;
        self.spend(Receipt::Candy(candy), cost).then(|| {
            self.candies.insert(candy.to_owned());
            cost
        })
    }

    /// Gives the candy that `feat` wins, and names it if it is new.
    pub fn win_prize(&mut self, feat: Unlock) -> Option<&'static str> {
        let (candy, _) = CANDIES.into_iter().find(|&(_, unlock)| unlock == feat)?;
        self.candies.insert(candy.to_owned()).then_some(candy)
    }

    fn spent_on_candy(&self, economy: &Economy) -> i64 {
        self.candies
            .iter()
            .filter_map(|candy| economy.price(unlock_of(candy)?))
            .map(i64::from)
            .sum()
    }

    /// Every candy of both, and the fruit that the richer would have left after buying them.
    pub(crate) fn take_best_of(&mut self, other: &Self, economy: &Economy) {
        let worth = |wallet: &Self| i64::from(wallet.fruit) + wallet.spent_on_candy(economy);
        let most = worth(self).max(worth(other));
        self.candies.extend(other.candies.iter().cloned());
        self.add(most - worth(self));
    }

    /// Adds what happened between `base` and `later`. What happened here too counts once: a gift
    /// is not paid again, and a candy that was bought twice is refunded.
    pub(crate) fn merge(&mut self, base: &Self, later: &Self) {
        let mut amount = i64::from(later.fruit) - i64::from(base.fruit);
        let bought_twice =
            later.candies.difference(&base.candies).filter(|candy| self.candies.contains(*candy));
        for candy in bought_twice {
            // Format 1 kept no receipts.
            let list_price = || Some(-i64::from(Economy::default().price(unlock_of(candy)?)?));
            amount -= later
                .amount_of(&Receipt::Candy(candy).to_string())
                .or_else(list_price)
                .unwrap_or(0);
        }
        for (id, paid) in later.receipts.iter().filter(|(id, _)| base.amount_of(id).is_none()) {
            if self.amount_of(id).is_none() {
                self.file(id.clone(), *paid);
            } else if !id.starts_with("candy/") {
                amount -= paid;
            }
        }
        self.add(amount);
        self.candies.extend(later.candies.iter().cloned());
    }
}

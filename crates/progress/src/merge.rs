//! Joins two lines of play, when one was played while the other could not be read.

use crate::records::Board;
use crate::save::{Record, Save, TABLE_LENGTH};
use crate::trophies::Stat;

/// A choice that was made since `base` wins.
fn take_if_changed<T: Clone + PartialEq>(own: &mut T, base: &T, later: &T) {
    if later != base {
        own.clone_from(later);
    }
}

impl Save {
    /// Adds all that happened between `base` and `later`.
    pub fn merge(&mut self, base: &Self, later: &Self, today: i64) {
        self.wallet.merge(&base.wallet, &later.wallet);
        for (key, &value) in &later.stats {
            let own = self.stats.entry(key.clone()).or_default();
            *own = match key.parse::<Stat>() {
                Ok(stat) if !stat.is_best() => {
                    own.saturating_add(value.saturating_sub(base.stat(stat)))
                }
                _ => value.max(*own),
            };
        }
        for (key, table) in &later.records {
            let mut known = base.table(Board(key.clone())).to_vec();
            for record in table {
                match known.iter().position(|old| old == record) {
                    Some(place) => _ = known.swap_remove(place),
                    None => _ = self.enter_record(Board(key.clone()), *record),
                }
            }
        }
        self.lessons.extend(later.lessons.iter().cloned());
        self.trophies.extend(later.trophies.iter().cloned());
        later.songs_reached.iter().for_each(|song| self.reach_song(song));
        let new_ghosts: Vec<_> =
            later.ghosts.iter().filter(|code| !self.ghosts.contains(code)).cloned().collect();
        self.ghosts.splice(..0, new_ghosts);
        later.gift.paid.iter().for_each(|&days| self.gift.mark_paid(days));
        if later.gift.last_day != base.gift.last_day && later.gift.last_day >= self.gift.last_day {
            self.gift.last_day = later.gift.last_day;
            self.gift.streak = later.gift.streak;
        }
        if later.challenge.cleared >= self.challenge.cleared {
            take_if_changed(&mut self.challenge, &base.challenge, &later.challenge);
        }
        if later.unfinished != base.unfinished && self.unfinished != base.unfinished {
            self.give_up_unfinished(today);
        }
        take_if_changed(&mut self.unfinished, &base.unfinished, &later.unfinished);
        take_if_changed(&mut self.preferences, &base.preferences, &later.preferences);
        take_if_changed(&mut self.equipped, &base.equipped, &later.equipped);
        take_if_changed(&mut self.picks, &base.picks, &later.picks);
    }

    /// Whether this save could have been played on from `earlier`, and so holds all of it.
    pub(crate) fn descends_from(&self, earlier: &Self) -> bool {
        let holds = |key: &String, record: &Record| {
            let board = Board(key.clone());
            let table = self.table(board.clone());
            table.contains(record)
                || table
                    .get(TABLE_LENGTH - 1)
                    .is_some_and(|last| board.stays_ahead(last.score, record.score))
        };
        let could_have_spent = [Stat::Runs, Stat::Purchases]
            .into_iter()
            .any(|stat| self.stat(stat) > earlier.stat(stat));
        (self.wallet.fruit() >= earlier.wallet.fruit() || could_have_spent)
            && earlier.wallet.owned_candies().all(|candy| self.wallet.owns(candy))
            && earlier.stats.iter().all(|(key, value)| self.stats.get(key) >= Some(value))
            && earlier
                .records
                .iter()
                .all(|(key, table)| table.iter().all(|record| holds(key, record)))
            && earlier.trophies.is_subset(&self.trophies)
    }
}

//! What one run adds to the save, and when: at its start, after each level and as it ends.

use donut_content::Library;
use donut_rules::modes::party::SEATS;
use donut_rules::{Event, Game, Happening, Micros, Plan, SECOND};

use crate::catalogue::Unlock;
use crate::save::{Record, Save, Unfinished};
use crate::trophies::Stat;
use crate::wallet::Receipt;

/// A line for a top ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: u32,
    pub level: u32,
}

/// What a mode counts beyond fruit, donuts and time. The defaults suit a run for points.
pub trait Tally: Sync {
    /// False for a mode that leaves the save as it was.
    fn earns(&self) -> bool {
        true
    }

    fn has_bosses(&self) -> bool {
        true
    }

    /// Not called for a run that is taken up again.
    fn begun(&self, _save: &mut Save) {}

    fn reached(&self, _save: &mut Save, _stage: u32) {}

    fn cleared(&self, _save: &mut Save, _stage: u32) {}

    fn ended(&self, save: &mut Save, game: &Game, ledger: &RunLedger) -> Option<Entry> {
        Some(ledger.count_points(save, game))
    }
}

/// What a change to the ledger is made against.
pub struct Books<'a> {
    pub save: &'a mut Save,
    pub game: &'a Game,
    /// The game time.
    pub time: Micros,
    pub today: i64,
}

/// What the player or analytics should hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    FruitEarned(u32),
    Prize(&'static str),
}

pub struct RunLedger {
    /// Unlike any other run's, for its receipts.
    pub id: u64,
    tally: &'static dyn Tally,
    library: Library,
    /// False for a bot's run, or a mode that earns nothing.
    pub earns: bool,
    /// Fruit hit in this run, and how much of it is in the save already.
    pub fruit: u32,
    banked: u32,
    payments: u32,
    fruit_before_level: u32,
    /// The best score at a clash that was continued from.
    clash_score: u32,
    /// Candies stuck by each seat.
    pub stuck: [u32; SEATS],
    pub continues: u32,
    /// What the ghost that it is raced against scores.
    pub rival_score: Option<u32>,
    /// The game time that has been counted as played.
    counted: Micros,
    /// How to take the run up again from the start of this level.
    checkpoint: Plan,
    /// The id that the run began with, before any kill.
    first_id: u64,
    pub is_settled: bool,
    /// In the top ten, from 0.
    pub place: Option<usize>,
    /// The caller takes these.
    pub news: Vec<News>,
}

impl RunLedger {
    /// With `resumes`, this is the save's unfinished run. `by_person` is false for a bot.
    pub fn open(
        id: u64,
        tally: &'static dyn Tally,
        library: Library,
        by_person: bool,
        resumes: bool,
        books: &mut Books,
    ) -> Self {
        let before = books.save.unfinished.clone().filter(|_| resumes).unwrap_or_default();
        let mut ledger = Self {
            id,
            tally,
            library,
            earns: by_person && tally.earns(),
            fruit: 0,
            banked: before.fruit_paid,
            payments: 0,
            fruit_before_level: 0,
            clash_score: before.clash_score,
            stuck: [0; SEATS],
            continues: before.continues,
            rival_score: None,
            counted: 0,
            checkpoint: books.game.plan,
            first_id: before.run.unwrap_or(id),
            is_settled: false,
            place: None,
            news: Vec::new(),
        };
        if ledger.earns && !resumes {
            // A killed run that was never offered back still counts.
            books.save.give_up_unfinished(books.today);
            books.save.count(Stat::Runs, 1);
            tally.begun(books.save);
        }
        ledger.reach_level(books);
        ledger
    }

    /// The boss at `stage`, in the modes that have them.
    pub fn boss(&self, game: &Game, stage: u32) -> Option<&'static str> {
        self.library.contents()[game.series.level_index(stage)]
            .row
            .boss
            .filter(|_| self.tally.has_bosses())
    }

    pub fn unbanked_fruit(&self) -> u32 {
        self.fruit.saturating_sub(self.banked)
    }

    /// A run that was killed after a continue starts its level again, below the score it had.
    pub fn count_points(&self, save: &mut Save, game: &Game) -> Entry {
        let score = game.points().max(self.clash_score);
        save.reach(Stat::Score, score);
        Entry { score, level: game.stage() + 1 }
    }

    fn reach_level(&mut self, books: &mut Books) {
        let Some(run) = books.game.run().filter(|_| self.earns) else { return };
        books.save.reach_song(
            &self.library.contents()[books.game.series.level_index(run.stage())].row.song,
        );
        self.tally.reached(books.save, run.stage());
        self.checkpoint.from = run.checkpoint();
        self.fruit_before_level = self.fruit;
        self.mark_unfinished(books);
    }

    fn mark_unfinished(&self, books: &mut Books) {
        // A run that has nothing to lose yet is not worth offering back.
        let at_stake = self.checkpoint.from.score > 0 || self.continues > 0;
        books.save.unfinished =
            (at_stake && books.game.series.clash_recovery.is_none()).then(|| Unfinished {
                continues: self.continues,
                clash_score: self.clash_score,
                fruit_paid: self.banked - self.fruit_before_level,
                run: Some(self.first_id),
                ..Unfinished::at(self.checkpoint)
            });
    }

    /// Returns whether the save should be written now. Perfects can wait for the next time.
    pub fn note(&mut self, happening: &Happening, books: &mut Books) -> bool {
        match happening.event {
            Event::Stuck { perfect, .. } => {
                self.stuck[usize::from(happening.seat)] += 1;
                if let Some(run) = books.game.run().filter(|_| perfect && self.earns) {
                    books.save.count(Stat::Perfects, 1);
                    books.save.reach(Stat::Streak, run.streak());
                }
            }
            Event::FruitHit { .. } if self.earns => self.fruit += 1,
            Event::Cleared { stage, .. } if self.earns && books.game.run().is_some() => {
                self.clear_level(books, stage);
                return true;
            }
            _ => {}
        }
        false
    }

    /// Fruit counts once its level is over, so that playing a level again cannot earn it twice.
    fn bank(&mut self, books: &mut Books) {
        let fruit = self.unbanked_fruit();
        let seconds = (books.time - self.counted).max(0) / SECOND;
        self.banked += fruit;
        self.counted += seconds * SECOND;
        books.save.count(Stat::SecondsPlayed, seconds as u32);
        books.save.count(Stat::Fruits, fruit);
        if fruit > 0
            && books.save.wallet.earn(Receipt::Play { run: self.id, step: self.payments }, fruit)
        {
            self.payments += 1;
            self.news.push(News::FruitEarned(fruit));
        }
    }

    fn clear_level(&mut self, books: &mut Books, stage: u32) {
        self.bank(books);
        self.banked = self.fruit;
        books.save.count(Stat::Donuts, 1);
        self.tally.cleared(books.save, stage);
        if let Some(boss) = self.boss(books.game, stage) {
            books.save.count(Stat::Bosses, 1);
            self.news.extend(books.save.wallet.win_prize(Unlock::Boss(boss)).map(News::Prize));
        }
        // A long frame can hold both a clear and the clash after it.
        if books.game.stage() != stage {
            self.reach_level(books);
        }
    }

    /// Everything is saved at once, so that killing the game after a clash is no free continue.
    pub fn settle(&mut self, books: &mut Books) {
        if std::mem::replace(&mut self.is_settled, true) || !self.earns {
            return;
        }
        self.bank(books);
        let entry = self.tally.ended(books.save, books.game, self);
        let mode = books.game.plan.mode;
        books.save.unfinished = None;

        self.place = entry.and_then(|Entry { score, level }| {
            books.save.enter_record(
                mode,
                Record { score, level, day: books.today, run: Some(self.first_id) },
            )
        });
    }

    /// The run goes on after all, for `cost` in fruit. Its record stands until it does better.
    /// False, with nothing changed, if it is not over or cannot be paid for.
    pub fn reopen(&mut self, books: &mut Books, cost: u32) -> bool {
        let receipt = Receipt::Continue { run: self.id, number: self.continues };
        if !self.is_settled || cost > 0 && !books.save.wallet.spend(receipt, cost) {
            return false;
        }
        self.is_settled = false;
        self.place = None;
        self.continues += 1;
        self.clash_score = self.clash_score.max(books.game.points());
        if self.earns {
            self.mark_unfinished(books);
        }
        true
    }
}

//! The run ledger, with the rules and nothing else.

use donut_content::Library;
use donut_progress::ledger::{Books, RunLedger, Tally};
use donut_progress::trophies::Stat;
use donut_progress::{Save, Wallet};
use donut_rules::bot::{Bot, Skill};
use donut_rules::{Game, Input, MILLI, ModeKind, Plan, Settings};

struct Points;

impl Tally for Points {}

struct Playing {
    game: Game,
    ledger: RunLedger,
}

fn books<'a>(save: &'a mut Save, game: &'a Game) -> Books<'a> {
    Books { save, game, time: game.now(), today: 0 }
}

impl Playing {
    /// Takes up the save's unfinished run, if it has one.
    fn start(save: &mut Save, id: u64, by_person: bool) -> Self {
        let unfinished = save.unfinished.as_ref().and_then(|run| run.plan());
        let library = Library::shipped();
        let game = Game::new(
            unfinished.unwrap_or(Plan::new(ModeKind::Endless, 0, 0)),
            Settings::default(),
            library.levels(),
        );
        let ledger = RunLedger::open(
            id,
            &Points,
            library,
            by_person,
            unfinished.is_some(),
            &mut books(save, &game),
        );
        Self { game, ledger }
    }

    fn throw_at(&mut self, save: &mut Save, time: i64) {
        self.game.input(time, Input::Tap(0));
        self.game.advance(time + 100 * MILLI);
        for happening in self.game.take_happenings().collect::<Vec<_>>() {
            self.ledger.note(&happening, &mut books(save, &self.game));
        }
    }

    fn throw_safely(&mut self, save: &mut Save, count: u32) {
        for _ in 0..count {
            let tap = Bot::new(Skill::Perfect, 0).next_tap(
                self.game.round(),
                self.game.thrower(0).unwrap(),
                self.game.now(),
            );
            self.throw_at(save, tap.unwrap());
        }
    }

    fn clash(&mut self, save: &mut Save) {
        let lane = self.game.thrower(0).unwrap().lane;
        let mut moments =
            (self.game.now().max(self.game.round().start) + 600 * MILLI..).step_by(1_000);
        let time =
            moments.find(|&time| self.game.round().room(lane, time) < donut_rules::DEGREE).unwrap();
        self.throw_at(save, time);
        self.ledger.settle(&mut books(save, &self.game));
    }
}

#[test]
fn the_score_before_a_continue_outlasts_a_kill_and_a_lower_ending() {
    let mut save = Save::default();
    save.wallet = Wallet::holding(25);
    let mut first = Playing::start(&mut save, 1, true);
    let level_one = first.game.round().left;
    first.throw_safely(&mut save, level_one + 3);
    first.clash(&mut save);
    let record = first.game.points();
    assert!(first.ledger.reopen(&mut books(&mut save, &first.game), 25));
    assert!(!first.ledger.reopen(&mut books(&mut save, &first.game), 0), "it is going on already");

    let mut resumed = Playing::start(&mut save, 2, true);
    resumed.throw_safely(&mut save, 1);
    resumed.clash(&mut save);
    assert!(resumed.game.points() < record);
    assert!(matches!(save.table(ModeKind::Endless), [only] if only.score == record));
    assert_eq!((save.stat(Stat::Runs), save.wallet.fruit()), (1, save.stat(Stat::Fruits)));
}

#[test]
fn a_continue_that_cannot_be_paid_for_changes_nothing_and_a_bot_earns_nothing() {
    for by_person in [true, false] {
        let mut save = Save::default();
        let mut run = Playing::start(&mut save, 1, by_person);
        run.throw_safely(&mut save, 2);
        run.clash(&mut save);
        let before = save.clone();
        assert!(!run.ledger.reopen(&mut books(&mut save, &run.game), 25));
        assert_eq!((save == Save::default(), &save), (!by_person, &before));
    }
}

//! Random histories of play, kills, faulty disks, wrong clocks and bad replies, against a model
//! of what has been saved. Everything but the disk and the network is the real code.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use donut_content::level_row::LevelRow;
use donut_content::{Content, Library};
use donut_host::http::{Body, Failure, Http, Reply, Request};
use donut_host::memory::{Access, Guarded, Memory};
use donut_host::{Host, Pending, Storage};
use donut_liveops::config::remote::Driver;
use donut_liveops::config::resolve::Install;
use donut_liveops::config::source::Source;
use donut_liveops::device::DeviceState;
use donut_progress::ledger::{Books, RunLedger, Tally};
use donut_progress::store::Store;
use donut_progress::{Economy, Receipt, Save};
use donut_rules::random::{Random, Stream};
use donut_rules::{Game, Input, MILLI, ModeKind, Plan, Settings};

use crate::fetching::refresh;

const HISTORIES: u64 = 100_000;
/// Enough that a purchase made against an older copy of the save never overdraws the real one.
const START: u32 = 1_000;

#[derive(Default)]
struct Faults {
    /// Changes to the disk until the process dies; negative once it has.
    until_kill: AtomicI64,
    is_full: AtomicBool,
    /// Files whose path has one of these in it cannot be read.
    unreadable: Mutex<Vec<&'static str>>,
}

impl Faults {
    fn is_dead(&self) -> bool {
        self.until_kill.load(Relaxed) < 0
    }

    fn allow(&self, access: Access, path: &Path) -> io::Result<()> {
        let fails = match access {
            Access::Read => self
                .unreadable
                .lock()
                .unwrap()
                .iter()
                .any(|part| path.to_str().unwrap().contains(part)),
            _ => {
                self.until_kill.fetch_sub(1, Relaxed) <= 0
                    || access == Access::Write && self.is_full.load(Relaxed)
            }
        };
        if fails { Err(io::Error::other("a fault")) } else { Ok(()) }
    }
}

struct Scripted(Mutex<Result<Reply, Failure>>);

impl Http for Scripted {
    fn fetch(&self, _: Request) -> Pending<Result<Reply, Failure>> {
        Box::pin(std::future::ready(self.0.lock().unwrap().clone()))
    }
}

struct Points;

impl Tally for Points {}

/// What is owed to the player, worked out from what each action did and not from the merge.
#[derive(Clone, Debug, Default, PartialEq)]
struct Owed {
    /// Fruit by what it was for. The first payment for a thing is the one that stands.
    fruit: BTreeMap<String, i64>,
    candies: BTreeSet<&'static str>,
    best: u32,
}

impl Owed {
    fn is_met_by(&self, save: &Save) -> bool {
        let unfinished = save.unfinished.as_ref().map_or(0, |run| run.score.max(run.clash_score));
        i64::from(save.wallet.fruit()) == self.fruit.values().sum::<i64>()
            && save.wallet.owned_candies().skip(5).eq(self.candies.iter().copied())
            && save.best(ModeKind::Endless).max(unfinished) >= self.best
    }
}

struct History {
    random: Random,
    library: Library,
    disk: Arc<dyn Storage>,
    faults: Arc<Faults>,
    http: Arc<Scripted>,
    host: Host,
    today: i64,
    runs: u64,
    /// As of the last write that finished, and of each that was tried since.
    saved: Vec<Owed>,
    is_declined: bool,
    is_switched_off: bool,
}

struct Launch {
    store: Store,
    save: Save,
    owed: Owed,
    device: DeviceState,
    config: Driver,
    run: Option<(Game, RunLedger)>,
}

impl History {
    fn one_in(&mut self, odds: usize) -> bool {
        self.random.below(odds) == 0
    }

    /// Opens a copy of the disk with no faults, and keeps only the histories that it agrees with.
    fn audit(&mut self) {
        let (_, save, _) = Store::open(self.disk.clone(), Path::new("data"), self.today).unwrap();
        let owed = self.saved.iter().rfind(|owed| owed.is_met_by(&save)).cloned();
        self.saved = vec![owed.unwrap_or_else(|| panic!("{save:?} is none of {:?}", self.saved))];
        let table = save.table(ModeKind::Endless);
        assert!(table.len() as u64 <= self.runs, "a run has one record: {table:?}");
    }

    fn launch(&mut self) -> Launch {
        self.faults.until_kill.store(1 + self.random.below(40) as i64, Relaxed);
        let parts = [
            "save.json",
            "backup",
            "meanwhile-1",
            "meanwhile-2",
            "state.json",
            "declined",
            "config.",
        ];
        let unreadable = parts.into_iter().filter(|_| self.one_in(6)).collect();
        *self.faults.unreadable.lock().unwrap() = unreadable;
        let (store, save, _) =
            Store::open(self.host.storage.clone(), Path::new("data"), self.today).unwrap();
        let device = DeviceState::open(&*self.host.storage, Path::new("data"));
        let source = Source::new("https://localhost/config", None);
        let config = Driver::open(
            &self.host,
            Path::new("data/cache"),
            source,
            Install::here(""),
            self.library.clone(),
        );
        device.store(&*self.host.storage, Path::new("data")).ok();
        Launch { store, save, owed: self.saved[0].clone(), device, config, run: None }
    }

    fn play(&mut self, launch: &mut Launch) {
        let Launch { save, run, owed, .. } = launch;
        let today = self.today;
        if run.as_ref().is_none_or(|(_, ledger)| ledger.is_settled && self.one_in(2)) {
            let resumed =
                save.unfinished.as_ref().and_then(|run| run.plan()).filter(|_| self.one_in(2));
            let settings =
                Settings { fruit_width: 25 * donut_rules::DEGREE, ..Settings::default() };
            let game = Game::new(
                resumed.unwrap_or(Plan::new(ModeKind::Endless, 0, 0)),
                settings,
                self.library.levels(),
            );
            self.runs += 1;
            let books = &mut Books { save, game: &game, time: 0, today };
            let ledger = RunLedger::open(
                self.runs,
                &Points,
                self.library.clone(),
                true,
                resumed.is_some(),
                books,
            );
            *run = Some((game, ledger));
        }
        let Some((game, ledger)) = run else { return };
        let before = i64::from(save.wallet.fruit());
        if ledger.is_settled {
            if !ledger.reopen(&mut Books { save, game, time: 0, today }, 5) {
                return;
            }
            game.input(game.now(), Input::Revive);
        }
        for _ in 0..4 {
            game.input(game.now() + self.random.below(3_000) as i64 * MILLI, Input::Tap(0));
            game.advance(game.now() + 100 * MILLI);
            for happening in game.take_happenings().collect::<Vec<_>>() {
                ledger.note(&happening, &mut Books { save, game, time: game.now(), today });
            }
        }
        if game.ended().is_some() || self.one_in(3) {
            ledger.settle(&mut Books { save, game, time: game.now(), today });
            owed.best = owed.best.max(game.points());
        }
        *owed.fruit.entry(format!("run {}", ledger.id)).or_default() +=
            i64::from(save.wallet.fruit()) - before;
    }

    fn fetch(&mut self, launch: &mut Launch) {
        let good = [
            "key,value\nads.enabled,no\ngift.fruit,11",
            "key,value\nads.enabled,no\ngift.fruit,12",
            "key,value\nads.enabled,yes",
        ];
        let bad = [
            "",
            "{}",
            "[]",
            "key,value",
            "<html>",
            "key,value\nads.enabled,perhaps",
            "key,value\nads.enable,yes",
            "{\"ads.enabled\":tr",
        ];
        let choice = self.random.below(good.len() + bad.len() + 2);
        let reply = |text: &str, may_be_cut| {
            Ok(Reply::Body(Body { bytes: text.into(), may_be_cut, ..Body::default() }))
        };
        *self.http.0.lock().unwrap() = match good.iter().chain(&bad).nth(choice) {
            Some(text) => reply(text, false),
            None if choice.is_multiple_of(2) => reply("key,value\ngift.fruit,2", true),
            None => Err(Failure::new("offline")),
        };
        refresh(&mut launch.config, self.today * 86_400, true, drop);
        match choice {
            0 | 1 => {
                assert!(!launch.config.current().resolved.config().ads_enabled);
                // On a full disk with no file to move, there is nowhere to leave a sign.
                let is_kept = !self
                    .disk
                    .list(Path::new("data/cache"))
                    .unwrap()
                    .iter()
                    .all(|name| !name.starts_with("config"));
                self.is_switched_off |= is_kept && !self.faults.is_dead();
            }
            2 => self.is_switched_off = false,
            _ => {}
        }
    }

    fn act(&mut self, launch: &mut Launch) {
        let economy = Economy::default();
        match self.random.below(12) {
            0..4 => self.play(launch),
            4 => {
                if let Some(fruit) = launch.save.claim_gift(self.today, &economy) {
                    launch.owed.fruit.entry(format!("gift {}", self.today)).or_insert(fruit.into());
                }
            }
            5 => {
                let candy = ["cake_pop", "mallows"][self.random.below(2)];
                if let Some(cost) = launch.save.buy(candy, &economy) {
                    launch.owed.fruit.entry(candy.to_owned()).or_insert(-i64::from(cost));
                    launch.owed.candies.insert(candy);
                }
            }
            6 => self.today += [1, 1, -1, 365, -365][self.random.below(5)],
            7 => self.faults.is_full.store(self.random.below(2) == 0, Relaxed),
            8 => {
                let accepted = self.one_in(2);
                launch.device.answer(accepted);
                launch.device.store(&*self.host.storage, Path::new("data")).ok();
                self.is_declined = !accepted && (self.is_declined || !self.faults.is_dead());
            }
            9 => (0..2).for_each(|_| launch.config.crashes.note_crash()),
            _ => self.fetch(launch),
        }
        if launch.store.write(&launch.save).is_ok() {
            self.saved.clear();
        }
        self.saved.push(launch.owed.clone());
    }

    fn run(seed: u64, library: &Library) {
        let (disk, faults): (Arc<dyn Storage>, _) =
            (Arc::new(Memory::default()), Arc::<Faults>::default());
        let (mut store, mut save, _) = Store::open(disk.clone(), Path::new("data"), 0).unwrap();
        save.wallet.earn(Receipt::Grant(0), START);
        store.write(&save).unwrap();
        drop(store);
        let guard = faults.clone();
        let storage = Arc::new(Guarded {
            inner: disk.clone(),
            allow: move |access, path: &Path| guard.allow(access, path),
        });
        let http = Arc::new(Scripted(Mutex::new(Ok(Reply::Unchanged))));
        let saved = vec![Owed { fruit: [(String::new(), START.into())].into(), ..Owed::default() }];
        let host = Host { storage, http: http.clone(), ..donut_host::native::host() };
        let mut history = Self {
            random: Random::new(seed, Stream::Bot),
            library: library.clone(),
            disk,
            faults,
            http,
            host,
            today: 20_000,
            runs: 0,
            saved,
            is_declined: false,
            is_switched_off: false,
        };
        for _ in 0..4 {
            let mut launch = history.launch();
            assert!(
                !history.is_declined || launch.device.consent != Some(true),
                "a refusal is undone"
            );
            for _ in 0..6 {
                assert!(
                    !history.is_switched_off
                        || !launch.config.current().resolved.config().ads_enabled,
                    "an off switch is undone"
                );
                history.act(&mut launch);
                if history.faults.is_dead() {
                    break;
                }
            }
            drop(launch);
            history.audit();
        }
    }
}

#[test]
fn nothing_saved_is_lost_or_doubled_and_no_refusal_is_undone() {
    let shipped = Library::shipped();
    let first = &shipped.contents()[0];
    let short = Content::new(
        LevelRow { candies: 3, ..first.row.clone() },
        first.song.clone(),
        first.chart.clone(),
    );
    let library = &Library::new(vec![short]).unwrap();
    std::thread::scope(|scope| {
        for half in 0..2 {
            scope.spawn(move || {
                for seed in (half..HISTORIES).step_by(2) {
                    let run = std::panic::AssertUnwindSafe(|| History::run(seed, library));
                    assert!(std::panic::catch_unwind(run).is_ok(), "history {seed}");
                }
            });
        }
    });
}

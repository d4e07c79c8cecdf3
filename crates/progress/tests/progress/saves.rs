use std::fs;
use std::path::Path;

use donut_host::memory::{Access, Guarded};
use donut_host::native::host;
use donut_host::tasks::Queue;
use donut_progress::save::Save;
use donut_progress::store::{Notice, Store};
use donut_progress::trophies::Stat;
use donut_progress::writer::Writer;
use donut_progress::{Economy, Receipt, Wallet};
use serde_json::Value;
use tempfile::tempdir;

const V2: &[u8] = include_bytes!("../fixtures/save-v2.json");
const TODAY: i64 = 20_822;
const V1: &[u8] = include_bytes!("../fixtures/save-v1.json");

pub fn with_fruit(fruit: u32) -> Save {
    let mut save = Save::parse(V2).unwrap();
    save.wallet = Wallet::holding(fruit);
    save
}

pub fn open(folder: &Path) -> (Store, Save, Option<Notice>) {
    Store::open(host().storage, folder, TODAY).unwrap()
}

pub fn load(folder: &Path) -> (Save, Option<Notice>) {
    let (_, save, notice) = open(folder);
    (save, notice)
}

fn json(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).unwrap()
}

/// Whether every field of `old` has its value in `new`.
fn holds(new: &Value, old: &Value) -> bool {
    match old.as_object() {
        Some(fields) => {
            fields.iter().all(|(key, value)| key == "version" || holds(&new[key], value))
        }
        None => new == old,
    }
}

#[test]
fn every_version_opens_whole() {
    let played: &[u8] = include_bytes!("../../../../tests/fixtures/stored-v1/save.json");
    for old in [V1, played] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("save.json"), old).unwrap();
        let (save, notice) = load(folder.path());
        assert!(notice.is_none() && holds(&json(&save.to_bytes()), &json(old)));
    }
    assert_eq!(json(&Save::parse(V2).unwrap().to_bytes()), json(V2));
}

#[test]
fn a_first_launch_starts_empty_and_says_nothing() {
    assert_eq!(load(&tempdir().unwrap().path().join("new")), (Save::default(), None));
}

#[test]
fn a_damaged_save_falls_back_to_its_copy_and_is_kept() {
    let folder = tempdir().unwrap();
    let damage: [&[u8]; 4] = [&V1[..200], b"", b"{\"version\":1}", b"[0]"];
    for (number, damaged) in (1..).zip(damage) {
        open(folder.path()).0.write(&with_fruit(number)).unwrap();
        fs::write(folder.path().join("save.json"), damaged).unwrap();
        assert_eq!(load(folder.path()), (with_fruit(number), Some(Notice::Restored)));
        open(folder.path()).0.write(&with_fruit(number)).unwrap();
    }
    for (number, damaged) in (1..).zip(damage) {
        assert_eq!(
            fs::read(folder.path().join(format!("save.damaged-{number}.json"))).unwrap(),
            damaged
        );
    }
}

#[test]
fn a_newer_save_and_its_copy_are_never_overwritten() {
    let folder = tempdir().unwrap();
    let newer = r#"{"version":99,"gems":5}"#;
    for name in ["save.json", "save.backup.json"] {
        fs::write(folder.path().join(name), newer).unwrap();
    }
    let (mut store, save, notice) = open(folder.path());
    assert_eq!((&save, notice), (&Save::default(), Some(Notice::Newer)));
    store.write(&save).unwrap();
    for name in ["save.newer-1.json", "save.newer-2.json"] {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), newer);
    }
}

#[test]
fn the_writer_reports_a_disk_that_refuses_and_then_recovers() {
    let folder = tempdir().unwrap();
    let data = folder.path().join("data");
    fs::write(&data, "a file where the folder should be").unwrap();
    let writer = Writer::new(open(&data).0, Queue::new(host().tasks));
    writer.save(&with_fruit(1));
    writer.queue.flush();
    assert!(writer.is_failing());
    fs::remove_file(&data).unwrap();
    writer.save(&with_fruit(2));
    writer.queue.flush();
    assert!(!writer.is_failing());
    assert_eq!(Save::parse(&fs::read(data.join("save.json")).unwrap()).unwrap(), with_fruit(2));
}

#[test]
fn a_save_set_aside_as_newer_comes_back_once_it_can_be_read() {
    let folder = tempdir().unwrap();
    let mut meanwhile = Save::default();
    meanwhile.wallet = Wallet::holding(1);
    open(folder.path()).0.write(&meanwhile).unwrap();
    fs::write(folder.path().join("save.newer-1.json"), with_fruit(500).to_bytes()).unwrap();
    for notice in [Some(Notice::Recovered), None] {
        let (mut store, save, told) = open(folder.path());
        assert_eq!((save.wallet.fruit(), &save.stats, told), (501, &with_fruit(0).stats, notice));
        store.write(&save).unwrap();
    }
    assert_eq!(
        fs::read(folder.path().join("save.recovered-1.json")).unwrap(),
        with_fruit(500).to_bytes()
    );
}

#[test]
fn a_save_that_cannot_be_read_is_left_alone_and_joined_with_what_was_played_meanwhile() {
    for unreadable in [&["save.json"][..], &["save.json", "save.backup.json"]] {
        let folder = tempdir().unwrap();
        open(folder.path()).0.write(&with_fruit(2_486)).unwrap();
        for launch in 0..2 {
            let allow = move |access, path: &Path| {
                if access == Access::Read && unreadable.iter().any(|name| path.ends_with(name)) {
                    Err(std::io::Error::from_raw_os_error(5))
                } else {
                    Ok(())
                }
            };
            let storage = std::sync::Arc::new(Guarded { inner: host().storage, allow });
            let (mut store, mut save, notice) = Store::open(storage, folder.path(), TODAY).unwrap();
            assert_eq!(notice, Some(Notice::Unreachable));
            save.wallet.earn(Receipt::Grant(launch), 7);
            save.count(Stat::Runs, 1);
            store.write(&save).unwrap();
        }
        assert_eq!(
            fs::read(folder.path().join("save.json")).unwrap(),
            with_fruit(2_486).to_bytes()
        );
        for notice in [Some(Notice::Recovered), None] {
            let (mut store, save, told) = open(folder.path());
            assert_eq!(
                (save.wallet.fruit(), save.stat(Stat::Runs), told),
                (2_500, with_fruit(0).stat(Stat::Runs) + 2, notice)
            );
            store.write(&save).unwrap();
        }
    }
}

#[test]
fn intact_saves_that_the_first_release_set_aside_are_taken_back_once() {
    let old = Save::parse(V1).unwrap();
    let played_on = |mut save: Save| {
        save.wallet.earn(Receipt::Grant(1), 40);
        save.count(Stat::Runs, 3);
        save
    };
    // Both copies failed and play began afresh; one failed and the other was missing; one was used.
    for (copies, current) in [(2, Save::default()), (1, Save::default()), (1, old.clone())] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("save.json"), played_on(current).to_bytes()).unwrap();
        (1..=copies).for_each(|copy| {
            fs::write(folder.path().join(format!("save.damaged-{copy}.json")), V1).unwrap()
        });
        for _ in 0..3 {
            let (mut store, save, _) = open(folder.path());
            assert_eq!(
                (save.wallet.fruit(), save.stat(Stat::Runs)),
                (old.wallet.fruit() + 40, old.stat(Stat::Runs) + 3)
            );
            assert_eq!(save.records, old.records);
            store.write(&save).unwrap();
        }
    }
}

#[test]
fn a_second_copy_is_refused_and_an_unchanged_save_is_not_written() {
    let folder = tempdir().unwrap();
    open(folder.path()).0.write(&with_fruit(1)).unwrap();
    let (mut first, save, _) = open(folder.path());
    assert!(Store::open(host().storage, folder.path(), TODAY).is_err());
    fs::write(folder.path().join("save.json"), "a mark").unwrap();
    first.write(&save).unwrap();
    assert_eq!(fs::read(folder.path().join("save.json")).unwrap(), b"a mark");
}

#[test]
fn long_titles_and_wild_values_are_brought_into_range() {
    let mut file = json(V1);
    let title = |number: usize| format!("{}{number}", "é".repeat(1 << 20));
    file["songs_reached"] = (0..5).map(title).collect();
    file["preferences"]["audio_delay_ms"] = i32::MAX.into();
    file["gift"]["last_day"] = i64::MAX.into();
    let mut save = Save::parse(file.to_string().as_bytes()).unwrap();
    save.reach_song(&title(5));
    let save = Save::parse(&save.to_bytes()).unwrap();
    assert!(
        save.to_bytes().len() < 10_000
            && save.has_reached(&title(0))
            && save.has_reached(&title(5))
            && !save.has_reached(&title(6))
    );
    assert_eq!((save.preferences.audio_delay_ms, save.gift_due(TODAY)), (800, Some(1)));
}

#[test]
fn a_first_release_gift_from_a_wrong_clock_no_longer_locks_gifts() {
    let (folder, mut file) = (tempdir().unwrap(), json(V1));
    file["gift"] = serde_json::json!({ "last_day": TODAY + 365, "streak": 1 });
    fs::write(folder.path().join("save.json"), file.to_string()).unwrap();
    let mut save = load(folder.path()).0;
    let gifts =
        [TODAY - 1, TODAY, TODAY + 365].map(|day| save.claim_gift(day, &Economy::default()));
    assert_eq!(gifts, [None, Some(10), None]);
}

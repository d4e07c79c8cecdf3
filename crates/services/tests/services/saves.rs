use std::fs;
use std::path::Path;

use donut_services::save::Save;
use donut_services::save::store::{Notice, Store};
use donut_services::save::writer::Writer;
use serde_json::Value;
use tempfile::tempdir;

pub const V1: &[u8] = include_bytes!("../fixtures/save-v1.json");

pub fn with_fruit(fruit: u32) -> Save {
    Save { fruit, ..Save::parse(V1).unwrap() }
}

pub fn load(folder: &Path) -> (Save, Option<Notice>) {
    let (_, save, notice) = Store::open(folder);
    (save, notice)
}

#[test]
fn version_1_opens_whole() {
    let json = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    assert_eq!(json(&Save::parse(V1).unwrap().to_bytes()), json(V1));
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
        Store::open(folder.path()).0.write(&with_fruit(number)).unwrap();
        fs::write(folder.path().join("save.json"), damaged).unwrap();
        assert_eq!(load(folder.path()), (with_fruit(number), Some(Notice::Restored)));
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
    let (mut store, save, notice) = Store::open(folder.path());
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
    let writer = Writer::new(Store::open(&data).0);
    writer.save(&with_fruit(1));
    writer.flush();
    assert!(writer.is_failing());
    fs::remove_file(&data).unwrap();
    writer.save(&with_fruit(2));
    writer.flush();
    assert!(!writer.is_failing());
    assert_eq!(load(&data), (with_fruit(2), None));
}

#[test]
fn a_save_set_aside_as_newer_comes_back_once_it_can_be_read() {
    let folder = tempdir().unwrap();
    Store::open(folder.path()).0.write(&with_fruit(1)).unwrap();
    fs::write(folder.path().join("save.newer-1.json"), with_fruit(500).to_bytes()).unwrap();
    for _ in 0..2 {
        assert_eq!(load(folder.path()), (with_fruit(500), None));
    }
    assert_eq!(
        fs::read(folder.path().join("save.replaced-1.json")).unwrap(),
        with_fruit(1).to_bytes()
    );
}

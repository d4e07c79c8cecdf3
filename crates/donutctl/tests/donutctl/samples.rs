//! Public files with known answers. They are kept outside the project, in `../shared/samples`.
//! `./dev test` runs these tests wherever that folder is.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::donutctl;

pub fn samples(kind: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples").join(kind);
    assert!(folder.exists(), "{} is absent", folder.display());
    folder
}

fn answers(kind: &str) -> Vec<(PathBuf, Value)> {
    let folder = samples(kind);
    let expected: serde_json::Map<_, _> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    expected.into_iter().map(|(name, answer)| (folder.join(name), answer)).collect()
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_chart_gives_its_answer() {
    for (file, answer) in answers("charts") {
        let (status, json) = donutctl("chart", &file);
        assert_eq!(status, i32::from(answer["refused"] == true), "{file:?}: {json}");
        let notes = json["notes"].as_array().unwrap();
        assert_eq!(notes.len() as u64, answer["note_ons"].as_u64().unwrap_or(0), "{file:?}");
        for (name, note) in [
            ("first", notes.first()),
            ("middle", notes.get(notes.len() / 2)),
            ("last", notes.last()),
        ] {
            let Some(note) = note else { continue };
            let error =
                note["seconds"].as_f64().unwrap() - answer[name]["seconds"].as_f64().unwrap();
            assert!(
                error.abs() < 1e-5 && note["pitch"] == answer[name]["pitch"],
                "{file:?} {name}: {note}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_song_gives_its_answer() {
    for (file, answer) in answers("songs") {
        let (status, json) = donutctl("song", &file);
        assert_eq!(
            (status, &json["sample_rate"], &json["frames"]),
            (0, &answer["sample_rate"], &answer["frames"]),
            "{file:?}: {json}"
        );
    }
}

//! `donutctl song`

use std::path::Path;

use donut_services::content::song::Song;
use donut_services::content::source::{Offline, Place, SONG};
use serde_json::json;

use crate::report::{Report, in_file};

pub fn describe(file: &Path) -> Report {
    let song = Place::File(file.into()).open(SONG, &Offline).and_then(Song::open);
    let song = match song.and_then(|song| song.scan(|_| {}).map(|()| song)) {
        Ok(song) => song,
        Err(error) => return Report::new(json!({})).failing(in_file(file, error)),
    };
    let seconds = song.length() as f64 / 1e6;
    let mut report = Report::new(
        json!({ "sample_rate": song.sample_rate, "frames": song.frames, "seconds": seconds }),
    );
    report.say(format!("{seconds:.3} s: {} frames at {} Hz", song.frames, song.sample_rate));
    report
}

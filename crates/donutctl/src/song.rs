//! `donutctl song` and `donutctl chart draft`

use std::path::Path;

use donut_content::check::{NO_LAME_TAG, sound_faults};
use donut_content::draft::Draft;
use donut_content::listen::Analysis;
use donut_content::problem::Problem;
use donut_content::song::Song;
use donut_content::source::{Place, SONG};
use serde_json::json;

use donut_host::native::host;

use crate::report::{Report, in_file};

fn listen(file: &Path) -> Result<(Analysis, Song), Problem> {
    let song = Place::File(file.into()).open(SONG, &host().storage).and_then(Song::open);
    song.and_then(|song| Ok((Analysis::of(&song)?, song))).map_err(|error| in_file(file, error))
}

pub fn describe(file: &Path) -> Result<Report, Problem> {
    let (analysis, song) = listen(file)?;
    let seconds = song.length() as f64 / 1e6;
    let mut report = Report::new(
        json!({ "sample_rate": song.sample_rate, "frames": song.frames, "seconds": seconds }),
    );
    report.say(format!("{seconds:.3} s: {} frames at {} Hz", song.frames, song.sample_rate));
    report.warnings.extend(
        sound_faults(&analysis)
            .chain(song.untagged_mp3.then(|| NO_LAME_TAG.to_owned()))
            .map(Problem::in_file),
    );
    Ok(report)
}

pub fn draft(file: &Path, output: &Path, overwrite: bool) -> Result<Report, Problem> {
    if output.exists() && !overwrite {
        return Err(in_file(
            output,
            "it already exists; give another name, or --force to replace it",
        ));
    }
    let draft = Draft::of(&listen(file)?.0).map_err(|error| in_file(file, error))?;
    host().storage.write(output, &draft.to_midi()).map_err(|error| in_file(output, error))?;
    let mut report = Report::new(
        json!({ "bpm": draft.bpm(), "beats": draft.beats.len(), "notes": draft.actions.len() }),
    );
    report.say(format!(
        "{:.1} bpm; wrote {} notes to {}",
        draft.bpm(),
        draft.actions.len(),
        output.display()
    ));
    Ok(report)
}

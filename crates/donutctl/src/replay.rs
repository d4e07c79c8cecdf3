//! `donutctl replay`

use std::path::Path;

use donut_content::Library;
use donut_content::replay_file::{LIMIT, ReplayFile, stored_score};
use donut_content::source::Place;
use serde_json::json;

use crate::report::{Report, in_file};

pub fn check(file: &Path, sheet: Option<&str>) -> Report {
    let invalid = Report::new(json!({ "score": null, "valid": false }));
    let place = sheet.map_or_else(Place::shipped_levels, Place::typed);
    let levels = match Library::load(&place, &crate::fetched(&place)) {
        Ok(library) => library.levels(),
        Err(problem) => return invalid.failing(problem),
    };
    let stored = donut_host::native::host()
        .storage
        .read(file, LIMIT)
        .map_err(|error| error.to_string())
        .and_then(|bytes| ReplayFile::parse(&bytes));
    let (claimed, replay) =
        match stored.and_then(|stored| Ok((stored.score, stored.replay(&levels)?))) {
            Ok(read) => read,
            Err(error) => return invalid.failing(in_file(file, error)),
        };
    let run = replay.play(levels);
    let (score, level, mode) =
        (stored_score(run.outcome()), run.stage() + 1, replay.plan.mode.kind().name());
    let mut report = Report::new(
        json!({ "score": score, "valid": score == claimed, "mode": mode, "level": level }),
    );
    report.say(format!("{mode}: score {score}, level {level}"));
    if score != claimed {
        return report.failing(in_file(
            file,
            format!("it claims {claimed} points, but its taps score {score}"),
        ));
    }
    report
}

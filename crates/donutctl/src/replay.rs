//! `donutctl replay`

use std::path::Path;

use donut_services::content::Library;
use donut_services::content::source::Place;
use donut_services::replay_file::{LIMIT, ReplayFile};
use serde_json::json;

use crate::report::{Report, in_file};

pub fn check(file: &Path, sheet: Option<&str>) -> Report {
    let invalid = Report::new(json!({ "score": null, "valid": false }));
    let levels = match Library::load(
        &sheet.map_or_else(Place::shipped_levels, Place::typed),
        &crate::downloads(),
    ) {
        Ok(library) => library.levels(),
        Err(problem) => return invalid.failing(problem),
    };
    let stored = LIMIT
        .read_file(file)
        .map_err(|error| error.to_string())
        .and_then(|bytes| ReplayFile::parse(&bytes));
    let (claimed, replay) =
        match stored.and_then(|stored| Ok((stored.score, stored.replay(&levels)?))) {
            Ok(read) => read,
            Err(error) => return invalid.failing(in_file(file, error)),
        };
    let run = replay.play(levels);
    let (score, level, mode) = (run.score(), run.stage() + 1, replay.plan.mode.name());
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

//! `donutctl chart`

use std::path::Path;

use donut_content::check::idle_notes;
use donut_content::library::load_chart;
use donut_content::problem::Problem;
use donut_content::source::Place;
use donut_rules::chart::Action;
use serde_json::json;

use donut_host::native::host;

use crate::report::{Report, in_file};

const NOTE_NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];

pub fn list(file: &Path) -> Report {
    let mut report = Report::new(json!({ "notes": [] }));
    let chart = match load_chart(&Place::File(file.into()), &host().storage) {
        Ok(chart) => chart,
        Err(error) => return report.failing(in_file(file, error)),
    };
    report.say(" seconds  note  pitch  action");
    let mut notes = Vec::with_capacity(chart.notes.len());
    for note in &chart.notes {
        let (seconds, action) = (note.time as f64 / 1e6, note.action().map(Action::name));
        let name = NOTE_NAMES[usize::from(note.pitch % 12)];
        report.say(format!("{seconds:8.3}  {name:4}  {:5}  {}", note.pitch, action.unwrap_or("-")));
        notes.push(json!({ "seconds": seconds, "pitch": note.pitch, "action": action }));
    }
    report.json["notes"] = notes.into();
    report.warnings.extend(idle_notes(&chart).map(Problem::in_file));
    if chart.notes.is_empty() {
        report.warnings.push(Problem::in_file("the chart has no notes"));
    }
    report
}

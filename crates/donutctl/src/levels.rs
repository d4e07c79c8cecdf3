//! `donutctl levels check`

use donut_rules::Settings;
use donut_services::content::check::{Verdict, chart_faults, idle_notes, unfairness};
use donut_services::content::source::{Offline, Place};
use donut_services::content::{Content, read_rows};
use donut_services::problem::Problem;
use serde_json::json;

use crate::report::Report;

pub fn check(sheet: Option<&str>) -> Report {
    let place = sheet.map_or_else(Place::shipped_levels, Place::typed);
    let mut report = Report::new(json!({ "levels": [] }));
    let rows = match read_rows(&place, &Offline) {
        Ok(rows) => rows,
        Err(problem) => return report.failing(problem),
    };
    let settings = Settings::default();
    let mut verdicts = Vec::new();
    report.say("level  song                      winnable  novice  average  skilled");
    for row in rows {
        let content = match row.and_then(|row| Content::load(&row, &place, &Offline)) {
            Ok(content) => content,
            Err(problem) => {
                report.problems.push(problem);
                continue;
            }
        };
        report.problems.extend(unfairness(&content, settings));
        report.problems.extend(chart_faults(&content, settings));
        report.warnings.extend(
            idle_notes(&content.chart).map(|notes| Problem::at(content.row.row, "chart", notes)),
        );
        let verdict = Verdict::of(&content, settings);
        report.say(format!(
            "{:5}  {:24.24}  {:8}  {:5.0}%  {:6.0}%  {:6.0}%",
            verdict.level,
            verdict.song,
            if verdict.winnable { "yes" } else { "NO" },
            verdict.win_rate_novice * 100.0,
            verdict.win_rate * 100.0,
            verdict.win_rate_skilled * 100.0,
        ));
        verdicts.push(verdict);
    }
    report.json["levels"] = json!(verdicts);
    report
}

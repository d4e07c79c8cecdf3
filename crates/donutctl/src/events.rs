//! `donutctl report`

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use donut_content::problem::Problem;
use donut_liveops::analytics::funnel::Tally;
use serde_json::json;

use crate::report::{Report, in_file};

const LONGEST_LINE: u64 = 64 << 10;

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

pub fn summarise(file: &Path) -> Result<Report, Problem> {
    let mut reader = BufReader::new(File::open(file).map_err(|error| in_file(file, error))?);
    let (mut tally, mut line, mut unreadable) = (Tally::default(), Vec::new(), Vec::new());
    for number in 1.. {
        line.clear();
        match reader
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .map_err(|error| in_file(file, error))? as u64
        {
            0 => break,
            LONGEST_LINE => {
                return Err(in_file(
                    file,
                    format!("line {number} is over the limit of 64 KB for an event"),
                ));
            }
            _ => match serde_json::from_str(&donut_content::sheet::text_of(&line)) {
                Ok(entry) => tally.add(entry),
                Err(_) => unreadable.extend((!line.trim_ascii().is_empty()).then_some(number)),
            },
        }
    }
    if tally.groups.is_empty() {
        return Err(in_file(
            file,
            "it holds no events; give an events.jsonl, with one JSON event a line",
        ));
    }
    let mut report = Report::new(json!({ "groups": tally.groups }));
    let skipped = unreadable.first().map(|first| {
        format!("lines that are not events: {}, the first being line {first}", unreadable.len())
    });
    report.warnings.extend(skipped.map(Problem::in_file));
    for (group, figures) in &tally.groups {
        let (continues, ads) = (
            ratio(figures.continues_taken, figures.continues_offered),
            ratio(figures.ads, figures.runs),
        );
        (
            report.json["groups"][group]["continue_rate"],
            report.json["groups"][group]["ads_per_run"],
        ) = (continues.into(), ads.into());
        let continues = continues.map_or("no continue offered".to_owned(), |rate| {
            format!("{:.0}% of {} continues taken", rate * 100.0, figures.continues_offered)
        });
        report.say(format!(
            "{group}: {} runs, {:.2} ads a run, {continues}",
            figures.runs,
            ads.unwrap_or(0.0)
        ));
        report.say("  mode         level  started  cleared  failed");
        for (mode, level, counts) in figures.funnel.iter().flat_map(|(mode, levels)| {
            levels.iter().map(move |(level, counts)| (mode, level, counts))
        }) {
            report.say(format!(
                "  {mode:12} {level:5}  {:7}  {:7}  {:6}",
                counts.started, counts.cleared, counts.failed
            ));
        }
    }
    Ok(report)
}

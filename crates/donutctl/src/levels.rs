//! `donutctl levels check`

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use donut_content::check::{Findings, Verdict};
use donut_rules::Settings;

use donut_content::Content;
use donut_content::library::{Loader, read_rows};
use donut_content::listen::Analysis;
use donut_content::problem::Problem;
use donut_content::source::Place;
use serde_json::json;

use crate::report::Report;

type Checked = Result<(Verdict, Findings), Problem>;

pub fn check(sheet: Option<&str>) -> Report {
    let place = sheet.map_or_else(Place::shipped_levels, Place::typed);
    let downloads = crate::fetched(&place);
    let mut report = Report::new(json!({ "levels": [] }));
    let rows = match read_rows(&place, &downloads) {
        Ok(rows) => rows,
        Err(problem) => return report.failing(problem),
    };
    let mut by_song = HashMap::<_, Vec<_>>::new();
    let mut loader = Loader::new(place);
    for row in rows {
        match row.and_then(|row| loader.load(&row, &downloads)) {
            Ok(content) => by_song.entry(content.row.audio.clone()).or_default().push(content),
            Err(problem) => report.problems.push(problem),
        }
    }
    let (groups, mut verdicts) = (by_song.into_values().collect::<Vec<_>>(), Vec::new());
    for checked in on_every_core(&groups, |rows| check_rows(rows)) {
        match checked {
            Ok((verdict, findings)) => {
                verdicts.push(verdict);
                report.problems.extend(findings.problems);
                report.warnings.extend(findings.warnings);
            }
            Err(problem) => report.problems.push(problem),
        }
    }
    verdicts.sort_by_key(|verdict| verdict.level);
    report.problems.sort_by_key(|problem| problem.row);
    report.warnings.sort_by_key(|problem| problem.row);
    report.say("level  song                      winnable  novice  average  skilled");
    for verdict in &verdicts {
        let [novice, average, skilled] =
            [verdict.win_rate_novice, verdict.win_rate, verdict.win_rate_skilled]
                .map(|rate| rate * 100.0);
        let winnable = if verdict.winnable { "yes" } else { "NO" };
        report.say(format!(
            "{:5}  {:24.24}  {winnable:8}  {novice:5.0}%  {average:6.0}%  {skilled:6.0}%",
            verdict.level, verdict.song
        ));
    }
    report.json["levels"] = json!(verdicts);
    report
}

/// Rows that share a song, which is decoded once for all of them.
fn check_rows(rows: &[Content]) -> Vec<Checked> {
    let (settings, mut analysis) = (Settings::default(), None);
    let check = |content: &Content| {
        let row = &content.row;
        let analysis = analysis.get_or_insert_with(|| Analysis::of(&content.song)).as_ref();
        let analysis = analysis
            .map_err(|error| Problem::at(row.row, "audio", format!("{}: {error}", row.audio)))?;
        Ok((Verdict::of(content, settings), Findings::of(content, analysis, settings)))
    };
    rows.iter().map(check).collect()
}

fn on_every_core<T: Sync>(jobs: &[T], work: impl Fn(&T) -> Vec<Checked> + Sync) -> Vec<Checked> {
    let next = AtomicUsize::new(0);
    let worker = || {
        std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)))
            .flat_map(&work)
            .collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..std::thread::available_parallelism().map_or(1, usize::from))
            .map(|_| scope.spawn(worker))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("checking does not panic"))
            .collect()
    })
}

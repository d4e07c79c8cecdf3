//! Whether a level is fair, and how hard it is.

use donut_rules::Settings;
use donut_rules::bot::Skill;
use donut_rules::difficulty::{most_candies, winning_taps, wins};
use donut_rules::units::apart;
use serde::Serialize;

use super::Content;
use crate::problem::Problem;

/// Enough to know a win rate to about three points either way.
pub const ATTEMPTS: u32 = 1_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    pub level: u32,
    pub song: String,
    /// Taps were found that the rules accept.
    pub winnable: bool,
    /// No sequence of legal throws leaves the player without a gap.
    pub always_a_gap: bool,
    /// The average bot's.
    pub win_rate: f64,
    pub win_rate_novice: f64,
    pub win_rate_skilled: f64,
}

impl Verdict {
    pub fn of(content: &Content, settings: Settings) -> Self {
        let rate = |skill| {
            f64::from(wins(&content.level, settings, skill, ATTEMPTS)) / f64::from(ATTEMPTS)
        };
        Self {
            level: content.row.number,
            song: content.row.song.clone(),
            winnable: winning_taps(&content.level, settings).is_some(),
            always_a_gap: content.row.candies <= most_candies(&content.level, &settings),
            win_rate: rate(Skill::Average),
            win_rate_novice: rate(Skill::Novice),
            win_rate_skilled: rate(Skill::Skilled),
        }
    }
}

/// Why the game would refuse this level, if it would.
pub fn unfairness(content: &Content, settings: Settings) -> Option<Problem> {
    let (row, most) = (&content.row, most_candies(&content.level, &settings));
    let message = if winning_taps(&content.level, settings).is_none() {
        format!("level {} cannot be won", row.number)
    } else if row.candies > most {
        format!(
            "level {} can leave the player without a gap: it has room for {most} candies at most",
            row.number
        )
    } else {
        return None;
    };
    Some(Problem::at(row.row, "candies", message))
}

/// Mistakes in a level that still plays.
pub fn chart_faults(content: &Content, settings: Settings) -> Vec<Problem> {
    let (row, notes) = (&content.row, &content.chart.notes);
    let mut faults = Vec::new();
    if notes.iter().all(|note| note.action().is_none()) {
        faults.push(Problem::at(
            row.row,
            "chart",
            "the chart has no usable notes: use C, D, E, F and G",
        ));
    }
    if let Some(last) = notes.last().filter(|note| note.time >= content.song.length()) {
        let (chart, song) = (last.time as f64 / 1e6, content.song.length() as f64 / 1e6);
        let message = format!(
            "the chart is longer than its song: it has a note at {chart:.2} s, and the song ends at {song:.2} s"
        );
        faults.push(Problem::at(row.row, "chart", message));
    }
    let overlap = |(place, &a): (usize, &i64)| {
        row.stuck[..place].iter().any(|&b| apart(a, b) < settings.hit_width)
    };
    if row.stuck.iter().enumerate().any(overlap) {
        faults.push(Problem::at(
            row.row,
            "stuck_angles",
            "two stuck candies are in the same place",
        ));
    }
    faults
}

/// A note that does nothing is usually a slip of the hand, but harms nothing.
pub fn idle_notes(chart: &donut_rules::chart::Chart) -> Option<String> {
    let mut idle = chart.notes.iter().filter(|note| note.action().is_none());
    let first = idle.next()?.time as f64 / 1e6;
    Some(format!(
        "notes with no action: {}, the first at {first:.2} s; only C, D, E, F and G do anything",
        1 + idle.count()
    ))
}

//! Whether a level is fair, and how hard it is.

use donut_rules::Settings;
use donut_rules::bot::Skill;
use donut_rules::chart::Chart;
use donut_rules::difficulty::{most_candies, winning_taps, wins};
use donut_rules::units::apart;
use serde::Serialize;

use crate::library::{Content, load_chart};
use crate::listen::Analysis;
use crate::problem::Problem;
use crate::source::{Place, SONG, ShippedOnly};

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
fn chart_faults(content: &Content, settings: Settings) -> Vec<Problem> {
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

/// A revised file under a shipped name plays here, but a sheet on the web gets the shipped one.
fn hidden_revisions(Content { row, song, chart, .. }: &Content) -> impl Iterator<Item = Problem> {
    let shipped = |name| Place::shipped_levels().beside(name, &ShippedOnly);
    let is_new_song = song.file().is_some_and(|_| {
        let old = shipped(&row.audio).and_then(|place| place.open(SONG, &ShippedOnly)?.read(SONG));
        old.is_ok_and(|old| song.blob.read(SONG).is_ok_and(|new| *new != *old))
    });
    let old_chart = shipped(&row.chart).and_then(|place| load_chart(&place, &ShippedOnly));
    let is_new_chart = old_chart.is_ok_and(|old| old != **chart);
    let message = "this file has a shipped file's name, so players would get that one: rename it";
    [("audio", is_new_song), ("chart", is_new_chart)]
        .into_iter()
        .filter(|&(_, is_new)| is_new)
        .map(move |(column, _)| Problem::at(row.row, column, message))
}

/// A note that does nothing is usually a slip of the hand, but harms nothing.
pub fn idle_notes(chart: &Chart) -> Option<String> {
    let mut idle = chart.notes.iter().filter(|note| note.action().is_none());
    let first = idle.next()?.time as f64 / 1e6;
    Some(format!(
        "notes with no action: {}, the first at {first:.2} s; only C, D, E, F and G do anything",
        1 + idle.count()
    ))
}

/// Everything that can be said of one loaded row.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    /// Worth a look, but the level plays as meant.
    pub warnings: Vec<Problem>,
}

impl Findings {
    pub fn of(content: &Content, analysis: &Analysis, settings: Settings) -> Self {
        let (row, mut found) = (content.row.row, Self::default());
        found.problems.extend(unfairness(content, settings));
        found.problems.extend(chart_faults(content, settings));
        found.problems.extend(hidden_revisions(content));
        let mut times: Vec<_> = content
            .chart
            .notes
            .iter()
            .filter(|note| note.action().is_some())
            .map(|note| note.time)
            .collect();
        times.dedup();
        if let Some(late) = analysis.lateness(&times) {
            let (way, cure) = if late > 0 { ("late", "earlier") } else { ("early", "later") };
            let message = format!(
                "the chart is about {} ms {way} against the song: move its notes {cure}",
                late.abs() / 1_000
            );
            found.problems.push(Problem::at(row, "chart", message));
        }
        found.problems.extend(sound_faults(analysis).map(|fault| Problem::at(row, "audio", fault)));
        found
            .warnings
            .extend(idle_notes(&content.chart).map(|notes| Problem::at(row, "chart", notes)));
        found
            .warnings
            .extend(content.song.untagged_mp3.then(|| Problem::at(row, "audio", NO_LAME_TAG)));
        found
    }
}

pub const NO_LAME_TAG: &str = "the MP3 has no LAME tag, so it plays about 25 ms late and loops with a gap: export it with LAME, or as Ogg or WAV";

pub fn sound_faults(analysis: &Analysis) -> impl Iterator<Item = String> {
    let clipping = analysis.clipping.map(|(count, first)| {
        format!(
            "the song clips {count} times, first at {:.2} s: export it quieter",
            first as f64 / 1e6
        )
    });
    let seam = analysis.loud_seam.then(|| {
        "the loop seam is loud: the song's end does not meet its start, so it clicks".to_owned()
    });
    clipping.into_iter().chain(seam)
}

//! One row of a level sheet.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use donut_rules::track::Track;
use donut_rules::units::{DEGREE_PER_SECOND, Speed, TURN};
use donut_rules::{Angle, DEGREE, Level};

use crate::bosses::BOSSES;
use crate::problem::{Problem, near_miss, quoted};
use crate::sheet::{Row, Sheet, parse_switch, parse_text, plain_name, write_row};

pub const COLUMNS: [&str; 12] = [
    "level",
    "song",
    "audio",
    "chart",
    "candies",
    "speed_low",
    "speed_medium",
    "speed_high",
    "stuck_angles",
    "fruit_angles",
    "fruit_spin",
    "boss",
];
const REQUIRED_COLUMNS: usize = 8;
pub const CANDIES: RangeInclusive<u32> = 1..=40;
/// Degrees a second.
pub const SPEEDS: RangeInclusive<u32> = 20..=720;
pub const MAX_ANGLES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRow {
    /// Where it stands in the sheet.
    pub row: usize,
    pub number: u32,
    pub song: String,
    pub audio: String,
    pub chart: String,
    pub candies: u32,
    pub speeds: [Speed; 3],
    pub stuck: Vec<Angle>,
    pub fruits: Vec<Angle>,
    pub fruit_spin: bool,
    pub boss: Option<&'static str>,
}

/// Rows in level order, then the ones with a mistake.
pub fn parse(bytes: &[u8]) -> Result<Vec<Result<LevelRow, Problem>>, Problem> {
    let (required, optional) = COLUMNS.split_at(REQUIRED_COLUMNS);
    let sheet = Sheet::read(bytes, required, optional)?;
    let mut numbers = HashSet::new();
    let mut rows: Vec<_> = sheet
        .rows()
        .map(|row| match LevelRow::read(row)? {
            level if numbers.insert(level.number) => Ok(level),
            level => Err(row.problem("level", format!("level {} appears twice", level.number))),
        })
        .collect();
    if rows.is_empty() {
        return Err(Problem::in_file("the sheet has no levels"));
    }
    rows.sort_by_key(|row| row.as_ref().map_or(u32::MAX, |row| row.number));
    Ok(rows)
}

impl LevelRow {
    fn read(row: Row) -> Result<Self, Problem> {
        row.check_width()?;
        let text = |column| match parse_text(row.cell(column)) {
            Ok(text) if text.is_empty() => Err(row.problem(column, "this cell is empty")),
            text => text.map_err(|error| row.problem(column, error)),
        };
        let within = |column, range: RangeInclusive<u32>| {
            let cell = text(column)?;
            let number = row
                .number_in(cell.trim_end_matches("°/s"))
                .map_err(|error| row.problem(column, error))?;
            let (low, high) = range.into_inner();
            if (f64::from(low)..=f64::from(high)).contains(&number) {
                Ok(number)
            } else {
                Err(row.problem(column, format!("{number} is not between {low} and {high}")))
            }
        };
        let whole = |column, range| match within(column, range)? {
            number if number.fract() == 0.0 => Ok(number as u32),
            number => Err(row.problem(column, format!("{number} is not a whole number"))),
        };
        let speed =
            |column| Ok((within(column, SPEEDS)? * DEGREE_PER_SECOND as f64).round() as Speed);
        let angles =
            |column| read_angles(row, row.cell(column)).map_err(|error| row.problem(column, error));
        let number = whole("level", 0..=1_000_000)?;
        Ok(Self {
            row: row.number,
            number,
            song: text("song")?,
            audio: text("audio")?,
            chart: text("chart")?,
            candies: whole("candies", CANDIES)?,
            speeds: [speed("speed_low")?, speed("speed_medium")?, speed("speed_high")?],
            stuck: angles("stuck_angles")?,
            fruits: angles("fruit_angles")?,
            fruit_spin: match row.cell("fruit_spin") {
                "" => false,
                cell => parse_switch(cell).map_err(|error| row.problem("fruit_spin", error))?,
            },
            boss: read_boss(row.cell("boss"), number)
                .map_err(|error| row.problem("boss", error))?,
        })
    }

    pub fn level(&self, track: Track) -> Level {
        Level {
            track,
            candies: self.candies,
            stuck: self.stuck.clone(),
            fruits: self.fruits.clone(),
            fruit_spin: self.fruit_spin,
        }
    }

    /// The row as a line of a sheet; with tabs, it pastes into a spreadsheet's cells.
    pub fn to_line(&self, separator: u8) -> String {
        let speed = |tier: usize| (self.speeds[tier] as f64 / DEGREE_PER_SECOND as f64).to_string();
        let angles = |angles: &[Angle]| {
            angles
                .iter()
                .map(|&angle| (angle as f64 / DEGREE as f64).to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let cells = [
            self.number.to_string(),
            self.song.clone(),
            self.audio.clone(),
            self.chart.clone(),
            self.candies.to_string(),
            speed(0),
            speed(1),
            speed(2),
            angles(&self.stuck),
            angles(&self.fruits),
            if self.fruit_spin { "yes" } else { "no" }.to_owned(),
            self.boss.unwrap_or_default().to_owned(),
        ];
        write_row(&cells, separator)
    }
}

fn read_angles(row: Row, cell: &str) -> Result<Vec<Angle>, String> {
    let words = cell
        .split(|c: char| c.is_whitespace() || c == ';')
        .map(|word| word.trim_end_matches([',', '°']));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MAX_ANGLES + 1).collect();
    if words.len() > MAX_ANGLES {
        return Err(format!("over the limit of {MAX_ANGLES} angles"));
    }
    let angle = |word: &str| {
        // One decimal is a fraction of a degree; `0,90` could as well be two angles.
        if word.split_once(',').is_some_and(|(_, rest)| rest.len() > 1) {
            return Err(format!(
                "{} could be one angle or several: separate angles with spaces",
                quoted(word)
            ));
        }
        match row.number_in(word)? {
            degrees if degrees.abs() <= 360.0 => {
                Ok(((degrees * DEGREE as f64).round() as Angle).rem_euclid(TURN))
            }
            degrees => Err(format!("{degrees} is not between -360 and 360")),
        }
    };
    words.into_iter().map(angle).collect()
}

/// A boss's name, or a plain yes, which takes the bosses in turn.
fn read_boss(cell: &str, level: u32) -> Result<Option<&'static str>, String> {
    let name = plain_name(cell);
    match (BOSSES.into_iter().find(|&boss| boss == name), parse_switch(cell)) {
        (Some(boss), _) => Ok(Some(boss)),
        (None, Ok(yes)) => {
            Ok(yes.then(|| BOSSES[level.saturating_sub(1) as usize / 5 % BOSSES.len()]))
        }
        _ if name.is_empty() => Ok(None),
        _ => Err(match near_miss(&name, BOSSES) {
            Some(meant) => format!("{} is not a boss; did you mean {meant}?", quoted(cell)),
            None => format!("{} is not yes, no or one of {}", quoted(cell), BOSSES.join(", ")),
        }),
    }
}

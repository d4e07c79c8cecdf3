//! Works out one install's values from a config's rows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::document::key_for;
use super::value::parse_version;
use super::{Config, OFF_SWITCHES};
use donut_content::Library;
use donut_content::check::unfairness;
use donut_content::problem::{Problem, quoted};
use donut_content::sheet::{Row, Sheet, plain_name};

pub const PLATFORMS: [&str; 4] = ["android", "ios", "web", "desktop"];
/// The columns that narrow who a row is for.
const AUDIENCE: [&str; 3] = ["platform", "min_version", "percent"];

/// Who is asking.
#[derive(Clone, Debug, PartialEq)]
pub struct Install {
    pub id: String,
    pub platform: &'static str,
    pub version: semver::Version,
}

impl Install {
    /// This build, on this platform.
    pub fn here(id: &str) -> Self {
        let system = if cfg!(target_family = "wasm") { "web" } else { std::env::consts::OS };
        let platform = PLATFORMS.into_iter().find(|name| *name == system).unwrap_or("desktop");
        Self {
            id: id.to_owned(),
            platform,
            version: parse_version(env!("CARGO_PKG_VERSION")).expect("Cargo checks it"),
        }
    }

    /// From 0 up to 100; fixed for an install and a name, and unrelated between names.
    fn bucket(&self, name: &str) -> f64 {
        let digest = Sha256::digest(format!("{name}/{}", self.id));
        f64::from(u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]])) / 2_f64.powi(32)
            * 100.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub value: String,
    /// The row that it came from; none if it is the last good value, kept.
    pub row: Option<usize>,
}

/// What an install gets. A key that is absent has its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Resolved {
    pub values: BTreeMap<String, Setting>,
    /// Each experiment that it is in, with its group: `a`, `b`… or `control`.
    pub experiments: BTreeMap<String, String>,
    pub problems: Vec<Problem>,
}

/// Whether a row's platform and version fit, and its percent.
fn audience(row: Row, install: &Install) -> Result<(bool, Option<f64>), Problem> {
    row.check_width()?;
    let cell = row.cell("platform").to_lowercase();
    let platforms: Vec<_> = cell
        .split([' ', ',', ';', '/'])
        .filter(|name| !matches!(*name, "" | "all" | "any" | "*"))
        .collect();
    if let Some(unknown) = platforms.iter().find(|name| !PLATFORMS.contains(name)) {
        return Err(row.problem(
            "platform",
            format!("{} is not android, ios, web or desktop", quoted(unknown)),
        ));
    }
    let new_enough = match row.cell("min_version") {
        "" => true,
        cell => {
            install.version
                >= parse_version(cell).map_err(|error| row.problem("min_version", error))?
        }
    };
    let percent = match row.cell("percent").trim_end_matches('%') {
        "" if row.cell("experiment").is_empty() => None,
        "" => return Err(row.problem("percent", "a row in an experiment needs a percent")),
        cell => Some(row.number_in(cell).map_err(|error| row.problem("percent", error))?),
    };
    if let Some(percent) = percent.filter(|percent| !(0.0..=100.0).contains(percent)) {
        return Err(row.problem("percent", format!("{percent} is not between 0 and 100")));
    }
    Ok((new_enough && (platforms.is_empty() || platforms.contains(&install.platform)), percent))
}

impl Resolved {
    /// A row with a mistake leaves its key as it was in `last_good`.
    pub fn new(sheet: &Sheet, install: &Install, last_good: &Self) -> Self {
        let mut resolved = Self::default();
        let (mut decided, mut doubtful) = (BTreeSet::new(), BTreeSet::new());
        // For each key in each experiment: the percent taken so far, and by how many rows.
        let mut stacks = HashMap::<_, (f64, u8)>::new();
        let mut for_everyone = HashMap::new();
        for row in sheet.rows() {
            let name = plain_name(row.cell("key"));
            if name.starts_with('#') || name.is_empty() && row.cell("value").is_empty() {
                continue;
            }
            let meant = key_for(&name);
            let Some(key) = meant.filter(|key| *key == name) else {
                let hint = meant.map_or(String::new(), |key| format!("; did you mean {key}?"));
                resolved.problems.push(
                    row.problem("key", format!("{} is not a key{hint}", quoted(row.cell("key")))),
                );
                doubtful.extend(meant);
                continue;
            };
            let experiment =
                Some(plain_name(row.cell("experiment"))).filter(|name| !name.is_empty());
            let matches = audience(row, install).and_then(|(fits, percent)| {
                let Some(percent) = percent.filter(|_| fits) else { return Ok(fits) };
                let Some(experiment) = experiment else { return Ok(install.bucket(key) < percent) };
                let (taken, rows) = stacks.entry((key, experiment.clone())).or_default();
                let (slice, group) = (*taken..*taken + percent, char::from(b'a' + *rows));
                (*taken, *rows) = (slice.end, (*rows + 1).min(25));
                if slice.end > 100.000_001 {
                    return Err(row.problem(
                        "percent",
                        format!("the rows of {experiment} add up to over 100"),
                    ));
                }
                let inside = slice.contains(&install.bucket(&experiment));
                if !decided.contains(key) {
                    let assigned = resolved
                        .experiments
                        .entry(experiment)
                        .or_insert_with(|| "control".to_owned());
                    if inside && assigned == "control" {
                        *assigned = group.to_string();
                    }
                }
                Ok(inside)
            });
            let applies = *matches.as_ref().unwrap_or(&true);
            let value = matches.and_then(|_| checked_value(row, key));
            resolved.problems.extend(value.as_ref().err().cloned());
            if let Some(above) = for_everyone.get(key).filter(|_| value.is_ok()) {
                let message = format!(
                    "this row is never used, as row {above} sets {key} for everyone: edit that row, or move this one above it"
                );
                resolved.problems.push(row.problem("key", message));
            } else if value.is_ok() && AUDIENCE.iter().all(|column| row.cell(column).is_empty()) {
                for_everyone.insert(key, row.number);
            }
            if applies && decided.insert(key) {
                match value {
                    Ok(value) => drop(
                        resolved
                            .values
                            .insert(key.to_owned(), Setting { value, row: Some(row.number) }),
                    ),
                    Err(_) => resolved.keep(key, last_good),
                }
            }
        }
        doubtful.difference(&decided).for_each(|key| resolved.keep(key, last_good));

        resolved
    }

    pub fn keep(&mut self, key: &str, last_good: &Self) {
        self.values.remove(key);
        self.values.extend(
            last_good
                .values
                .get(key)
                .map(|old| (key.to_owned(), Setting { value: old.value.clone(), row: None })),
        );
    }

    fn switch_off(&mut self, key: &str) {
        self.values.insert(key.to_owned(), Setting { value: "no".to_owned(), row: None });
    }

    /// For when it is not known what the product owner last asked for.
    pub fn all_switched_off() -> Self {
        let mut resolved = Self::default();
        OFF_SWITCHES.into_iter().for_each(|key| resolved.switch_off(key));
        resolved
    }

    /// Turns off whichever of [`OFF_SWITCHES`] is off in `other`.
    pub fn switch_off_as(&mut self, other: &Self) {
        let (own, other) = (self.config(), other.config());
        OFF_SWITCHES
            .into_iter()
            .filter(|key| other.is_off(key) && !own.is_off(key))
            .for_each(|key| self.switch_off(key));
    }

    pub fn config(&self) -> Config {
        let mut config = Config::default();
        for (key, setting) in &self.values {
            // A stored value that this version no longer allows falls back to the default.
            config.set(key, &setting.value, false).ok();
        }
        config
    }

    /// Takes back any combination of values that would spoil `library` or leave nothing to play.
    pub fn refuse_unplayable(&mut self, library: &Library, last_good: &Self) {
        let config = self.config();
        if !config.endless_enabled && !config.challenge_enabled {
            self.problems
                .push(Problem::in_file("endless.enabled and challenge.enabled cannot both be off"));
            ["endless.enabled", "challenge.enabled"]
                .into_iter()
                .for_each(|key| self.keep(key, last_good));
        }
        if let Some(problem) = first_unfairness(library, &config) {
            self.problems.push(Problem::in_file(format!(
                "the spin and throw values are refused: {}",
                problem.message
            )));
            let rules = super::KEYS
                .iter()
                .map(|key| key.name)
                .filter(|key| key.starts_with("spin.") || key.starts_with("throw."));
            rules.for_each(|key| self.keep(key, last_good));
        }
    }
}

fn first_unfairness(library: &Library, config: &Config) -> Option<Problem> {
    library.contents().iter().find_map(|content| unfairness(content, config.settings()))
}

/// The row's value, spelled the one way that [`Config::set`] always reads back.
fn checked_value(row: Row, key: &str) -> Result<String, Problem> {
    let kind = super::KEYS.iter().find(|known| known.name == key).map(|known| known.kind);
    if matches!(kind, Some(super::value::Kind::Number(..))) && row.is_split_number("value") {
        return Err(row.problem(
            "value",
            format!(
                "{key}: a decimal comma seems to have split this number; write it with a point"
            ),
        ));
    }
    let value = kind
        .ok_or_else(String::new)
        .and_then(|kind| kind.parse(row.cell("value"), row.decimal_comma()));
    value
        .map(|value| value.to_string())
        .map_err(|error| row.problem("value", format!("{key}: {error}")))
}

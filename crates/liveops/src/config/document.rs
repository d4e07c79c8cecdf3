//! Reads a config file, CSV or JSON, into a sheet of rows.

use serde_json::Value;

use super::KEYS;
use donut_content::problem::{Problem, near_miss};
use donut_content::sheet::{MAX_ROWS, Sheet, plain_name, text_of};
use donut_host::storage::Limit;

pub const LIMIT: Limit = Limit { bytes: 256 << 10, name: "256 KB for a config" };
pub const COLUMNS: [&str; 6] = ["key", "value", "platform", "min_version", "percent", "experiment"];

/// The key that `name` is, or failing that the one it nearly is.
pub fn key_for(name: &str) -> Option<&'static str> {
    near_miss(&plain_name(name), KEYS.iter().map(|key| key.name))
}

pub const EMPTY: &str =
    "the config is empty: it sets none of the game's keys, so it changes nothing";

/// JSON shows where it ends, and CSV does not.
pub fn is_json(bytes: &[u8]) -> bool {
    text_of(bytes).trim_start().starts_with(['{', '['])
}

/// Fails for anything that is not a config, so that it can change nothing.
pub fn parse(bytes: &[u8]) -> Result<Sheet, Problem> {
    let text = text_of(bytes);
    let sheet = if is_json(bytes) {
        let json = serde_json::from_str(&text).map_err(|error| {
            Problem::in_file(format!("the JSON is damaged or cut short: {error}"))
        })?;
        let rows = json_rows(&json)?;
        if rows.is_empty() {
            return Err(Problem::in_file(EMPTY));
        }
        Sheet::from_rows(&COLUMNS, rows)
    } else {
        Sheet::read(bytes, &COLUMNS[..2], &COLUMNS[2..])?
    };
    if sheet.rows().next().is_some() && sheet.rows().all(|row| key_for(row.cell("key")).is_none()) {
        return Err(Problem::in_file("this is not a config: it has none of the game's keys"));
    }
    Ok(sheet)
}

pub fn cell_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

fn json_rows(json: &Value) -> Result<Vec<Vec<String>>, Problem> {
    let mut rows = Vec::new();
    match json {
        Value::Array(items) => {
            for (number, item) in (1..).zip(items) {
                let fields = item
                    .as_object()
                    .ok_or_else(|| Problem::at(number, "key", "each row must be an object"))?;
                let mut row = vec![String::new(); COLUMNS.len()];
                for (name, value) in fields.iter().map(|(name, value)| (plain_name(name), value)) {
                    match (
                        COLUMNS.iter().position(|column| *column == name),
                        near_miss(&name, COLUMNS),
                    ) {
                        (Some(place), _) => row[place] = cell_of(value),
                        (None, Some(meant)) => {
                            return Err(Problem::at(
                                number,
                                &name,
                                format!("unknown field; did you mean {meant}?"),
                            ));
                        }
                        (None, None) => {}
                    }
                }
                rows.push(row);
            }
        }
        object => flatten("", object, &mut rows),
    }
    if rows.len() > MAX_ROWS {
        Err(Problem::in_file("the config is over the limit of 2,000 rows"))
    } else {
        Ok(rows)
    }
}

/// `{"ads": {"enabled": false}}` means `ads.enabled`.
fn flatten(key: &str, value: &Value, rows: &mut Vec<Vec<String>>) {
    match value.as_object().filter(|_| key.matches('.').count() == 0 && key.len() < 64) {
        Some(fields) => {
            for (name, value) in fields {
                flatten(format!("{key}.{name}").trim_start_matches('.'), value, rows);
            }
        }
        None => rows.push(vec![key.to_owned(), cell_of(value)]),
    }
}

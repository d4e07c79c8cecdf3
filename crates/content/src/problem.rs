//! A mistake in a file, and where it is.

use std::fmt;

pub use donut_host::text::quoted;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// As a spreadsheet numbers it.
    pub row: Option<usize>,
    pub column: Option<String>,
    pub message: String,
}

impl Problem {
    pub fn in_file(message: impl ToString) -> Self {
        Self { row: None, column: None, message: message.to_string() }
    }

    pub fn at(row: usize, column: &str, message: impl ToString) -> Self {
        Self { row: Some(row), column: Some(column.to_owned()), message: message.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.row, &self.column) {
            (Some(row), Some(column)) => write!(out, "row {row}, column {column}: ")?,
            (Some(row), None) => write!(out, "row {row}: ")?,
            (None, Some(column)) => write!(out, "{column}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// The name in `known` that `typo` most likely meant, if one is close.
pub fn near_miss<'a>(typo: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (typo.len() / 4).clamp(1, 3);
    let close_in_length =
        known.into_iter().filter(|name| name.len().abs_diff(typo.len()) <= tolerance);
    let (distance, name) =
        close_in_length.map(|name| (strsim::osa_distance(typo, name), name)).min()?;
    (distance <= tolerance).then_some(name)
}

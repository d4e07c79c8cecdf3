//! The types of config values, and reading one from a cell.

use std::fmt;

use serde::{Deserialize, Serialize};

use donut_content::problem::quoted;
use donut_content::sheet::{parse_number, parse_switch, parse_text};

const LONGEST_TEXT: usize = 140;
/// What the game can draw beyond ASCII.
pub const FONT_EXTRAS: &str =
    " àáâãäæçèéêëíîïñòóôõöœùúûüÿÀÁÂÃÄÆÇÈÉÊËÍÎÏÑÒÓÔÕÖŒÙÚÛÜß¡¿×…·’“”–°±«»ªº";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    Whole(u32),
    Number(f64),
    Text(String),
}

/// A type, with the range that it allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Switch,
    Whole(u32, u32),
    Number(f64, f64),
    Text,
    Version,
    Link,
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub about: &'static str,
}

/// Takes `2`, `1.2` and `v1.2.0` alike.
pub fn parse_version(text: &str) -> Result<semver::Version, String> {
    let digits = text.trim().trim_start_matches(['v', 'V']).replace(',', ".");
    let padding = ".0".repeat(2_usize.saturating_sub(digits.matches('.').count()));
    semver::Version::parse(&(digits + &padding))
        .map_err(|_| format!("{} is not a version such as 1.2.0", quoted(text)))
}

impl Kind {
    pub fn parse(self, cell: &str, decimal_comma: bool) -> Result<Value, String> {
        let within = |low: f64, high: f64| match parse_number(cell, decimal_comma)? {
            number if (low..=high).contains(&number) => Ok(number),
            number => Err(format!("{number} is not between {low} and {high}")),
        };
        match self {
            Self::Text | Self::Version | Self::Link if cell.is_empty() => {
                Ok(Value::Text(String::new()))
            }
            _ if cell.is_empty() => {
                Err("this cell is empty; remove the row to get the default".to_owned())
            }
            Self::Switch => parse_switch(cell).map(Value::Switch),
            Self::Number(low, high) => within(low, high).map(Value::Number),
            Self::Whole(low, high) => match within(low.into(), high.into())? {
                number if number.fract() == 0.0 => Ok(Value::Whole(number as u32)),
                number => Err(format!("{number} is not a whole number")),
            },
            Self::Text if cell.chars().count() > LONGEST_TEXT => {
                Err(format!("over the limit of {LONGEST_TEXT} letters"))
            }
            Self::Text => match parse_text(cell)?.replace(char::is_whitespace, " ") {
                text if text.chars().all(|letter| letter.is_ascii_graphic() || FONT_EXTRAS.contains(letter)) => Ok(Value::Text(text)),
                _ => Err("the game's font has no emoji, and only the letters of western European languages".to_owned()),
            },
            Self::Version => parse_version(cell).map(|version| Value::Text(version.to_string())),
            Self::Link => donut_host::links::secure_url(cell).map(|url| Value::Text(url.into())),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch => write!(out, "yes or no"),
            Self::Whole(low, high) => write!(out, "whole number, {low} to {high}"),
            Self::Number(low, high) => write!(out, "number, {low} to {high}"),
            Self::Text => write!(out, "text, up to {LONGEST_TEXT} letters"),
            Self::Version => write!(out, "version, such as 1.2.0"),
            Self::Link => write!(out, "https link"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(on) => out.pad(if *on { "yes" } else { "no" }),
            Self::Whole(number) => number.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

/// A Rust type that a key's value is kept in.
pub(super) trait Field: Sized {
    fn from_value(value: Value) -> Option<Self>;
    fn to_value(&self) -> Value;
}

macro_rules! fields {
    ($($type:ty => $variant:ident),*) => {$(
        impl Field for $type {
            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner) } else { None }
            }

            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned())
            }
        }
    )*};
}

fields!(bool => Switch, u32 => Whole, f64 => Number, String => Text);

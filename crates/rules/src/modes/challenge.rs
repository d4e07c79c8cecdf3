//! Challenge: a fixed run of the harder levels, which can be won.

use std::ops::Range;

use super::Rules;
use crate::series::{Series, Then};
use crate::settings::Settings;

/// The content levels that Challenge uses. It stops at the sheet's end, and takes the last levels
/// of a sheet that ends before its first.
pub fn challenge_range(settings: &Settings, level_count: usize) -> Range<usize> {
    let count = (settings.challenge_levels as usize).clamp(1, level_count);
    let first = match (settings.challenge_first_level as usize).saturating_sub(1) {
        first if first < level_count => first,
        _ => level_count - count,
    };
    first..level_count.min(first + count)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Challenge;

impl Rules for Challenge {
    fn series(&self, _: u64, usual: Series) -> Series {
        let order = challenge_range(&usual.settings, usual.levels.len()).collect();
        Series { order, then: Then::Finish, ..usual }
    }
}

//! Practice: one level over and over, with no losing and no score.

use super::Rules;
use crate::series::{Series, Then};
use crate::units::MILLI;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Practice;

impl Rules for Practice {
    fn series(&self, _: u64, usual: Series) -> Series {
        Series { then: Then::Stay, clash_recovery: Some(300 * MILLI), is_scored: false, ..usual }
    }
}

//! Endless: every level in turn, faster each time round, until a clash.

use super::Rules;
use crate::series::Series;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Endless;

impl Rules for Endless {
    fn series(&self, _: u64, usual: Series) -> Series {
        Series { speeds_up: true, ..usual }
    }
}

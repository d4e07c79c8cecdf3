//! The daily run: Endless in an order, and with angles, that follow from the seed.

use super::Rules;
use crate::random::{Random, Stream};
use crate::series::Series;

/// How many places a level can move, so that the run still starts gently.
const SHUFFLE: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Daily;

impl Rules for Daily {
    fn series(&self, seed: u64, usual: Series) -> Series {
        let mut random = Random::new(seed, Stream::LevelOrder);
        let mut order: Vec<_> =
            (0..usual.levels.len()).map(|index| (index + random.below(SHUFFLE), index)).collect();
        order.sort_unstable();
        let order = order.into_iter().map(|(_, index)| index).collect();
        Series { order, speeds_up: true, deal: Some(seed), ..usual }
    }
}

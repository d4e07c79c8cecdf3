//! What one donut is made of.

use std::sync::Arc;

use crate::fingerprint::Fingerprint;
use crate::track::Track;
use crate::units::Angle;

/// The content levels in order; never empty.
pub type Levels = Arc<[Arc<Level>]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub track: Track,
    /// Candies to throw; at least one.
    pub candies: u32,
    /// Candies that are in the donut from the start, each in `0..TURN`.
    pub stuck: Vec<Angle>,
    pub fruits: Vec<Angle>,
    pub fruit_spin: bool,
}

/// Names a set of levels in replays and share codes.
pub fn fingerprint(levels: &[Arc<Level>]) -> u32 {
    let add = |print, level: &Arc<Level>| {
        let Level { track, candies, stuck, fruits, fruit_spin } = &**level;
        track
            .add_to(print)
            .u32(*candies)
            .numbers(stuck)
            .numbers(fruits)
            .bytes([u8::from(*fruit_spin)])
    };
    Fingerprint::default().list(levels, add).0
}

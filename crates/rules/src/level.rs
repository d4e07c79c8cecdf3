//! What one donut is made of.

use std::sync::Arc;

use crate::track::Track;
use crate::units::Angle;

/// The content levels in order; never empty.
pub type Levels = Arc<[Arc<Level>]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    pub track: Track,
    /// Candies to throw; at least one.
    pub candies: u32,
    /// Candies that are in the donut from the start, each in `0..TURN`.
    pub stuck: Vec<Angle>,
    pub fruits: Vec<Angle>,
    pub fruit_spin: bool,
}

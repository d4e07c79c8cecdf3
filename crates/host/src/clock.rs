//! Time.

pub use donut_rules::{MILLI, Micros, SECOND};

use crate::tasks::Pending;

pub trait Clock: Send + Sync {
    /// Since launch. It never goes back.
    fn monotonic(&self) -> Micros;
    /// The player can set this to anything.
    fn unix_seconds(&self) -> i64;
    /// Seconds east of Greenwich where the player is, at that moment.
    fn utc_offset(&self, unix_seconds: i64) -> i64;
    fn sleep(&self, time: Micros) -> Pending<()>;
}

//! Hit The Donut as plain Rust: no engine, I/O, clock, thread or floating point.
//!
//! Time is passed in, so a [`Run`] is a function of its [`Plan`], [`Settings`] and taps.

pub mod bot;
pub mod chart;
pub mod difficulty;
pub mod level;
pub mod mode;
pub mod random;
pub mod replay;
pub mod round;
pub mod run;
pub mod settings;
pub mod spin;
pub mod tempo;
pub mod track;
pub mod units;

pub use level::Level;
pub use mode::{Mode, Plan};
pub use run::{Event, Run};
pub use settings::Settings;
pub use units::{Angle, DEGREE, MILLI, Micros, SECOND};

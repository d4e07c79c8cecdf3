//! Hit The Donut as plain Rust: no engine, I/O, clock, thread or floating point.
//!
//! Time is passed in, so a [`Game`] is a function of its [`Plan`], [`Settings`] and inputs.

pub mod bot;
pub mod chart;
pub mod difficulty;
pub mod event;
pub mod fingerprint;
pub mod game;
pub mod level;
pub mod modes;
pub mod play;
pub mod random;
pub mod round;
pub mod run;
pub mod series;
pub mod settings;
pub mod spin;
pub mod tempo;
pub mod thrower;
pub mod track;
pub mod units;

pub use event::{Ending, Event, Happening, Input};
pub use game::{Game, Replay};
pub use level::{Level, Levels};
pub use modes::{Mode, ModeKind, Plan};
pub use play::Outcome;
pub use run::Run;
pub use settings::Settings;
pub use units::{Angle, DEGREE, MILLI, Micros, SECOND, Seat};

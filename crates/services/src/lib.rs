//! Everything round the rules that needs no engine: content, saves, progress and config.

pub mod config;
pub mod content;
pub mod files;
pub mod net;
pub mod problem;
pub mod progress;
pub mod protocol;
pub mod replay_file;
pub mod save;
pub mod sheet;

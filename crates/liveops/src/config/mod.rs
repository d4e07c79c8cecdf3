//! Remote config: the keys, and how a sheet of rows becomes one install's values.

pub mod crashes;
pub mod document;
pub mod fetcher;
mod keys;
pub mod levels;
pub mod remote;
pub mod resolve;
pub mod source;
pub mod value;

pub use keys::{Config, KEYS, OFF_SWITCHES};

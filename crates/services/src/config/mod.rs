//! Remote config: the keys, and how a sheet of rows becomes one install's values.

mod keys;
pub mod value;

pub use keys::{Config, KEYS};

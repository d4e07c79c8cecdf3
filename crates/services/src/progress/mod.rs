//! What play earns and what it buys. Each file adds its own methods to [`Save`](crate::save::Save).

pub mod calibration;
pub mod catalogue;
pub mod daily;
pub mod records;
pub mod shop;
pub mod trophies;

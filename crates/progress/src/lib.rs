//! What play earns and what it buys, and keeping that safe. It knows no engine and no config.

pub mod calibration;
pub mod catalogue;
pub mod daily;
pub mod economy;
pub mod ghosts;
pub mod ledger;
pub mod merge;
pub mod records;
pub mod save;
pub mod shop;
pub mod store;
pub mod transfer;
pub mod trophies;
pub mod wallet;
pub mod writer;

pub use economy::Economy;
pub use save::Save;
pub use wallet::{Receipt, Wallet};

//! What the product owner steers and the player consents to: config, ads and analytics.
//! Each policy is a state machine; only its driver touches the host.

pub mod ad_report;
pub mod ads;
pub mod analytics;
pub mod config;
pub mod device;

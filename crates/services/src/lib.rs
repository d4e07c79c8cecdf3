//! Everything round the rules that needs no engine: content, saves, progress, config, ads
//! and analytics.

pub mod ad_report;
pub mod ads;
pub mod analytics;
pub mod config;
pub mod content;
pub mod device;
pub mod files;
pub mod net;
pub mod problem;
pub mod progress;
pub mod protocol;
pub mod replay_file;
pub mod save;
pub mod share_code;
pub mod sheet;

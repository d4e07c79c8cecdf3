//! Hit The Donut's app. Each module here uses only those listed after it in
//! `docs/architecture.md`, and a test holds it to that.

pub mod launch;
pub mod look;
pub mod modes;
pub mod nav;
pub mod options;
pub mod platform;
pub mod player;
pub mod screens;
pub mod session;
pub mod stage;
pub mod tools;

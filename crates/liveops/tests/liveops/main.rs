//! The crate, through its public interface.

mod ads;
mod analytics;
mod config;
mod downloads;
mod fetching;
mod histories;
mod server;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

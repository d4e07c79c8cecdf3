//! The services, through their public interface.

mod ads;
mod analytics;
mod balance;
mod config;
mod fetching;
mod levels;
mod progress;
mod protocol;
mod save_faults;
mod saves;
mod server;
mod share_codes;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

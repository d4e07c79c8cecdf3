//! The crate, through its public interface.

mod ledger;
mod progress;
mod save_faults;
mod saves;
mod transfer;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

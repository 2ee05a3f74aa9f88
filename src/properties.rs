//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run, so that a red CI can be reproduced.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x5707_a3a7), failure_persistence: None, ..Config::default() }
}

use donut_rules::random::{Random, Stream};
use proptest::prelude::*;

use super::*;

const POOL: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

#[test]
fn an_empty_pool_gives_nothing() {
    assert_eq!(Random::new(0, Stream::Picks).pick_fresh(&[], &mut Vec::new(), 3), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_pick_repeats_within_n_even_across_launches(seed: u64, size in 1..=8_usize, avoid in 0..6_usize) {
        let (pool, mut history) = (&POOL[..size], vec!["gone".to_owned()]);
        // Only the history survives a launch; the worst case reuses the seed.
        let picks: Vec<_> = (0..200)
            .map(|pick| Random::new(seed ^ (pick / 2), Stream::Picks).pick_fresh(pool, &mut history, avoid).unwrap())
            .collect();
        for window in picks.windows(avoid.min(size - 1) + 1) {
            prop_assert!(!window[1..].contains(&window[0]), "{window:?}");
        }
        prop_assert!(pool.iter().all(|item| picks.contains(item)));
        prop_assert!(history.len() <= avoid.max(1));
    }
}

//! Seeded randomness and the no-repeat picker.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Each use has its own stream, so that more crumbs never change a level.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    LevelOrder = 0,
    Angles = 1,
    Bot = 2,
    Picks = 3,
    Decoration = 4,
}

#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream as u64);
        Self(rng)
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Close to normal with mean 0: twelve uniforms sum to a variance of one.
    pub fn normal(&mut self, sigma: i64) -> i64 {
        let halves = |word: u32| i64::from(word >> 16) + i64::from(word & 0xFFFF);
        let sum: i64 = (0..6).map(|_| halves(self.0.next_u32())).sum();
        (sum - 6 * 0xFFFF) * sigma / 0x1_0000
    }

    /// Picks from `pool`, whose items differ, avoiding the last `avoid` entries of `history`,
    /// and records the pick there. A pool too small for that avoids as many as it can.
    pub fn pick_fresh<'a>(
        &mut self,
        pool: &[&'a str],
        history: &mut Vec<String>,
        avoid: usize,
    ) -> Option<&'a str> {
        let avoided = avoid.min(pool.len().checked_sub(1)?);
        let recent = &history[history.len().saturating_sub(avoided)..];
        let mut fresh = pool.iter().filter(|item| !recent.iter().any(|pick| pick == *item));
        let pick = *fresh.nth(self.below(fresh.clone().count()))?;
        history.push(pick.to_owned());
        history.drain(..history.len().saturating_sub(avoid.max(1)));
        Some(pick)
    }
}

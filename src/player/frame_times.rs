//! The latest frame times.

use std::collections::VecDeque;

use donut_rules::Micros;

const FRAMES_KEPT: usize = 8_192;

pub struct FrameTimes(VecDeque<Micros>);

impl Default for FrameTimes {
    fn default() -> Self {
        Self(VecDeque::with_capacity(FRAMES_KEPT))
    }
}

impl FrameTimes {
    pub fn add(&mut self, frame: Micros) {
        if self.0.len() == FRAMES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(frame);
    }

    /// Returns how many there were.
    pub fn clear(&mut self) -> usize {
        self.0.drain(..).len()
    }

    /// In milliseconds.
    pub fn percentiles<const N: usize>(&self, percents: [usize; N]) -> [f32; N] {
        let mut sorted: Vec<_> = self.0.iter().copied().collect();
        sorted.sort_unstable();
        percents.map(|percent| {
            sorted
                .get(sorted.len().saturating_sub(1) * percent / 100)
                .map_or(0.0, |&frame| frame as f32 / 1e3)
        })
    }
}

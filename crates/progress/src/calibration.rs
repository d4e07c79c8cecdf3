//! Works out the audio delay from taps made along with a click.

use std::ops::RangeInclusive;

use donut_rules::{MILLI, Micros};

pub const DELAY_MS: RangeInclusive<i32> = -200..=800;
/// Longer than the range of delays, so that a tap belongs to one click only.
pub const CLICK_PERIOD: Micros = 1_200 * MILLI;
pub const TAPS_NEEDED: usize = 8;
/// A tap further than this from the middle one is sloppy,
const TOLERANCE: Micros = 60 * MILLI;
/// and more sloppy taps than this spoil the sample.
const MOST_SLOPPY: usize = 2;

/// The delay in milliseconds, from tap times counted from any click; none if they disagree.
pub fn delay_from(taps: &[Micros]) -> Option<i32> {
    let earliest = Micros::from(*DELAY_MS.start()) * MILLI - 100 * MILLI;
    let mut offsets: Vec<_> =
        taps.iter().map(|tap| (tap - earliest).rem_euclid(CLICK_PERIOD) + earliest).collect();
    offsets.sort_unstable();
    let median = *offsets.get(offsets.len() / 2)?;
    offsets.retain(|offset| (offset - median).abs() <= TOLERANCE);
    if taps.len() < TAPS_NEEDED || taps.len() - offsets.len() > MOST_SLOPPY {
        return None;
    }
    let mean = offsets.iter().sum::<Micros>() / offsets.len() as Micros / MILLI;
    Some((mean as i32).clamp(*DELAY_MS.start(), *DELAY_MS.end()))
}

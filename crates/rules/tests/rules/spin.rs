use proptest::prelude::*;

use super::*;

#[test]
fn notes_set_the_speed_after_a_ramp() {
    let track = track(&[(0, SLOW), (1_000, FAST), (2_000, REVERSE)]);
    let speeds = [-500, 500, 1_125, 1_250, 2_125, 3_000, 8_500, 10_500]
        .map(|ms| track.spin.at(ms * MILLI).speed / 1_000);
    assert_eq!(speeds, [50, 50, 125, 200, 0, -200, -50, 200]);
    assert_eq!(track.spin.at(1_250 * MILLI).angle, 81_250_000);
}

#[test]
fn notes_on_one_tick_all_count() {
    let track = track(&[(1_000, FAST), (1_000, REVERSE), (1_000, HOP)]);
    assert_eq!(track.spin.at(2 * SECOND).speed, -200_000);
    let hops = [500, 1_200, 8_500].map(|ms| track.since_hop(ms * MILLI));
    assert_eq!(hops, [None, Some(200 * MILLI), Some(7_500 * MILLI)]);
}

#[test]
fn a_song_a_sample_too_long_gains_no_beat() {
    let chart = Chart { notes: Vec::new(), tempo: TempoMap::steady(500 * MILLI) };
    let track = Track::new(&chart, 8 * SECOND + 20, [1, 2, 3]);
    assert_eq!(track.beat(8 * SECOND + 20).number, 16);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_angle_never_jumps_even_at_a_loop(notes in notes(), pass in 0..500_i64, offset in -2..2_i64, within in 0..8 * SECOND) {
        let spin = track(&notes).spin;
        for time in [pass * 8 * SECOND + offset, pass * 8 * SECOND + within] {
            let step = spin.at(time + 1).angle - spin.at(time).angle;
            prop_assert!(step.abs() < 400, "{step} millionths of a degree in 1 µs");
        }
    }
}

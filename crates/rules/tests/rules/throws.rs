use donut_rules::units::apart;
use donut_rules::{Ending, Replay};
use proptest::prelude::*;

use super::*;

fn names(events: &[(i64, Event)]) -> String {
    let name = |event: &Event| match event {
        Event::Thrown => "thrown",
        Event::Stuck { perfect: true, .. } => "perfect",
        Event::Stuck { .. } => "stuck",
        Event::FruitHit { .. } => "fruit",
        Event::Clashed { .. } => "clash",
        Event::Cleared { .. } => "clear",
        _ => "other",
    };
    events.iter().map(|(ms, event)| format!("{}@{ms}", name(event))).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(level: Arc<Level>, taps: &[i64], events: &str, score: u32) {
    let mut run = start(ModeKind::Endless, level);
    assert_eq!(names(&play(&mut run, taps)), events);
    assert_eq!(run.score(), score);
}

// At 100°/s, a tap at 210 ms lands at 150°.
#[test]
fn a_near_miss_sticks_and_anything_nearer_clashes() {
    check(level(&[], 3, &[141], &[]), &[210], "thrown@210 stuck@300", 1);
    check(level(&[], 3, &[142], &[]), &[210, 900], "thrown@210 clash@300", 0);
    check(level(&[], 3, &[158], &[150]), &[210], "thrown@210 clash@300", 0);
}

#[test]
fn fruits_hit_together_each_score() {
    check(
        level(&[], 3, &[], &[140, 160, 170]),
        &[210],
        "thrown@210 stuck@300 fruit@300 fruit@300",
        5,
    );
}

#[test]
fn a_tap_in_flight_fires_once_the_lane_is_clear() {
    check(
        level(&[], 3, &[], &[]),
        &[110, 130, 150],
        "thrown@110 stuck@200 thrown@290 stuck@380",
        2,
    );
}

#[test]
fn a_tap_just_after_landing_waits_for_a_slow_donut() {
    let slow = level(&[(0, SLOW)], 3, &[], &[]);
    check(slow, &[110, 210], "thrown@110 stuck@200 thrown@380 stuck@470", 2);
}

#[test]
fn the_previous_candy_is_a_danger_when_it_comes_round_again() {
    check(level(&[], 3, &[], &[]), &[210, 3_810], "thrown@210 stuck@300 thrown@3810 clash@3900", 1);
}

#[test]
fn perfects_in_a_row_multiply_up_to_the_cap_and_a_miss_resets() {
    let mut run = start(ModeKind::Endless, level(&[], 9, &[], &[]));
    let events = play(&mut run, &[80, 420, 1_000, 1_500, 2_000, 2_581, 3_000]);
    let points = events.iter().filter_map(|(_, event)| match event {
        Event::Stuck { points, .. } => Some(*points),
        _ => None,
    });
    assert_eq!(points.collect::<Vec<_>>(), [2, 3, 4, 5, 5, 1, 2]);
}

#[test]
fn one_beat_gives_one_perfect() {
    check(level(&[], 3, &[], &[]), &[480, 520], "thrown@480 perfect@570 thrown@660 stuck@750", 3);
}

#[test]
fn the_next_donut_comes_on_a_beat_within_a_second_and_takes_no_old_tap() {
    let mut run = start(ModeKind::Endless, level(&[], 1, &[], &[]));
    assert_eq!(names(&play(&mut run, &[210, 250, 700])), "thrown@210 stuck@300 clear@300");
    assert_eq!((run.stage(), run.round().start), (1, SECOND));
    assert!(run.round().stuck.is_empty());
}

#[test]
fn a_revived_run_keeps_its_score_and_its_donut() {
    let mut run = start(ModeKind::Endless, level(&[], 3, &[100], &[]));
    play(&mut run, &[210, 710]);
    let donut = run.round().clone();
    run.revive(SECOND);
    assert_eq!((run.ended(), run.score(), run.round()), (None, 1, &donut));
    assert_eq!(names(&play(&mut run, &[1_210])), "thrown@1210 stuck@1300");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_double_tap_never_clashes_with_itself(notes in notes(), first in 0..9_000_i64, gap in 0..90_i64) {
        let mut run = start(ModeKind::Endless, level(&notes, 5, &[], &[]));
        play(&mut run, &[first, first + gap]);
        prop_assert_eq!((run.ended(), run.round().stuck.len()), (None, 2));
    }

    #[test]
    fn frame_rate_and_stalls_change_nothing(
        notes in notes(),
        mut taps in proptest::collection::vec(0..10 * SECOND, 1..30),
    ) {
        taps.sort_unstable();
        let fresh = || start(ModeKind::Endless, level(&notes, 4, &[0], &[90, 200]));
        let at_frames = |frame: &dyn Fn(i64) -> i64| {
            let (mut run, mut waiting, mut now) = (fresh(), taps.iter().peekable(), 0);
            for number in 0.. {
                now += frame(number);
                while let Some(&tap) = waiting.next_if(|&&tap| tap <= now) {
                    run.tap(tap);
                }
                run.advance(now.min(14 * SECOND));
                if now >= 14 * SECOND {
                    break;
                }
            }
            run
        };
        let reference = at_frames(&|_| 14 * SECOND);
        for hertz in [30, 60, 90, 120, 144] {
            prop_assert_eq!(&at_frames(&|_| SECOND / hertz), &reference);
            let stalling = |number| if number % 40 == 7 { 500 * MILLI } else { SECOND / hertz };
            prop_assert_eq!(&at_frames(&stalling), &reference);
        }
        let (plan, inputs) = (Plan::new(ModeKind::Endless, 0, 0), reference.inputs().to_vec());
        let replay = Replay { plan, settings: settings(), inputs, end: 14 * SECOND };
        let replayed = replay.play([level(&notes, 4, &[0], &[90, 200])].into());
        prop_assert_eq!(
            (replayed.points(), replayed.round(), replayed.ended()),
            (reference.score(), reference.round(), reference.ended())
        );
    }

    #[test]
    fn every_candy_either_sticks_or_bounces(notes in notes(), mut taps in proptest::collection::vec(0..9_000_i64, 1..40)) {
        taps.sort_unstable();
        let mut run = start(ModeKind::Endless, level(&notes, 50, &[0], &[]));
        let events = names(&play(&mut run, &taps));
        let count = |name| events.matches(name).count();
        prop_assert_eq!(count("thrown"), count("stuck") + count("perfect") + count("clash"));
        prop_assert_eq!(count("clash") == 1, matches!(run.ended(), Some((_, Ending::Clashed))));
        let stuck = &run.round().stuck;
        prop_assert_eq!(stuck.len(), 1 + count("stuck") + count("perfect"));
        prop_assert!(stuck.windows(2).all(|pair| apart(pair[0].angle, pair[1].angle) >= 9 * DEGREE));
    }
}

use donut_rules::bot::{Bot, REACTION, Skill};
use donut_rules::difficulty::{most_candies, winning_taps, wins};
use donut_rules::random::{Random, Stream};
use proptest::prelude::*;

use super::*;

#[test]
fn timing_error_has_the_stated_spread() {
    let mut random = Random::new(3, Stream::Bot);
    let variance = (0..20_000).map(|_| random.normal(45_000).pow(2)).sum::<i64>() / 20_000;
    assert!((44_000..46_000).contains(&variance.isqrt()));
}

#[test]
fn better_bots_win_more() {
    let level = level(&[(0, FAST)], 10, &[0, 120, 240], &[]);
    let won = [Skill::Novice, Skill::Average, Skill::Skilled, Skill::Perfect]
        .map(|skill| wins(&level, settings(), skill, 200));
    assert!(won.is_sorted_by(|a, b| a < b) && won[3] == 200, "{won:?}");
}

#[test]
fn a_bot_cannot_foresee_a_change_within_its_reaction_time() {
    let tap = |notes: &[_]| {
        let run =
            start(ModeKind::Endless, level(notes, 3, &[0, 30, 60, 90, 120, 150, 180, 210], &[]));
        Bot::new(Skill::Skilled, 5).next_tap(run.round(), run.thrower(), 0)
    };
    let steady = tap(&[]).unwrap();
    assert_eq!(tap(&[((steady - REACTION) / MILLI + 100, REVERSE)]), Some(steady));
    assert_ne!(tap(&[(0, REVERSE)]), Some(steady));
}

#[test]
fn a_full_donut_cannot_be_won() {
    let full: Vec<_> = (0..24).map(|place| place * 15).collect();
    let level = level(&[], 1, &full, &[]);
    assert_eq!(most_candies(&level, &settings()), 0);
    assert_eq!(winning_taps(&level, settings()), None);
}

#[test]
fn the_candy_limit_is_tight() {
    let limit = |stuck: &[i64]| most_candies(&level(&[], 1, stuck, &[]), &settings());
    assert_eq!([limit(&[]), limit(&[0]), limit(&[0, 100]), limit(&[0, 17, 34])], [21, 20, 19, 18]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_level_within_the_candy_limit_is_won(stuck in proptest::collection::vec(0..360_i64, 0..6)) {
        let limit = most_candies(&level(&[], 1, &stuck, &[]), &settings());
        let taps = winning_taps(&level(&[], limit - 1, &stuck, &[]), settings());
        prop_assert_eq!(taps.map(|taps| taps.len() as u32), Some(limit - 1));
    }
}

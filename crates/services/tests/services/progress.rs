use donut_rules::{MILLI, Mode};
use donut_services::config::Config;
use donut_services::progress::calibration::{CLICK_PERIOD, delay_from};
use donut_services::progress::catalogue::{CANDIES, Unlock};
use donut_services::progress::trophies::{Stat, TROPHIES};
use donut_services::save::{Record, Save};
use proptest::prelude::*;

#[test]
fn the_default_config_is_the_default_rules() {
    assert_eq!(Config::default().settings(), donut_rules::Settings::default());
}

#[test]
fn a_candy_is_bought_once_and_only_with_enough_fruit() {
    let (mut save, config) = (Save { fruit: 100, ..Save::default() }, Config::default());
    assert_eq!(save.owned_candies().count(), 5);
    let costs = ["mallows", "mallows", "choc_stick", "fork", "star_wand"]
        .map(|candy| save.buy(candy, &config));
    assert_eq!(costs, [Some(60), None, None, None, None]);
    assert_eq!((save.fruit, save.equipped.as_deref()), (40, Some("mallows")));
}

#[test]
fn every_prize_has_a_trophy_and_a_trophy_is_awarded_once() {
    for (candy, unlock) in CANDIES {
        assert!(
            !matches!(unlock, Unlock::Trophy(id) if TROPHIES.iter().all(|trophy| trophy.id != id)),
            "{candy}"
        );
    }
    let mut save = Save::default();
    save.count(Stat::Bosses, 10);
    let awarded: Vec<_> =
        std::iter::from_fn(|| save.award_trophy()).map(|trophy| trophy.id).collect();
    assert_eq!(awarded, ["bosses_1", "bosses_10"]);
}

#[test]
fn a_table_keeps_its_modes_best_ten() {
    let mut save = Save::default();
    let mut enter = |score| save.enter_record(Mode::Endless, Record { score, level: 1, day: 0 });
    assert!((1..=12).all(|score| enter(score * 10) == Some(0)));
    assert_eq!([0, 30, 120].map(&mut enter), [None, None, Some(1)]);
    assert_eq!(
        (save.table(Mode::Endless).len(), save.best(Mode::Endless), save.best(Mode::Daily)),
        (10, 120, 0)
    );
}

#[test]
fn the_gift_grows_with_the_streak_and_a_missed_day_resets_it() {
    let mut save = Save::default();
    let gifts = [10, 10, 11, 12, 5, 12, 13, 15]
        .map(|day| save.claim_gift(day, &Config::default()).unwrap_or(0));
    assert_eq!(gifts, [10, 0, 15, 20, 0, 0, 25, 10]);
}

#[test]
fn calibration_takes_steady_taps_and_rejects_sloppy_ones() {
    let delay = |errors: &[i64]| {
        delay_from(
            &(0..)
                .zip(errors)
                .map(|(click, error)| click * CLICK_PERIOD + error * MILLI)
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(delay(&[640, 660, 650, 645, 655, 650, 100, 650]), Some(650));
    assert_eq!(delay(&[-150; 8]), Some(-150));
    assert_eq!(delay(&[850; 8]), Some(800));
    assert_eq!(delay(&[0, 300, 90, 500, 20, 700, 200, 10]), None);
    assert_eq!(delay(&[50; 7]), None);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn however_the_clock_is_set_no_day_is_paid_twice(days in proptest::collection::vec(0..20_i64, 1..60)) {
        let mut save = Save::default();
        let paid: Vec<_> = days.into_iter().filter(|&day| save.claim_gift(day, &Config::default()).is_some()).collect();
        prop_assert!(paid.is_sorted_by(|earlier, later| earlier < later));
    }
}

use donut_content::Library;
use donut_content::share_code::encode;
use donut_progress::calibration::{CLICK_PERIOD, delay_from};
use donut_progress::catalogue::{CANDIES, Unlock};
use donut_progress::save::{Record, Save};
use donut_progress::trophies::{Stat, TROPHIES};
use donut_progress::{Economy, Receipt, Wallet};
use donut_rules::Settings;
use donut_rules::{MILLI, ModeKind};
use proptest::prelude::*;

#[test]
fn a_candy_is_bought_once_and_only_with_enough_fruit() {
    let (mut save, config) = (Save::default(), Economy::default());
    save.wallet = Wallet::holding(100);
    assert_eq!(save.wallet.owned_candies().count(), 5);
    let costs = ["mallows", "mallows", "choc_stick", "fork", "star_wand"]
        .map(|candy| save.buy(candy, &config));
    assert_eq!(costs, [Some(60), None, None, None, None]);
    assert_eq!((save.wallet.fruit(), save.equipped.as_deref()), (40, Some("mallows")));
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
    let mut enter =
        |score| save.enter_record(ModeKind::Endless, Record { score, level: 1, day: 0, run: None });
    assert!((1..=12).all(|score| enter(score * 10) == Some(0)));
    assert_eq!([0, 30, 120].map(&mut enter), [None, None, Some(1)]);
    assert_eq!(
        (
            save.table(ModeKind::Endless).len(),
            save.best(ModeKind::Endless),
            save.best(ModeKind::Daily)
        ),
        (10, 120, 0)
    );
}

#[test]
fn the_gift_grows_with_the_streak_and_a_missed_day_resets_it() {
    let mut save = Save::default();
    let gifts = [10, 10, 11, 12, 10, 12, 13, 15]
        .map(|day| save.claim_gift(day, &Economy::default()).unwrap_or(0));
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
        let mut paid: Vec<_> = days.into_iter().filter(|&day| save.claim_gift(day, &Economy::default()).is_some()).collect();
        paid.sort_unstable();
        prop_assert!(paid.is_sorted_by(|earlier, later| earlier < later));
    }
}

#[test]
fn a_best_ghost_outlasts_worse_runs_and_a_change_of_rules() {
    let (usual, levels, mut save) =
        (Settings::default(), Library::shipped().levels(), donut_progress::save::Save::default());
    let (best, faster) =
        (encode([0, 600_000], usual, &levels), Settings { speed_per_mille: 1_200, ..usual });
    save.keep_ghost(best.clone(), usual, &levels);
    for settings in [usual, faster] {
        save.keep_ghost(encode([0], settings, &levels), settings, &levels);
    }
    assert_eq!((save.ghost(usual, &levels), save.ghosts.len()), (Some(best.as_str()), 2));
}

#[test]
fn a_gift_taken_with_the_clock_a_year_ahead_costs_only_that_day() {
    let mut save = Save::default();
    let gifts = [10, 376, 11, 12, 376].map(|day| save.claim_gift(day, &Economy::default()));
    assert_eq!(gifts, [Some(10), Some(10), Some(15), Some(20), None]);
}

#[test]
fn a_receipt_pays_or_charges_once() {
    let (mut wallet, gift, fee) =
        (Wallet::default(), Receipt::Gift { day: 1 }, Receipt::Continue { run: 1, number: 0 });
    assert_eq!(
        [wallet.spend(fee, 4), wallet.earn(gift, 10), wallet.earn(gift, 10)],
        [false, true, false]
    );
    assert_eq!([wallet.spend(fee, 4), wallet.spend(fee, 4)], [true, false]);
    (0..500).for_each(|step| _ = wallet.earn(Receipt::Play { run: 1, step }, 1));
    assert!(wallet.has(gift) && wallet.receipts().len() < 40, "play pushes out only its own");
    assert_eq!(wallet.fruit(), 506);
}

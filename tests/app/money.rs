//! Continue, ads, consent and what config does to them.

use donut_progress::trophies::Stat;
use hit_the_donut::screens::test_ad::TestAd;

use super::*;

pub async fn answer(pilot: &Pilot, button: &'static str) -> Step {
    for button in ["settings", "data-sharing", button, "back"] {
        pilot.press(button).await?;
    }
    Ok(())
}

#[test]
fn fruit_continues_once_and_the_run_has_one_record() {
    fly(async |pilot| {
        pilot.get::<Profile>().edit().wallet = Wallet::holding(100);
        start_endless(pilot).await?;
        pilot.clear_levels(1).await?;
        pilot.clash().await?;
        pilot.reach(CONTINUE).await?;
        pilot.frame().await;
        assert!(
            pilot.find("no-thanks").is_some() && pilot.find("retry").is_some(),
            "real buttons from the first frame"
        );
        assert_eq!(pilot.find("continue-ad"), None, "no ad is loaded before consent");
        let fruit = pilot.save().wallet.fruit();
        pilot.press("continue-fruit").await?;
        assert_eq!(pilot.save().wallet.fruit(), fruit - 25);
        pilot.clear_levels(1).await?;
        pilot.clash().await?;
        pilot.reach(CONSENT).await?;
        let score = pilot.session().game.points();
        assert!(matches!(pilot.save().table(ModeKind::Endless), [record] if record.score == score));
        Ok(())
    });
}

#[test]
fn a_continued_run_that_is_killed_is_offered_back_and_ranked_once() {
    fly(async |pilot| {
        pilot.get::<Profile>().edit().wallet = Wallet::holding(100);
        start_endless(pilot).await?;
        pilot.clear_levels(1).await?;
        pilot.clash().await?;
        pilot.press("continue-fruit").await?;
        pilot.relaunch().await?;
        assert_eq!(pilot.save().unfinished.map(|run| (run.stage, run.continues)), Some((1, 1)));
        pilot.press("no-thanks").await?;
        assert_eq!(pilot.save().table(ModeKind::Endless).len(), 1);
        Ok(())
    });
}

/// Hits a fruit on the first level, clashes there, pays to go on and is killed.
async fn continue_and_be_killed(pilot: &Pilot) -> Step<u32> {
    pilot.get::<Profile>().edit().wallet = Wallet::holding(100);
    start_endless(pilot).await?;
    hit_the_fruit(pilot).await?;
    pilot.clash().await?;
    let score = pilot.session().game.points();
    pilot.press("continue-fruit").await?;
    pilot.relaunch().await.map(|()| score)
}

async fn hit_the_fruit(pilot: &Pilot) -> Step {
    while pilot.session().ledger.fruit == 0 {
        pilot.throw_safely().await?;
    }
    Ok(())
}

#[test]
fn a_kill_after_a_continue_loses_no_score_and_pays_no_fruit_twice() {
    let rig = || Rig { full_length: true, config: "throw.fruit_width_degrees,25", ..default() };
    rig().fly(async |pilot| {
        let score = continue_and_be_killed(pilot).await?;
        pilot.press("no-thanks").await?;
        assert_eq!(
            (pilot.save().best(ModeKind::Endless), pilot.save().stat(Stat::Score)),
            (score, score)
        );
        Ok(())
    });
    rig().fly(async |pilot| {
        continue_and_be_killed(pilot).await?;
        let paid = pilot.save().wallet.fruit() - 75;
        pilot.press("resume").await?;
        pilot.clear_levels(1).await?;
        let hit = pilot.session().ledger.fruit;
        assert!(paid > 0 && hit > 0);
        assert_eq!(pilot.save().wallet.fruit(), 75 + paid.max(hit));
        Ok(())
    });
}

#[test]
fn a_tap_meant_for_retry_or_play_costs_nothing() {
    fly(async |pilot| {
        let find = async |id| {
            pilot.wait(2 * SECOND).await;
            pilot.find(id).unwrap()
        };
        let play = find("play").await;
        answer(pilot, "decline").await?;
        start_endless(pilot).await?;
        pilot.clash().await?;
        let ad_alone = find("continue-ad").await;
        pilot.get::<Profile>().edit().wallet = Wallet::holding(100);
        let fruit = find("continue-fruit").await;
        pilot.go_to_results().await?;
        let retry = find("retry").await;
        assert!(retry.intersect(ad_alone).is_empty() && retry.intersect(fruit).is_empty());
        pilot.press("retry").await?;
        pilot.clear_levels(1).await?;
        pilot.relaunch().await?;
        assert!(play.intersect(find("no-thanks").await).is_empty());
        Ok(())
    });
}

#[test]
fn in_a_wide_window_a_tap_meant_for_play_does_not_give_a_run_up() {
    Rig { options: Options { size: Some(uvec2(640, 360)), ..default() }, ..default() }.fly(
        async |pilot| {
            pilot.wait(SECOND).await;
            let play = pilot.find("play").unwrap();
            start_endless(pilot).await?;
            pilot.clear_levels(1).await?;
            pilot.relaunch().await?;
            pilot.wait(SECOND).await;
            assert!(play.intersect(pilot.find("no-thanks").unwrap()).is_empty());
            Ok(())
        },
    );
}

#[test]
fn steady_tapping_through_a_clash_buys_nothing() {
    for (gap, with_ad) in [(250, false), (500, false), (500, true), (1_000, false)] {
        Rig { config: "continue.countdown_seconds,10", ..default() }.fly(async move |pilot| {
            pilot.get::<Profile>().edit().wallet = Wallet::holding(100);
            if with_ad {
                answer(pilot, "decline").await?;
            }
            start_endless(pilot).await?;
            pilot.clash().await?;
            let fruit = pilot.save().wallet.fruit();
            let mut on_button = 0;
            for tap in 0..8_000 / gap {
                let button = pilot
                    .find("continue-ad")
                    .filter(|_| tap % 2 == 0)
                    .or(pilot.find("continue-fruit"));
                on_button += u32::from(button.is_some());
                pilot.tap(button.map_or(OPEN_SPACE, |button| button.center())).await;
                pilot.wait(gap * MILLI).await;
            }
            assert!(on_button > 3 && pilot.get::<TestAd>().showing.is_none());
            assert_eq!(pilot.save().wallet.fruit(), fruit, "a tap every {gap} ms");
            Ok(())
        });
    }
}

#[test]
fn taps_on_a_shop_picture_buy_nothing() {
    fly(async |pilot| {
        pilot.get::<Profile>().edit().wallet = Wallet::holding(999);
        pilot.press("shop").await?;
        for _ in 0..3 {
            pilot.press(Id("candy", 6)).await?;
        }
        assert_eq!(pilot.save().wallet.fruit(), 999);
        let buy = pilot.find("buy").unwrap().center();
        for _ in 0..3 {
            pilot.tap(buy).await;
        }
        assert_eq!(pilot.save().wallet.fruit(), 969);
        Ok(())
    });
}

#[test]
fn the_countdown_waits_for_an_ad_and_a_reward_too_late_is_paid_in_fruit_once() {
    fly(async |pilot| {
        answer(pilot, "decline").await?;
        start_endless(pilot).await?;
        pilot.clash().await?;
        pilot.press("continue-ad").await?;
        pilot.wait(30 * SECOND).await;
        pilot.press("ad-cancel").await?;
        pilot.wait(4 * SECOND).await;
        assert_eq!(pilot.screen(), CONTINUE);
        pilot.reach(RESULTS).await?;
        let fruit = pilot.save().wallet.fruit();
        for _ in 0..2 {
            pilot.shim_says(Event::AdRewarded { ticket: 1 }).await;
        }
        assert_eq!((pilot.screen(), pilot.save().wallet.fruit()), (RESULTS, fruit + 25));
        Ok(())
    });
}

#[test]
fn an_ad_doubles_the_gift() {
    fly(async |pilot| {
        answer(pilot, "decline").await?;
        for button in ["gift", "collect", "double-gift", "ad-fail", "double-gift", "ad-complete"] {
            pilot.press(button).await?;
        }
        pilot.frames(5).await;
        assert_eq!((pilot.save().wallet.fruit(), pilot.find("double-gift")), (20, None));
        Ok(())
    });
}

#[test]
fn an_interstitial_follows_no_thanks_but_never_retry() {
    Rig { config: "ads.interstitial_min_runs,1\nads.interstitial_min_seconds,30", ..default() }
        .fly(async |pilot| {
            pilot.get::<Profile>().edit().count(Stat::SecondsPlayed, 600);
            answer(pilot, "decline").await?;
            pilot.wait(30 * SECOND).await;
            start_endless(pilot).await?;
            for (button, shown) in [("retry", false), ("no-thanks", true)] {
                pilot.clash().await?;
                pilot.press(button).await?;
                pilot.frames(3).await;
                assert_eq!(pilot.get::<TestAd>().showing.is_some(), shown);
            }
            pilot.press("ad-complete").await?;
            pilot.press("retry").await
        });
}

#[test]
fn vendors_hear_nothing_until_an_accept_and_nothing_after_it_is_withdrawn() {
    let shim = Recorder::default();
    let sent = shim.0.clone();
    let to_vendors = move || {
        let kinds = sent
            .take()
            .into_iter()
            .map(|command| format!("{command:?}").split(' ').next().unwrap().to_owned());
        let mut kinds: Vec<_> =
            kinds.filter(|kind| kind != "Haptic" && kind != "KeepAwake").collect();
        kinds.dedup();
        kinds
    };
    Rig { shim, ..default() }.fly(async move |pilot| {
        answer(pilot, "decline").await?;
        assert_eq!(to_vendors(), [""; 0]);
        answer(pilot, "accept").await?;
        assert_eq!(to_vendors(), ["AskTracking", "AnalyticsStart", "Track"]);
        answer(pilot, "decline").await?;
        start_endless(pilot).await?;
        pilot.clear_levels(1).await?;
        assert_eq!(to_vendors(), ["AnalyticsStop"]);
        Ok(())
    });
}

#[test]
fn an_ad_is_not_an_opening_and_analytics_switch_off_in_the_middle_of_a_run() {
    let shim = Recorder::default();
    let sent = shim.0.clone();
    Rig { shim, ..default() }.fly(async move |pilot| {
        let count = |name: &str| {
            sent.take().iter().filter(|command| format!("{command:?}").contains(name)).count()
        };
        let leave_and_return = async || {
            pilot.set_suspended(true).await;
            pilot.set_suspended(false).await;
        };
        answer(pilot, "accept").await?;
        sent.take();
        leave_and_return().await;
        assert_eq!(count("app_opened"), 1);
        for button in ["gift", "collect", "double-gift"] {
            pilot.press(button).await?;
        }
        leave_and_return().await;
        assert_eq!(count("app_opened"), 0);
        pilot.press("ad-complete").await?;
        pilot.press("close").await?;
        start_endless(pilot).await?;
        pilot.write_config("analytics.enabled,no");
        pilot.get::<Live>().remote.refresh(0, true);
        pilot.until("analytics stop", || count("AnalyticsStop") == 1).await?;
        pilot.clear_levels(1).await?;
        assert_eq!(count("Track"), 0);
        Ok(())
    });
}

#[test]
fn config_sets_the_prices_and_the_number_of_continues() {
    let config = "shop.price_scale,2\ncontinue.per_run,2\ncontinue.fruit_cost,1";
    Rig { config, full_length: true, ..default() }.fly(async |pilot| {
        pilot.get::<Profile>().edit().wallet = Wallet::holding(70);
        for button in [Id("shop", 0), Id("candy", 6), Id("buy", 0), Id("back", 0)] {
            pilot.press(button).await?;
        }
        assert_eq!(pilot.save().wallet.fruit(), 10);
        start_endless(pilot).await?;
        for _ in 0..2 {
            pilot.clash().await?;
            pilot.press("continue-fruit").await?;
        }
        pilot.clash().await?;
        pilot.reach(CONSENT).await
    });
}

#[test]
fn config_hides_modes_and_asks_for_an_update_once() {
    let config = "endless.enabled,no\nrace.enabled,no\ngift.enabled,no\nparty.enabled,no\ntutorial.enabled,no\n\
                  update.min_version,99\nupdate.url,https://example.com/store";
    let shim = Recorder::default();
    Rig { config, shim: shim.clone(), ..default() }.fly(async |pilot| {
        pilot.press("update").await?;
        pilot.wait(SECOND).await;
        assert_eq!(
            (pilot.screen(), pilot.find("mode-race"), pilot.find("gift")),
            (MENU, None, None)
        );
        pilot.press("modes").await?;
        assert!(pilot.find("party").is_none() && pilot.find("daily").is_some());
        pilot.back().await;
        start_endless(pilot).await?;
        assert_eq!(pilot.find("skip"), None);
        assert_eq!(pilot.session().mode(), ModeKind::Challenge);
        Ok(())
    });
    assert_eq!(
        shim.0.borrow()[0],
        Command::OpenLink { url: "https://example.com/store".to_owned() }
    );
}

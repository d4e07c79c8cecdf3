use donut_content::replay_file::ReplayFile;
use donut_engine::gfx::Canvas;
use hit_the_donut::look::{Toasts, art};
use hit_the_donut::modes::challenge::{self, CONGRATULATION};

use super::*;

fn full_length() -> Rig {
    Rig { full_length: true, ..default() }
}

#[test]
fn challenge_is_played_to_the_congratulation_with_a_loss_and_a_relaunch() {
    full_length().fly(async |pilot| {
        pilot.press("mode-challenge").await?;
        pilot.press("play").await?;
        pilot.clear_levels(6).await?;
        pilot.clash().await?;
        pilot.go_to_results().await?;
        pilot.press("retry").await?;
        assert_eq!(pilot.session().game.stage(), 6, "by Retry");
        pilot.clash().await?;
        pilot.relaunch().await?;
        pilot.press("mode-challenge").await?;
        pilot.press(Id("level", 9)).await?;
        assert_eq!(pilot.screen(), challenge::LOBBY, "a level not yet reached is locked");
        pilot.press("play").await?;
        assert_eq!(pilot.session().content(6).row.number, 22);
        assert_eq!(pilot.session().game.stage(), 6, "by a relaunch");
        pilot.clear_levels(9).await?;
        pilot.reach(CONGRATULATION).await?;
        let save = pilot.save();
        assert!(
            save.challenge.cleared == 15
                && save.trophies.contains("challenge_won")
                && save.wallet.owns("honey_dipper")
        );

        pilot.press("share").await?;
        pilot.press("menu").await?;
        start_endless(pilot).await?;
        let game = &pilot.session().game;
        assert_eq!(
            (game.stage(), game.points(), game.round().stuck.len()),
            (0, 0, 0),
            "nothing carries over"
        );
        Ok(())
    });
}

#[test]
fn endless_goes_past_level_30_with_a_new_flavour_every_three_and_replays_exactly() {
    full_length().fly(async |pilot| {
        start_endless(pilot).await?;
        let mut flavours = Vec::new();
        for _ in 0..32 {
            flavours.push(pilot.session().flavour);
            pilot.clear_levels(1).await?;
        }
        assert_eq!(pilot.session().game.stage(), 32);
        let runs: Vec<_> = flavours.chunk_by(PartialEq::eq).collect();
        assert!(runs[..10].iter().all(|run| run.len() == 3));
        assert!(runs.windows(4).all(|four| four[1..].iter().all(|later| later[0] != four[0][0])));
        pilot.clash().await?;
        pilot.frame().await;
        pilot.get::<Profile>().flush();
        let stored = ReplayFile::parse(
            &std::fs::read(pilot.setup.folder.join("replays/best-endless.json")).unwrap(),
        )?;
        let levels = pilot.setup.library.levels();
        assert_eq!(
            stored.replay(&levels)?.play(levels).points(),
            pilot.save().best(ModeKind::Endless)
        );
        Ok(())
    });
}

#[test]
fn the_menus_candy_is_thrown_and_never_repeats_across_launches() {
    fly(async |pilot| {
        let mut thrown = Vec::new();
        for _ in 0..12 {
            pilot.wait(SECOND).await;
            let pixels: Vec<_> =
                pilot.get::<Canvas>().quads.iter().map(|quad| quad.art.pixels).collect();
            let shown =
                art::CANDIES.iter().find(|(_, art)| pixels.contains(&art.pixels)).unwrap().0;
            start_endless(pilot).await?;
            assert_eq!(pilot.session().seats[0].candy, shown);
            thrown.push(shown);
            pilot.relaunch().await?;
        }
        assert!(thrown.windows(4).all(|four| !four[1..].contains(&four[0])), "{thrown:?}");
        Ok(())
    });
}

#[test]
fn a_killed_run_is_offered_back_but_a_clash_is_final() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.clear_levels(2).await?;
        let (fruit, score) = (pilot.save().wallet.fruit(), pilot.session().game.points());
        pilot.throw_safely().await?;
        pilot.relaunch().await?;
        pilot.press("resume").await?;
        pilot.reach(PLAY).await?;
        let resumed = {
            let game = &pilot.session().game;
            (game.stage(), game.points(), game.round().left)
        };
        assert_eq!((resumed, pilot.save().wallet.fruit()), ((2, score, 3), fruit));
        pilot.clash().await?;
        pilot.relaunch().await?;
        assert_eq!((pilot.screen(), pilot.save().best(ModeKind::Endless)), (MENU, score));
        Ok(())
    });
}

#[test]
fn the_tutorial_is_learnt_by_doing_or_skipped() {
    full_length().fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.throw_safely().await?;
        assert!(pilot.save().lessons.iter().eq(["throw"]));
        pilot.press("skip").await?;
        assert_eq!((pilot.find("skip"), throws(pilot)), (None, 1));
        pilot.relaunch().await?;
        start_endless(pilot).await?;
        assert_eq!(pilot.find("skip"), None);
        Ok(())
    });
    full_length().fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.clear_levels(3).await?;
        assert_eq!(pilot.save().lessons.len(), 4);
        Ok(())
    });
}

#[test]
fn the_gift_pays_once_and_buys_a_candy_that_outlasts_a_relaunch() {
    Rig { config: "gift.fruit,35", ..default() }.fly(async |pilot| {
        for button in ["gift", "collect", "close", "gift"] {
            pilot.press(button).await?;
        }
        assert_eq!((pilot.save().wallet.fruit(), pilot.find("collect")), (35, None));
        for button in [Id("close", 0), Id("shop", 0), Id("candy", 7), Id("candy", 6), Id("buy", 0)]
        {
            pilot.press(button).await?;
        }
        pilot.relaunch().await?;
        start_endless(pilot).await?;
        assert_eq!(pilot.save().wallet.fruit(), 5);
        assert_eq!(pilot.session().seats[0].candy, "cake_pop");
        Ok(())
    });
}

#[test]
fn the_daily_run_is_the_same_for_everyone_and_has_its_own_table() {
    let plans = Rc::new(RefCell::new(Vec::new()));
    for seed in [1, 2] {
        let plans = plans.clone();
        Rig { options: Options { seed: Some(seed), ..default() }, ..default() }.fly(
            async move |pilot| {
                pilot.press("modes").await?;
                pilot.press("daily").await?;
                plans.borrow_mut().push(pilot.session().game.plan);
                pilot.clear_levels(1).await?;
                pilot.clash().await?;
                let save = pilot.save();
                assert!(save.best(ModeKind::Daily) > 0 && save.best(ModeKind::Endless) == 0);
                Ok(())
            },
        );
    }
    assert_eq!(plans.borrow()[0], plans.borrow()[1]);
}

#[test]
fn practice_cannot_be_lost_and_earns_nothing() {
    fly(async |pilot| {
        for button in [Id("modes", 0), Id("practice", 0), Id("level", 0)] {
            pilot.press(button).await?;
        }
        pilot.throw_safely().await?;
        pilot.throw_when("a candy comes round", |room| room < 5 * donut_rules::DEGREE).await?;
        for _ in 0..6 {
            pilot.throw_safely().await?;
        }
        let save = pilot.save();
        assert_eq!((pilot.screen(), save.wallet.fruit(), save.stats.len()), (PLAY, 0, 0));
        Ok(())
    });
}

#[test]
fn calibration_sets_the_delay_from_taps() {
    fly(async |pilot| {
        pilot.press("settings").await?;
        pilot.press("audio-delay").await?;
        for _ in 0..8 {
            pilot
                .until("it is 300 ms after a click", || {
                    (300_000..317_000).contains(&(pilot.now() % 1_200_000))
                })
                .await?;
            pilot.tap(vec2(0.0, 410.0)).await;
        }
        assert!((300..317).contains(&pilot.save().preferences.audio_delay_ms));
        Ok(())
    });
}

#[test]
fn the_player_is_told_of_a_damaged_save_and_of_a_disk_that_refuses() {
    fly(async |pilot| {
        pilot.get::<Profile>().edit().wallet = Wallet::holding(77);
        pilot.frames(2).await;
        pilot.get::<Profile>().flush();
        let save = pilot.setup.folder.join("save.json");
        std::fs::write(&save, "{").unwrap();
        pilot.relaunch().await?;
        assert_eq!((pilot.screen(), pilot.save().wallet.fruit()), (NOTICE, 77));
        pilot.press("ok").await?;
        pilot.get::<Profile>().flush();
        std::fs::remove_file(&save).unwrap();
        std::fs::create_dir_all(save.join("in the way")).unwrap();
        start_endless(pilot).await?;
        pilot
            .until("the player is told", || {
                pilot.get::<Toasts>().current().is_some_and(|text| text.contains("cannot be saved"))
            })
            .await?;
        pilot.clear_levels(1).await
    });
}

#[cfg(feature = "adhoc")]
#[test]
fn a_gm_script_runs_in_order() {
    let script = "fruit 9; reset-save; fruit 500; set spin.speed_scale 1.5; no-clash on; level 12";
    Rig { options: Options { gm: Some(script.to_owned()), ..default() }, ..default() }.fly(
        async |pilot| {
            pilot.reach(PLAY).await?;
            pilot.throw_when("a candy comes round", |room| room < 5 * donut_rules::DEGREE).await?;
            pilot.wait(2 * SECOND).await;
            assert_eq!((pilot.screen(), pilot.save().wallet.fruit()), (PLAY, 500));
            let game = &pilot.session().game;
            assert_eq!(
                (game.stage(), game.series.settings.speed_per_mille, game.round().left),
                (11, 1_500, 3)
            );
            Ok(())
        },
    );
    assert_eq!(
        hit_the_donut::tools::gm::Script::parse("level twelve").unwrap_err(),
        "level twelve: give a number from 1 to 99999"
    );
}

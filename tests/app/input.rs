use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::touch::TouchPhase;
use donut_engine::gfx::Canvas;
use donut_engine::input::Input;
use donut_rules::bot::{Bot, Skill};
use hit_the_donut::look::art;
use hit_the_donut::session::Autoplay;

use super::*;

pub async fn key(pilot: &Pilot, key_code: KeyCode) {
    let logical_key = if key_code == KeyCode::Escape { Key::Escape } else { Key::Dead(None) };
    pilot.send(KeyboardInput {
        key_code,
        logical_key,
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
    pilot.frames(3).await;
}

#[test]
fn a_tap_on_a_button_never_throws_and_a_cancelled_one_presses_nothing() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        let pause = pilot.find("pause").unwrap().center();
        pilot.touch(3, TouchPhase::Started, pause);
        pilot.frame().await;
        assert!(pilot.get::<Input>().is_anything_held());
        pilot.touch(3, TouchPhase::Canceled, pause);
        pilot.frames(2).await;
        assert!(!pilot.get::<Input>().is_anything_held());
        assert_eq!((pilot.screen(), throws(pilot)), (PLAY, 0));
        pilot.press("pause").await?;
        pilot.press("resume").await?;
        pilot.tap(OPEN_SPACE).await;
        pilot.wait(2 * SECOND).await;
        assert_eq!((pilot.screen(), throws(pilot)), (PLAY, 0), "nor does a tap in the count-in");
        Ok(())
    });
}

#[test]
fn any_touch_id_throws_on_touch_down_and_the_candy_moves_in_that_frame() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        let candy = art::candy(pilot.session().seats[0].candy);
        let height = || {
            pilot
                .get::<Canvas>()
                .quads
                .iter()
                .filter(|quad| quad.art == candy)
                .map(|quad| quad.bounds().min.y)
                .fold(0.0, f32::max)
        };
        for (count, id) in [(1, u64::MAX), (2, 0)] {
            pilot.wait(400 * MILLI).await;
            let resting = height();
            pilot.touch(id, TouchPhase::Started, OPEN_SPACE);
            pilot.frame().await;
            assert_eq!(throws(pilot), count);
            assert!(height() < resting - 20.0);
        }
        Ok(())
    });
}

#[test]
fn a_tap_first_read_after_a_stall_is_dropped() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        for (stall, expected) in [(500 * MILLI, 0), (101 * MILLI, 0), (100 * MILLI, 1)] {
            pilot.get::<WallClock>().simulated = Some(Simulated { step: stall, ..CLOCK });
            pilot.frame().await;
            pilot.get::<WallClock>().simulated = Some(CLOCK);
            pilot.tap(OPEN_SPACE).await;
            assert_eq!(throws(pilot), expected);
        }
        Ok(())
    });
}

#[test]
fn taps_stamped_alike_give_one_result_at_any_frame_rate() {
    let result = |step: Micros, stalls: bool| {
        let seen = Rc::new(RefCell::new(None));
        let slot = seen.clone();
        Rig {
            options: Options { seed: Some(1), autoplay: true, ..default() },
            full_length: true,
            ..default()
        }
        .fly(async move |pilot| {
            pilot.reach(PLAY).await?;
            for frame in 0.. {
                let step = if stalls && frame % 50 == 9 { 500 * MILLI } else { step };
                pilot.get::<WallClock>().simulated = Some(Simulated { step, ..CLOCK });
                pilot.frame().await;
                if pilot.session().game.ended().is_some() || pilot.session().game.stage() == 4 {
                    break;
                }
            }
            let game = &pilot.session().game;
            *slot.borrow_mut() = Some((game.points(), game.stage(), game.round().start));
            Ok(())
        });
        seen.take().unwrap()
    };
    let reference = result(FRAME, false);
    assert!(reference.0 > 20);
    for (hertz, stalls) in [(30, false), (90, false), (120, true), (144, false), (60, true)] {
        assert_eq!(result(SECOND / hertz, stalls), reference, "{hertz} Hz");
    }
}

#[test]
fn a_finger_still_tapping_after_a_clash_answers_no_question() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.clash().await?;
        for _ in 0..8 {
            pilot.tap(OPEN_SPACE).await;
            pilot.wait(200 * MILLI).await;
        }
        assert_eq!(pilot.screen(), PLAY);
        pilot.reach(CONSENT).await
    });
}

#[test]
fn the_keyboard_alone_plays_pauses_and_leaves() {
    fly(async |pilot| {
        pilot.frames(2).await;
        key(pilot, KeyCode::Enter).await;
        pilot.until("the lane opens", || pilot.room(0).is_some()).await?;
        key(pilot, KeyCode::Space).await;
        key(pilot, KeyCode::Escape).await;
        assert_eq!((pilot.screen(), throws(pilot)), (PAUSE, 1));
        key(pilot, KeyCode::ArrowDown).await;
        key(pilot, KeyCode::Enter).await;
        assert_eq!(pilot.screen(), MENU);
        Ok(())
    });
}

#[test]
fn the_screen_stays_awake_only_in_play_and_back_leaves_only_from_the_menu() {
    let shim = Recorder::default();
    Rig { shim: shim.clone(), ..default() }.fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.shim_says(Event::Interrupted).await;
        pilot.press("menu").await?;
        pilot.back().await;
        Ok(())
    });
    assert_eq!(
        *shim.0.borrow(),
        [Command::KeepAwake { on: true }, Command::KeepAwake { on: false }, Command::Leave]
    );
}

#[test]
fn retry_never_shows_the_results_of_the_run_that_it_starts() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.clash().await?;
        pilot.go_to_results().await?;
        pilot.get::<Autoplay>().set(Some(Bot::new(Skill::Perfect, 0)));
        pilot.reach(PLAY).await?;
        pilot.frames(5).await;
        assert_eq!(pilot.session().number, 2, "results that are drawn again retry again");
        Ok(())
    });
}

#[test]
fn keys_can_skip_the_lessons() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        for code in [KeyCode::Escape, KeyCode::Tab, KeyCode::Tab, KeyCode::Enter] {
            key(pilot, code).await;
        }
        assert_eq!((pilot.screen(), pilot.save().lessons.len()), (PLAY, 4));
        Ok(())
    });
}

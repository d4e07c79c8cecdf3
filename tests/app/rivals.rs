//! Race, Party and Time Attack: share codes, gamepads, seats and lessons.

use bevy::input::ButtonState;
use bevy::input::gamepad::{
    GamepadButtonChangedEvent, GamepadConnection, GamepadConnectionEvent, GamepadEvent,
};
use donut_engine::gfx::Canvas;
use donut_progress::catalogue::CANDIES;
use donut_rules::Input::Tap;
use donut_rules::bot::{Bot, Skill};
use donut_rules::{Game, Plan};
use hit_the_donut::look::art;
use hit_the_donut::modes::{Begin, time_attack};

use super::*;

#[test]
fn a_shared_code_races_its_ghost_and_a_damaged_one_does_not() {
    let shim = Recorder::default();
    let sent = shim.0.clone();
    Rig { shim, ..default() }.fly(async move |pilot| {
        for button in ["modes", "time_attack", "play"] {
            pilot.press(button).await?;
        }
        pilot.clear_levels(99).await?;
        pilot.go_to_results().await?;
        let score = pilot.session().game.points();
        for button in ["share", "menu", "modes", "time_attack", "paste-code"] {
            pilot.press(button).await?;
        }
        let text = sent
            .take()
            .into_iter()
            .find_map(
                |command| if let Command::Share { text, .. } = command { Some(text) } else { None },
            )
            .unwrap();
        pilot.shim_says(Event::Clipboard { text: text[..text.len() - 4].to_owned() }).await;
        assert_eq!(pilot.screen(), time_attack::LOBBY);
        pilot
            .shim_says(Event::Clipboard { text: text.replacen(&score.to_string(), "9999", 1) })
            .await;
        assert_eq!(pilot.session().ghost.as_ref().unwrap().final_score(), score);
        Ok(())
    });
}

pub async fn plug(pilot: &Pilot, pad: Entity, plugged_in: bool) {
    let connected =
        GamepadConnection::Connected { name: String::new(), vendor_id: None, product_id: None };
    let change = GamepadConnectionEvent::new(
        pad,
        if plugged_in { connected } else { GamepadConnection::Disconnected },
    );
    pilot.world().write_message(GamepadEvent::Connection(change));
    pilot.frames(3).await;
}

pub fn push(pilot: &Pilot, pad: Entity, button: GamepadButton) {
    let press = GamepadButtonChangedEvent::new(pad, button, ButtonState::Pressed, 1.0);
    pilot.world().write_message(GamepadEvent::Button(press));
}

#[test]
fn keys_and_pads_play_together_and_an_unplugged_pad_pauses_until_another_comes() {
    fly(async |pilot| {
        let [first, second] = [(); 2].map(|()| pilot.world().spawn_empty().id());
        plug(pilot, first, true).await;
        for button in ["modes", "party", "play"] {
            pilot.press(button).await?;
        }
        pilot.until("the lanes open", || pilot.room(0).is_some()).await?;
        plug(pilot, first, false).await;
        assert_eq!(pilot.screen(), PAUSE);
        plug(pilot, second, true).await;
        pilot.until("play goes on", || pilot.room(0).is_some()).await?;
        push(pilot, second, GamepadButton::South);
        crate::input::key(pilot, KeyCode::KeyP).await;
        let seats: Vec<_> =
            pilot.session().game.replay().inputs.into_iter().map(|(_, input)| input).collect();
        assert!(seats.len() == 2 && seats.contains(&Tap(0)) && seats.contains(&Tap(1)));
        Ok(())
    });
}

#[test]
fn a_pad_has_a_seat_though_an_earlier_one_was_unplugged() {
    fly(async |pilot| {
        let [first, second] = [(); 2].map(|()| pilot.world().spawn_empty().id());
        for (pad, plugged_in) in [(first, true), (second, true), (first, false)] {
            plug(pilot, pad, plugged_in).await;
        }
        for button in [Id("modes", 0), Id("party", 0), Id("seat-sitter", 1), Id("play", 0)] {
            pilot.press(button).await?;
        }
        pilot.until("the lanes open", || pilot.room(0).is_some()).await?;
        push(pilot, second, GamepadButton::South);
        pilot.frames(2).await;
        assert_eq!(throws(pilot), 1);
        Ok(())
    });
}

#[test]
fn an_empty_seat_holds_no_looks_and_gets_free_ones_when_it_is_filled() {
    for players in [2, 4] {
        fly(async move |pilot| {
            for button in ["modes", "party", "seat-candy", "seat-colour"] {
                pilot.press(button).await?;
            }
            pilot.press(Id("players", players)).await?;
            pilot.press("play").await?;
            let seats = &pilot.session().seats[..players].to_vec();
            assert_eq!((seats[0].candy, seats[0].colour), (CANDIES[2].0, 2));
            for (place, seat) in seats.iter().enumerate() {
                assert!(
                    seats[..place]
                        .iter()
                        .all(|other| other.candy != seat.candy && other.colour != seat.colour)
                );
            }
            Ok(())
        });
    }
}

#[test]
fn each_mode_teaches_by_doing() {
    for (buttons, lesson) in [
        (&["mode-race", "course"][..], "race"),
        (&["modes", "party", "play"], "corner"),
        (&["modes", "time_attack", "play"], "time_attack"),
    ] {
        Rig { full_length: true, ..default() }.fly(async move |pilot| {
            for &button in buttons {
                pilot.press(button).await?;
            }
            pilot.until("a lesson shows", || pilot.find("skip").is_some()).await?;
            assert!(pilot.save().lessons.is_empty());
            for _ in 0..4 {
                pilot.throw_safely().await?;
            }
            assert!(pilot.save().lessons.contains(lesson), "{lesson}");
            Ok(())
        });
    }
}

#[test]
fn a_portal_on_the_last_donut_leaves_no_donut_behind() {
    let race = |game: &mut Game| Bot::new(Skill::Skilled, 1).play_game(game, 600 * SECOND);
    let ends_by_portal = |plan: &Plan| {
        let mut game = Game::new(*plan, default(), Library::shipped().levels());
        race(&mut game);
        game.round().left > 0
    };
    let plan =
        (0..200).map(|seed| Plan::new(ModeKind::Race, seed, 0)).find(ends_by_portal).unwrap();
    Rig { full_length: true, ..default() }.fly(async move |pilot| {
        pilot.world().write_message(Begin::Exactly(plan));
        pilot.reach(PLAY).await?;
        race(&mut pilot.session().game);
        pilot.reach(CONSENT).await?;
        assert!(pilot.session().game.round().left > 0);
        let donut = art::donut(pilot.session().flavour);
        assert!(pilot.get::<Canvas>().quads.iter().all(|quad| quad.art != donut));
        Ok(())
    });
}

#[test]
fn a_party_left_alone_pauses_lets_the_screen_sleep_and_achieves_nothing() {
    let shim = Recorder::default();
    let sent = shim.0.clone();
    Rig { shim, ..default() }.fly(async move |pilot| {
        crate::money::answer(pilot, "accept").await?;
        for button in ["modes", "party", "play"] {
            pilot.press(button).await?;
        }
        pilot.wait(60 * SECOND).await;
        assert!(pilot.screen() == PAUSE && pilot.session().game.stage() > 1, "rounds were drawn");
        let sent = sent.take();
        let awake = sent.iter().rfind(|command| matches!(command, Command::KeepAwake { .. }));
        assert_eq!(awake, Some(&Command::KeepAwake { on: false }));
        let sent = format!("{sent:?}");
        assert!(sent.contains("run_start") && !sent.contains("level_clear"), "{sent}");
        Ok(())
    });
}

#[test]
fn a_result_is_shared_with_a_link_that_has_nothing_of_the_page_it_came_from() {
    let shim = Recorder::default();
    Rig { shim: shim.clone(), ..default() }.fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.clash().await?;
        pilot.go_to_results().await?;
        pilot.press("share").await?;
        pilot.get::<Platform>().hello.address =
            Some("https://example.com/donut/?seed=4#top".to_owned());
        pilot.press("share").await
    });
    let texts: Vec<_> = shim
        .0
        .take()
        .into_iter()
        .filter_map(
            |command| if let Command::Share { text, .. } = command { Some(text) } else { None },
        )
        .collect();
    assert!(texts[0].starts_with("Hit The Donut, Endless: "), "{texts:?}");
    assert_eq!(texts[1], format!("{}\nhttps://example.com/donut/?play=endless", texts[0]));
}

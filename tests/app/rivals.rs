//! Share codes and gamepads.

use bevy::input::ButtonState;
use bevy::input::gamepad::{
    GamepadButtonChangedEvent, GamepadConnection, GamepadConnectionEvent, GamepadEvent,
};
use donut_rules::Input::Tap;
use hit_the_donut::screens::Screen;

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
        let score = pilot.session().game.score();
        for button in ["share", "menu", "modes", "time_attack", "paste-code"] {
            pilot.press(button).await?;
        }
        let text = sent
            .take()
            .into_iter()
            .find_map(
                |command| if let Command::Share { text } = command { Some(text) } else { None },
            )
            .unwrap();
        pilot.shim_says(Event::Clipboard { text: text[..text.len() - 4].to_owned() }).await;
        assert_eq!(pilot.screen(), Screen::TimeAttack);
        pilot
            .shim_says(Event::Clipboard { text: text.replacen(&score.to_string(), "9999", 1) })
            .await;
        assert_eq!(pilot.session().ghost.as_ref().unwrap().final_score(), score);
        Ok(())
    });
}

async fn plug(pilot: &Pilot, pad: Entity, plugged_in: bool) {
    let connected =
        GamepadConnection::Connected { name: String::new(), vendor_id: None, product_id: None };
    let change = GamepadConnectionEvent::new(
        pad,
        if plugged_in { connected } else { GamepadConnection::Disconnected },
    );
    pilot.world().write_message(GamepadEvent::Connection(change));
    pilot.frames(3).await;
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
        assert_eq!(pilot.screen(), Screen::Pause);
        plug(pilot, second, true).await;
        pilot.until("play goes on", || pilot.room(0).is_some()).await?;
        pilot.world().write_message(GamepadEvent::Button(GamepadButtonChangedEvent::new(
            second,
            GamepadButton::South,
            ButtonState::Pressed,
            1.0,
        )));
        crate::input::key(pilot, KeyCode::KeyP).await;
        let seats: Vec<_> =
            pilot.session().game.replay().inputs.into_iter().map(|(_, input)| input).collect();
        assert!(seats.len() == 2 && seats.contains(&Tap(0)) && seats.contains(&Tap(1)));
        Ok(())
    });
}

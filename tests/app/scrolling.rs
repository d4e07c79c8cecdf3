//! Lists under a finger, a wheel, keys and a pad.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use donut_engine::input::Input;

use super::*;
use crate::input::key;
use crate::rivals::{plug, push};

fn offset(pilot: &Pilot) -> f32 {
    pilot.get::<Input>().scroll.offset
}

async fn settle(pilot: &Pilot) -> Step<f32> {
    pilot.frames(2).await;
    pilot.until("the list stops", || !pilot.get::<Input>().scroll.is_moving()).await?;
    pilot.frames(2).await;
    Ok(offset(pilot))
}

/// 20 units a frame for ten frames, lifted while moving.
async fn flick(pilot: &Pilot, from: Vec2) {
    pilot.touch(1, TouchPhase::Started, from);
    for step in 1..=10 {
        pilot.frame().await;
        pilot.touch(1, TouchPhase::Moved, from - Vec2::Y * 20.0 * step as f32);
    }
    pilot.touch(1, TouchPhase::Ended, from - Vec2::Y * 200.0);
    pilot.frame().await;
}

#[test]
fn a_list_follows_a_finger_coasts_after_a_flick_and_stops_under_a_touch() {
    fly(async |pilot| {
        pilot.press("settings").await?;
        pilot.press("credits").await?;
        pilot.drag(150.0).await;
        assert!((offset(pilot) - 150.0).abs() < 0.01);
        flick(pilot, OPEN_SPACE).await;
        assert!((offset(pilot) - 350.0).abs() < 0.01);
        let coasted = settle(pilot).await? - 350.0;
        assert!((300.0..500.0).contains(&coasted), "{coasted}");

        flick(pilot, OPEN_SPACE).await;
        pilot.tap(OPEN_SPACE).await;
        let caught = offset(pilot);
        assert_eq!(settle(pilot).await?, caught);
        pilot.drag(-9_000.0).await;
        assert_eq!(offset(pilot), 0.0, "it ends at its top");
        Ok(())
    });
}

#[test]
fn a_swipe_a_drag_or_the_wheel_over_a_card_chooses_and_buys_nothing() {
    fly(async |pilot| {
        pilot.get::<Profile>().edit().wallet = Wallet::holding(999);
        pilot.press("shop").await?;
        pilot.wait(SECOND).await;
        let card = pilot.find(Id("candy", 7)).unwrap().center();
        pilot.touch(1, TouchPhase::Started, card + Vec2::X * 50.0);
        pilot.frame().await;
        pilot.touch(1, TouchPhase::Ended, card - Vec2::X * 50.0);
        flick(pilot, card).await;
        // This one only catches the list.
        pilot.tap(card).await;
        let dragged = settle(pilot).await?;
        assert!(dragged >= 199.0);
        assert_eq!((pilot.save().wallet.fruit(), pilot.find("buy")), (999, None));

        let window = Entity::PLACEHOLDER;
        pilot.send(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: 2.0,
            window,
            phase: TouchPhase::Moved,
        });
        assert_eq!(settle(pilot).await?, dragged - 140.0);
        Ok(())
    });
}

#[test]
fn the_focus_is_kept_in_view_and_keys_and_a_pad_scroll_a_list_with_no_controls() {
    fly(async |pilot| {
        pilot.press("shop").await?;
        for _ in 0..20 {
            key(pilot, KeyCode::ArrowDown).await;
            settle(pilot).await?;
            let input = pilot.get::<Input>();
            let focused = input.hotspots.iter().find(|hotspot| Some(hotspot.id) == input.focus);
            assert_eq!(focused.unwrap().hidden_by, 0.0);
        }
        assert!(offset(pilot) > 500.0);
        pilot.back().await;

        pilot.press("trophies").await?;
        assert_eq!(offset(pilot), 0.0);
        let pad = pilot.world().spawn_empty().id();
        plug(pilot, pad, true).await;
        push(pilot, pad, GamepadButton::DPadDown);
        let stepped = settle(pilot).await?;
        key(pilot, KeyCode::End).await;
        assert!(stepped > 100.0 && settle(pilot).await? > 2.0 * stepped);
        Ok(())
    });
}

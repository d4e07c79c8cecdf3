//! What only a phone's shim says, and what the stores ask for.

use crate::money::answer;
use bevy::winit::{UpdateMode, WinitSettings};
use donut_engine::audio::Audio;
use donut_engine::shim::{Finger, Visibility};
use donut_host::protocol::AdFormat;
use hit_the_donut::player::live::Links;

use super::*;

fn touch(age: Micros) -> Event {
    Event::Touch { id: 0, phase: Finger::Down, x: 150.0, y: 540.0, age }
}

#[test]
fn a_tap_is_judged_when_the_finger_landed_even_after_a_stall() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        for (step, event, age) in [
            (FRAME, touch(40 * MILLI), 40),
            (500 * MILLI, touch(300 * MILLI), 300),
            (FRAME, Event::Key { code: "Space".to_owned(), age: 9 * MILLI }, 9),
        ] {
            pilot.wait(600 * MILLI).await;
            pilot.get::<WallClock>().simulated = Some(Simulated { step, ..CLOCK });
            let made = pilot.session().time() + FRAME + step - age * MILLI;
            pilot.shim_says(event).await;
            assert_eq!(pilot.session().game.replay().inputs.last().unwrap().0, made);
            pilot.get::<WallClock>().simulated = Some(CLOCK);
        }
        Ok(())
    });
}

#[test]
fn a_touch_that_both_the_shim_and_the_window_report_throws_once() {
    fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.get::<Platform>().injected.push(touch(0));
        pilot.frame().await;
        pilot.tap(OPEN_SPACE).await;
        assert_eq!(throws(pilot), 1);
        Ok(())
    });
}

#[test]
fn under_a_share_sheet_the_game_is_silent_and_saved_before_it_answers() {
    let shim = Recorder::default();
    let sent = shim.0.clone();
    Rig { shim, ..default() }.fly(async move |pilot| {
        start_endless(pilot).await?;
        pilot.clear_levels(1).await?;
        pilot.get::<Platform>().injected.push(Event::Presence { state: Visibility::Covered });
        pilot.until("the game answers", || sent.borrow().contains(&Command::PutAway)).await?;
        assert!(pilot.screen() == PAUSE && !pilot.world().non_send::<Audio>().is_audible());
        let stored = std::fs::read(pilot.setup.folder.join("save.json")).unwrap();
        assert_eq!(donut_progress::save::Save::parse(&stored).unwrap(), pilot.save());
        // The Java shim knows the answer by its exact text.
        assert_eq!(donut_host::protocol::encode(&Command::PutAway), r#"{"v":1,"type":"put_away"}"#);
        Ok(())
    });
}

#[test]
fn control_centre_is_not_an_opening() {
    let shim = Recorder::default();
    let sent = shim.0.clone();
    Rig { shim, ..default() }.fly(async move |pilot| {
        answer(pilot, "accept").await?;
        for (away, openings) in [(Visibility::Covered, 0), (Visibility::Background, 1)] {
            sent.take();
            pilot.shim_says(Event::Presence { state: Visibility::Covered }).await;
            pilot.set_suspended(true).await;
            pilot.shim_says(Event::Presence { state: away }).await;
            pilot.set_suspended(false).await;
            pilot.shim_says(Event::Presence { state: Visibility::Active }).await;
            assert_eq!(format!("{:?}", sent.take()).contains("app_opened"), openings == 1);
        }
        Ok(())
    });
}

#[test]
fn the_game_rests_under_a_full_screen_ad() {
    let (_, mut app, _folder) = Rig::default().fly_and_keep(async |pilot| {
        answer(pilot, "decline").await?;
        start_endless(pilot).await?;
        pilot.clash().await?;
        pilot.press("continue-ad").await
    });
    (0..300).for_each(|_| app.update());
    assert_ne!(app.world().resource::<WinitSettings>().focused_mode, UpdateMode::Continuous);
}

#[test]
fn no_link_takes_a_player_out_of_a_run() {
    let shim = Recorder::default();
    Rig { shim: shim.clone(), ..default() }.fly(async |pilot| {
        start_endless(pilot).await?;
        pilot.throw_safely().await?;
        pilot.shim_says(Event::Launch { args: vec!["--smoke".to_owned(), "1".to_owned()] }).await;
        pilot.wait(SECOND).await;
        assert_eq!((pilot.screen(), throws(pilot)), (PLAY, 1));
        Ok(())
    });
    assert!(!shim.0.borrow().contains(&Command::SmokeStart));
}

#[test]
fn the_privacy_policy_is_linked_twice_and_an_ad_can_be_reported() {
    let shim = Recorder::default();
    Rig { shim: shim.clone(), ..default() }.fly(async |pilot| {
        pilot.get::<Live>().links = LINKS;
        pilot
            .shim_says(Event::AdRevenue {
                format: AdFormat::Banner,
                network: "a&b=c".to_owned(),
                usd: 0.1,
            })
            .await;
        for button in ["settings", "privacy-policy", "report-ad", "data-sharing", "privacy-policy"]
        {
            pilot.press(button).await?;
        }
        assert_eq!(pilot.screen(), PRIVACY, "reading the policy is no answer");
        Ok(())
    });
    let report = "https://example.com/ads?report=ad&ad=Banner+a%26b%3Dc+2027-01-02T12%3A00%3A00Z";
    let opened = [LINKS.privacy.unwrap(), report, LINKS.privacy.unwrap()]
        .map(|url| Command::OpenLink { url: url.to_owned() });
    assert_eq!(*shim.0.borrow(), opened);
}

pub const LINKS: Links = Links {
    privacy: Some("https://example.com/privacy"),
    report_ad: Some("https://example.com/ads"),
};

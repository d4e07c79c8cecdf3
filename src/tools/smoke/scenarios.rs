//! The scenarios, by number.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use donut_engine::audio::Audio;
use donut_engine::gfx::Canvas;
use donut_engine::gfx::render::Renderer;
use donut_engine::input::Id;
use donut_rules::modes::race::Race;
use donut_rules::{DEGREE, MILLI, ModeKind, Outcome, SECOND};

use super::pilot::{Pilot, Step};
use super::{monkey, tour};
use crate::modes::challenge::CONGRATULATION;
use crate::player::Live;
use crate::screens::{PAUSE, PLAY};

/// A place in each Party seat's corner.
pub const CORNERS: [Vec2; 4] =
    [vec2(-120.0, 620.0), vec2(120.0, 230.0), vec2(120.0, 620.0), vec2(-120.0, 230.0)];

pub async fn play(scenario: u8, pilot: &Pilot, seed: u64, seconds: u32) -> Step {
    match scenario {
        1 => endless(pilot).await,
        2 => challenge(pilot).await,
        3 => suspend(pilot).await,
        4 => tour::every_screen(pilot).await,
        5 => flip_config(pilot).await,
        #[cfg(test_ad)]
        6 => ads(pilot).await,
        7 => rivals(pilot).await,
        8 => monkey::play(pilot, seed, seconds).await,
        _ => {
            pilot.skip("this build has no test ad");
            Ok(())
        }
    }
}

async fn endless(pilot: &Pilot) -> Step {
    pilot.press("play").await?;
    pilot.clear_levels(2).await?;
    pilot.check("two levels are cleared", pilot.session().game.stage() == 2);
    pilot.check_picture().await?;
    pilot.clash().await?;
    let score = pilot.session().game.points();
    pilot.go_to_results().await?;
    pilot.check(
        "the score is the best",
        score >= 6 && pilot.save().best(ModeKind::Endless) == score,
    );
    pilot.press("retry").await?;
    pilot.reach(PLAY).await?;
    let start = pilot.session().game.plan;
    pilot.check(
        "one tap retries from level 1",
        (start.from.stage, pilot.session().game.points()) == (0, 0),
    );
    Ok(())
}

async fn challenge(pilot: &Pilot) -> Step {
    pilot.press("mode-challenge").await?;
    pilot.press("play").await?;
    pilot.clear_levels(1).await?;
    pilot.clash().await?;
    pilot.relaunch().await?;
    pilot.check("a cleared level outlasts a relaunch", pilot.save().challenge.cleared == 1);
    pilot.press("mode-challenge").await?;
    pilot.press("play").await?;
    pilot.reach(PLAY).await?;
    pilot.check("a loss at level 2 restarts at level 2", pilot.session().game.stage() == 1);
    pilot.clear_levels(2).await?;
    pilot.reach(CONGRATULATION).await?;
    pilot.check("the last level brings the congratulation", pilot.save().challenge.cleared == 3);
    Ok(())
}

async fn suspend(pilot: &Pilot) -> Step {
    let is_audible = || pilot.world().non_send::<Audio>().is_audible();
    pilot.press("play").await?;
    pilot.clear_levels(1).await?;
    pilot.throw_safely().await?;
    pilot.set_suspended(true).await;
    let time = pilot.session().time();
    pilot.check("suspending pauses and silences", pilot.screen() == PAUSE && !is_audible());
    let stored = donut_progress::Save::parse(&pilot.read_file("save.json")).ok();
    pilot.check("suspending saves", stored == Some(pilot.save()));
    pilot.wait(SECOND).await;
    pilot.set_suspended(false).await;
    pilot.press("resume").await?;
    let is_waiting = !pilot.session().is_running();
    let resumed_at = pilot.session().time();
    pilot.check(
        "it counts in at the same place in the song",
        is_waiting && resumed_at == time && is_audible(),
    );
    pilot.clear_levels(1).await?;
    pilot.check("play goes on", pilot.session().game.stage() == 2);
    for lose in [Renderer::lose_surface, Renderer::lose_device] {
        pilot
            .world()
            .get_non_send_mut::<Renderer>()
            .into_iter()
            .for_each(|mut renderer| lose(&mut renderer));
        pilot.log.entries().excused_frames = 10;
        pilot.frames(5).await;
        pilot.until("the pictures are back", || !pilot.get::<Canvas>().is_loading()).await?;
        pilot.check_picture().await?;
    }
    Ok(())
}

async fn flip_config(pilot: &Pilot) -> Step {
    let speed = || pilot.session().game.round().settings.speed_per_mille;
    pilot.press("play").await?;
    pilot.reach(PLAY).await?;
    pilot.write_config("spin.speed_scale,1.25\nads.enabled,no");
    pilot.get::<Live>().remote.refresh(0, true);
    pilot.until("the new config arrives", || !pilot.get::<Live>().config.ads_enabled).await?;
    pilot.check("switching ads off applies at once", pilot.screen() == PLAY);
    pilot.clear_levels(1).await?;
    pilot.check("the run in progress keeps its speed", speed() == 1_000);
    pilot.clash().await?;
    pilot.go_to_results().await?;
    pilot.press("retry").await?;
    pilot.reach(PLAY).await?;
    pilot.check("the next run has the new speed", speed() == 1_250);
    Ok(())
}

#[cfg(test_ad)]
async fn ads(pilot: &Pilot) -> Step {
    use crate::screens::{CONSENT, RESULTS};

    let events = || {
        pilot.get::<crate::player::Tracking>().analytics.flush();
        String::from_utf8(pilot.read_file("events.jsonl")).unwrap_or_default()
    };
    pilot.press("play").await?;
    pilot.clash().await?;
    pilot.reach(CONSENT).await?;
    pilot.check("nothing is logged before consent", events().is_empty());
    pilot.press("accept").await?;
    pilot.press("retry").await?;
    pilot.clash().await?;
    let (score, donut) = {
        let game = &pilot.session().game;
        (game.points(), game.round().clone())
    };
    pilot.press("continue-ad").await?;
    pilot.check("the music is off under the ad", !pilot.world().non_send::<Audio>().is_audible());
    pilot.press("ad-complete").await?;
    pilot.reach(PLAY).await?;
    let intact = {
        let game = &pilot.session().game;
        game.points() == score && *game.round() == donut && game.ended().is_none()
    };
    pilot.check("the ad continues the run with score and donut intact", intact);
    pilot.clash().await?;
    pilot.reach(RESULTS).await?;
    pilot.press("retry").await?;
    pilot.clash().await?;
    let fruit = pilot.save().wallet.fruit();
    pilot.press("continue-ad").await?;
    pilot.press("ad-cancel").await?;
    pilot.press("no-thanks").await?;
    pilot.reach(RESULTS).await?;
    pilot.check("a cancelled ad pays nothing", pilot.save().wallet.fruit() == fruit);
    let (events, expected) = (
        events(),
        [
            ("first_launch", 1),
            ("run_start", 3),
            ("continue_offered", 2),
            ("continue_taken", 1),
            ("opened", 2),
        ],
    );
    for (name, count) in expected {
        pilot.check(
            format!("{name} is logged {count} times"),
            events.matches(&format!("\"{name}\"")).count() == count,
        );
    }
    Ok(())
}

impl Pilot {
    /// Lets every seat but the first throw at a stuck candy, until the party is over.
    pub async fn lose_party_to_first_seat(&self) -> Step {
        let give_up = self.now() + 120 * SECOND;
        while self.session().game.ended().is_none() && self.now() < give_up {
            let is_bare = self.session().game.round().stuck.len() < 2;
            let rested = {
                let session = self.session();
                session
                    .game
                    .thrower(0)
                    .map_or(0, |thrower| session.time() - thrower.resting_since())
            };
            for seat in 0..4 {
                let wanted = |room| {
                    if seat == 0 {
                        room > 25 * DEGREE && (is_bare || rested > SECOND)
                    } else {
                        room < 8 * DEGREE
                    }
                };
                if self.room(seat).is_some_and(wanted) {
                    for phase in [TouchPhase::Started, TouchPhase::Ended] {
                        self.touch(seat.into(), phase, CORNERS[usize::from(seat)]);
                    }
                }
            }
            self.frame().await;
        }
        self.go_to_results().await
    }
}

async fn rivals(pilot: &Pilot) -> Step {
    pilot.press("mode-race").await?;
    pilot.press(Id("course", 0)).await?;
    pilot.clear_levels(6).await?;
    pilot.go_to_results().await?;
    let laps = pilot
        .session()
        .game
        .state::<Race>()
        .map_or(0, |race| race.racers().iter().map(|racer| racer.laps.len()).sum());
    pilot.check("all four racers finish two laps", laps == 8);

    for button in ["menu", "modes", "time_attack", "play"] {
        pilot.press(button).await?;
    }
    pilot.clear_levels(99).await?;
    pilot.go_to_results().await?;
    pilot.check("Time Attack leaves a ghost", pilot.save().ghosts.len() == 1);

    for button in [Id("menu", 0), Id("modes", 0), Id("party", 0), Id("players", 4), Id("play", 0)] {
        pilot.press(button).await?;
    }
    let thrown = || pilot.session().game.replay().inputs;
    // A slow frame drops its taps, so try until one takes.
    for _ in 0..20 {
        pilot
            .until("all four can throw", || {
                (0..4).all(|seat| pilot.room(seat).is_some_and(|room| room > 10 * DEGREE))
            })
            .await?;
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            (0..4).for_each(|seat| pilot.touch(100 + seat as u64, phase, CORNERS[seat]));
        }
        pilot.wait(200 * MILLI).await;
        if !thrown().is_empty() {
            break;
        }
    }
    pilot.check(
        "four touches at once throw four candies",
        matches!(thrown()[..], [(first, _), _, _, (last, _)] if first == last),
    );
    pilot.lose_party_to_first_seat().await?;
    pilot.check(
        "the party has a winner",
        matches!(pilot.session().game.outcome(), Outcome::Winner(Some(_))),
    );
    Ok(())
}

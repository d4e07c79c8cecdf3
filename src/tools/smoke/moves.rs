//! What a pilot can do in a game, and what it can see.

use std::cell::RefMut;
use std::collections::HashSet;

use bevy::prelude::*;
use donut_engine::audio::Audio;
use donut_engine::gfx::Picture;
use donut_engine::gfx::render::{Snapshot, Subject};
use donut_progress::Save;
use donut_rules::{Angle, DEGREE, Seat};

use super::pilot::{Pilot, Step};
use crate::player::Profile;
use crate::screens::{CONSENT, CONTINUE, PLAY, RESULTS};
use crate::session::Session;

/// Clear of every control, in every mode.
pub const OPEN_SPACE: Vec2 = vec2(-40.0, 560.0);
/// A blank screen has fewer colours than this.
const PICTURE_COLOURS: usize = 64;

impl Pilot {
    pub fn session(&self) -> RefMut<'_, Session> {
        self.get::<Session>()
    }

    pub fn save(&self) -> Save {
        self.get::<Profile>().save.clone()
    }

    /// How far from the nearest candy a tap in this frame would land, if it would throw at once.
    pub fn room(&self, seat: Seat) -> Option<Angle> {
        let world = self.world();
        let session = world.get_resource::<Session>()?;
        let time = session.tap_time(world.non_send::<Audio>().now())?;
        let (round, thrower) = (session.game.round(), session.game.thrower(seat)?);
        let is_ready = thrower.next_due(round).is_none()
            && time > thrower.resting_since() + 150 * donut_rules::MILLI;
        is_ready.then(|| round.room(thrower.lane, time))
    }

    fn is_over(&self) -> bool {
        self.session().game.ended().is_some()
    }

    pub async fn throw_when(&self, what: &str, wanted: impl Fn(Angle) -> bool) -> Step {
        self.until(what, || self.is_over() || self.room(0).is_some_and(&wanted)).await?;
        self.tap(OPEN_SPACE).await;
        let is_flying = || {
            let game = &self.session().game;
            game.thrower(0).is_some_and(|thrower| thrower.next_due(game.round()).is_some())
        };
        self.until("the candy lands", || !is_flying()).await
    }

    pub async fn throw_safely(&self) -> Step {
        self.throw_when("a gap comes round", |room| room > 10 * DEGREE).await
    }

    /// Or until the game ends.
    pub async fn clear_levels(&self, count: u32) -> Step {
        self.reach(PLAY).await?;
        let goal = self.session().game.stage() + count;
        while !self.is_over() && self.session().game.stage() < goal {
            self.throw_safely().await?;
        }
        Ok(())
    }

    /// Throws at a stuck candy until the run ends.
    pub async fn clash(&self) -> Step {
        self.reach(PLAY).await?;
        while !self.is_over() {
            let is_bare = self.session().game.round().stuck.is_empty();
            self.throw_when("a candy comes round", |room| is_bare || room < 8 * DEGREE).await?;
        }
        Ok(())
    }

    /// Turns down whatever stands between the end of a run and its results.
    pub async fn go_to_results(&self) -> Step {
        self.until("the run ends", || self.screen() != PLAY).await?;
        for (screen, button) in [(CONTINUE, "no-thanks"), (CONSENT, "decline")] {
            if self.screen() == screen {
                self.press(button).await?;
            }
        }
        self.reach(RESULTS).await
    }

    /// None without a renderer.
    pub async fn picture(&self) -> Step<Option<Picture>> {
        if !self.world().contains_resource::<Snapshot>() {
            return Ok(None);
        }
        self.log.entries().excused_frames = 3;
        self.until("a picture is drawn", || {
            let mut snapshot = self.get::<Snapshot>();
            // Asked each frame, as a share card that is under way may take the first.
            if snapshot.picture.is_none() {
                snapshot.wanted.get_or_insert(Subject::Screen);
            }
            snapshot.picture.is_some()
        })
        .await?;
        Ok(self.get::<Snapshot>().picture.take())
    }

    pub async fn check_picture(&self) -> Step {
        if let Some(Picture { rgba: pixels, .. }) = self.picture().await? {
            let colours: HashSet<_> = pixels.as_chunks::<4>().0.iter().step_by(37).collect();
            self.check("the screen is not blank", colours.len() >= PICTURE_COLOURS);
        }
        Ok(())
    }

    /// Saves a picture, if pictures were asked for.
    pub async fn shot(&self, name: &str) -> Step {
        let Some(folder) = &self.shots else { return Ok(()) };
        let Some(picture) = self.picture().await? else { return Ok(()) };
        std::fs::create_dir_all(folder).map_err(|error| error.to_string())?;
        std::fs::write(folder.join(format!("{name}.png")), picture.to_png())
            .map_err(|error| error.to_string())
    }
}

//! Scenario 4: visits every screen, and checks that each can be read and used.

use donut_rules::{MILLI, Mode, Plan};
use donut_services::progress::trophies::Stat;
use donut_services::save::store::Notice;
use donut_services::save::{Record, Unfinished};

use super::pilot::{Pilot, Step};
use crate::gfx::Canvas;
use crate::profile::Profile;
use crate::screens::{Nav, Screen};
use crate::session::Session;
use crate::ui::{Id, Input, Layout, Toasts};

impl Pilot {
    /// What is wrong with the frame just drawn, if anything.
    pub fn fault_on_screen(&self) -> Option<String> {
        let (safe, hotspots) = {
            let safe = self.get::<Layout>().safe.inflate(0.5);
            (safe, self.get::<Input>().hotspots.clone())
        };
        let unreadable =
            self.get::<Canvas>().unreadable.first().map(|text| format!("{text:?} is unreadable"));
        let covered = hotspots
            .iter()
            .find(|spot| safe.union(spot.rect) != safe)
            .map(|spot| format!("{:?} is outside the safe area", spot.id));
        let overlapping = hotspots.iter().enumerate().find_map(|(place, spot)| {
            let other = hotspots[..place]
                .iter()
                .find(|other| !other.rect.intersect(spot.rect).is_empty())?;
            Some(format!("{:?} overlaps {:?}", spot.id, other.id))
        });
        unreadable.or(covered).or(overlapping)
    }

    /// Waits for `screen` to settle, checks it and pictures it.
    pub async fn inspect(&self, screen: Screen, name: &str) -> Step {
        self.reach(screen).await?;
        self.world().insert_resource(Toasts::default());
        let settled =
            self.get::<Nav>().since + if screen.is_animated() { 560 } else { 260 } * MILLI;
        self.until("the screen settles", || {
            self.now() > settled && !self.get::<Canvas>().is_loading()
        })
        .await?;
        self.until("the camera stops", || {
            self.get::<crate::stage::Stage>().camera().fract() == 0.0
        })
        .await?;
        self.frames(2).await;
        let fault = self.fault_on_screen();
        self.check(
            fault.as_ref().map_or(format!("{name} is clear"), |fault| format!("{name}: {fault}")),
            fault.is_none(),
        );
        let view = self.get::<Layout>().view;
        let figures = {
            let canvas = self.get::<Canvas>();
            serde_json::json!({ "sprites": canvas.quads.len(), "draw_calls": canvas.draw_calls(), "overdraw": canvas.overdraw(view) })
        };
        self.log.entries().figures.insert(name.to_owned(), figures);
        self.shot(name).await
    }

    async fn visit(&self, button: impl Into<Id>, screen: Screen, name: &str) -> Step {
        self.press(button).await?;
        self.inspect(screen, name).await
    }

    /// Looks at the other pages of a list, as far as `most`.
    async fn leaf_through(&self, name: &str, most: usize) -> Step {
        let screen = self.screen();
        for page in 2..=most {
            self.visit("next-page", screen, &format!("{name}-{page}")).await?;
        }
        Ok(())
    }

    /// Starts a game without its lobby, which has had its own visit.
    async fn begin(&self, plan: Plan) -> Step {
        self.get::<Nav>().start = Some(plan.into());
        self.frames(3).await;
        self.reach(Screen::Play).await
    }

    /// Lets the game clock run ahead, to reach a result without playing it out.
    async fn skip_to_results(&self, play: impl FnOnce(&mut Session)) -> Step {
        play(&mut self.session());
        self.go_to_results().await
    }
}

/// Enough progress that no list is empty.
fn furnish(pilot: &Pilot) {
    let mut profile = pilot.get::<Profile>();
    let save = profile.edit();
    (save.fruit, save.challenge.cleared, save.challenge.current) = (128, 2, 2);
    save.count(Stat::Donuts, 23);
    save.count(Stat::Perfects, 61);
    for (score, level) in [(247, 7), (120, 4), (42, 2)] {
        save.enter_record(Mode::Endless, Record { score, level, day: 20_820 });
    }
    save.songs_reached
        .extend(pilot.setup.library.contents()[..7].iter().map(|content| content.row.song.clone()));
}

pub(super) async fn every_screen(pilot: &Pilot) -> Step {
    furnish(pilot);
    pilot.frames(2).await;
    // It lasts one frame now that everything is loaded, which is enough for a picture.
    pilot.get::<Nav>().screen = Screen::Splash;
    pilot.shot("splash").await?;
    pages(pilot).await?;
    games(pilot).await?;
    pilot.get::<Profile>().notice = Some(Notice::Newer);
    pilot.visit("menu", Screen::Notice, "notice").await?;
    pilot.get::<Profile>().edit().unfinished = Some(Unfinished::at(Plan::new(Mode::Endless, 1, 4)));
    pilot.press("ok").await?;
    pilot.inspect(Screen::Notice, "welcome-back").await?;
    pilot.press("no-thanks").await?;
    #[cfg(test_ad)]
    {
        pilot.press("gift").await?;
        pilot.visit("collect", Screen::Gift, "gift-collected").await?;
        pilot.visit("double-gift", Screen::Gift, "test-ad").await?;
        pilot.press("ad-complete").await?;
        pilot.press("close").await?;
        pilot.press("play").await?;
        pilot.clash().await?;
        pilot.inspect(Screen::Continue, "continue-with-ad").await?;
        pilot.go_to_results().await?;
        pilot.press("menu").await?;
    }
    pilot.reach(Screen::Menu).await
}

async fn pages(pilot: &Pilot) -> Step {
    pilot.inspect(Screen::Menu, "menu").await?;
    let lists = [
        ("gift", Screen::Gift, 1),
        ("shop", Screen::Shop, 3),
        ("trophies", Screen::Trophies, 4),
        ("records", Screen::Records, 2),
        ("mode-challenge", Screen::Challenge, 1),
        ("mode-race", Screen::Courses, 1),
    ];
    for (button, screen, pages) in lists {
        pilot.visit(button, screen, button).await?;
        pilot.leaf_through(button, pages).await?;
        pilot.back().await;
    }
    let modes = [
        ("practice", Screen::Practice),
        ("party", Screen::PartySetup),
        ("time_attack", Screen::TimeAttack),
    ];
    let settings = [
        ("audio-delay", Screen::Calibrate),
        ("data-sharing", Screen::Privacy),
        ("credits", Screen::Credits),
    ];
    for (door, parent, children) in
        [("modes", Screen::Modes, modes), ("settings", Screen::Settings, settings)]
    {
        pilot.visit(door, parent, door).await?;
        for (button, screen) in children {
            pilot.visit(button, screen, button).await?;
            pilot.leaf_through(button, if screen == Screen::Credits { 2 } else { 1 }).await?;
            pilot.back().await;
            pilot.check(format!("Back goes up from {button}"), pilot.screen() == parent);
        }
        pilot.back().await;
    }
    #[cfg(feature = "adhoc")]
    {
        pilot.visit("gm", Screen::Gm, "gm").await?;
        pilot.visit("gm-config", Screen::GmConfig, "gm-config").await?;
        pilot.back().await;
        pilot.back().await;
    }
    Ok(())
}

async fn games(pilot: &Pilot) -> Step {
    use donut_rules::bot::{Bot, Skill};
    let play_out = |session: &mut Session| {
        Bot::new(Skill::Skilled, 1).play_game(&mut session.game, 600 * donut_rules::SECOND)
    };
    pilot.press("play").await?;
    pilot.reach(Screen::Play).await?;
    pilot.throw_safely().await?;
    pilot.inspect(Screen::Play, "play").await?;
    pilot.visit("pause", Screen::Pause, "pause").await?;

    pilot.begin(Plan::new(Mode::Endless, 1, 4)).await?;
    pilot.press("skip").await?;
    pilot.throw_safely().await?;
    pilot.inspect(Screen::Play, "boss").await?;
    pilot.clash().await?;
    pilot.inspect(Screen::Continue, "continue").await?;
    pilot.visit("no-thanks", Screen::Consent, "consent").await?;
    pilot.visit("decline", Screen::Results, "results").await?;

    pilot.begin(Plan::new(Mode::Challenge, 1, 2)).await?;
    pilot.clear_levels(1).await?;
    pilot.inspect(Screen::Congratulation, "congratulation").await?;

    let seats = [donut_rules::party::Sitter::Person, donut_rules::party::Sitter::Computer]
        .repeat(2)
        .try_into()
        .unwrap_or_default();
    for (mode, name) in
        [(Mode::Race, "race"), (Mode::Party, "party"), (Mode::TimeAttack, "time_attack")]
    {
        pilot.begin(Plan { seats, ..Plan::new(mode, 1, 0) }).await?;
        pilot.throw_safely().await?;
        pilot.inspect(Screen::Play, &format!("{name}-play")).await?;
        pilot.skip_to_results(play_out).await?;
        pilot.inspect(Screen::Results, &format!("{name}-results")).await?;
    }
    pilot.press("retry").await?;
    pilot.throw_safely().await?;
    pilot.inspect(Screen::Play, "time_attack-ghost").await?;
    pilot.press("pause").await
}

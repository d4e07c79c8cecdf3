//! Scenario 4: visits every screen, and checks that each can be read and used.

use donut_engine::gfx::Canvas;
use donut_engine::input::{Id, Input};
use donut_engine::layout::Layout;
use donut_progress::Wallet;
use donut_progress::save::{Challenge, Record, Unfinished};
use donut_progress::store::Notice;
use donut_progress::trophies::Stat;
use donut_rules::bot::{Bot, Skill};
use donut_rules::modes::party::{Seats, Sitter};
use donut_rules::{MILLI, Mode, ModeKind, Plan};

use super::pilot::{Pilot, Step};
use crate::look::Toasts;
use crate::modes::challenge::CONGRATULATION;
use crate::modes::{Begin, challenge, party, practice, race, time_attack};
use crate::nav::{Go, Screen};
use crate::player::Profile;
use crate::screens::*;
use crate::session::Session;

impl Pilot {
    /// What is wrong with the frame just drawn, if anything.
    pub fn fault_on_screen(&self) -> Option<String> {
        let safe = self.get::<Layout>().safe.inflate(0.5);
        let hotspots = self.get::<Input>().hotspots.clone();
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
        let settled = self.get::<Canvas>().timing.screen_since
            + if screen.animates { 560 } else { 260 } * MILLI;
        self.until("the screen settles", || {
            let is_waiting = self.get::<Input>().hotspots.iter().any(|hotspot| hotspot.is_waiting);
            self.now() > settled && !is_waiting && !self.get::<Canvas>().is_loading()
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

    /// Looks further down a list, or at the next pages, as far as `most`.
    async fn leaf_through(&self, name: &str, most: usize) -> Step {
        for page in 2..=most {
            let window = self.get::<Input>().scroll.window;
            match window {
                Some(window) => self.drag(0.9 * window.height()).await,
                None => self.press("next-page").await?,
            }
            self.inspect(self.screen(), &format!("{name}-{page}")).await?;
        }
        Ok(())
    }

    /// Starts a game without its lobby, which has had its own visit.
    async fn begin(&self, plan: Plan) -> Step {
        self.world().write_message(Begin::Exactly(plan));
        self.frames(3).await;
        self.reach(PLAY).await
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
    save.wallet = Wallet::holding(128);
    save.challenge = Challenge { cleared: 2, current: 2 };
    save.count(Stat::Donuts, 23);
    save.count(Stat::Perfects, 61);
    for (score, level) in [(247, 7), (120, 4), (42, 2)] {
        save.enter_record(ModeKind::Endless, Record { score, level, day: 20_820, run: None });
    }
    pilot.setup.library.contents()[..7]
        .iter()
        .for_each(|content| save.reach_song(&content.row.song));
}

pub(super) async fn every_screen(pilot: &Pilot) -> Step {
    furnish(pilot);
    pilot.frames(2).await;
    // It lasts one frame now that everything is loaded, which is enough for a picture.
    pilot.world().write_message(Go::To(SPLASH));
    pilot.shot("splash").await?;
    pages(pilot).await?;
    games(pilot).await?;
    pilot.get::<Profile>().notice = Some(Notice::Newer);
    pilot.visit("menu", NOTICE, "notice").await?;
    pilot.get::<Profile>().edit().unfinished =
        Some(Unfinished::at(Plan::new(ModeKind::Endless, 1, 4)));
    pilot.press("ok").await?;
    pilot.inspect(NOTICE, "welcome-back").await?;
    pilot.press("no-thanks").await?;
    #[cfg(test_ad)]
    {
        pilot.press("gift").await?;
        pilot.visit("collect", GIFT, "gift-collected").await?;
        pilot.visit("double-gift", GIFT, "test-ad").await?;
        pilot.press("ad-complete").await?;
        pilot.press("close").await?;
        pilot.press("play").await?;
        pilot.clash().await?;
        pilot.inspect(CONTINUE, "continue-with-ad").await?;
        pilot.go_to_results().await?;
        pilot.press("menu").await?;
    }
    pilot.reach(MENU).await
}

async fn pages(pilot: &Pilot) -> Step {
    pilot.inspect(MENU, "menu").await?;
    let lists = [
        ("gift", GIFT, 1),
        ("shop", SHOP, 3),
        ("trophies", TROPHIES, 4),
        ("records", RECORDS, 2),
        ("mode-challenge", challenge::LOBBY, 1),
        ("mode-race", race::LOBBY, 1),
    ];
    for (button, screen, pages) in lists {
        pilot.visit(button, screen, button).await?;
        pilot.leaf_through(button, pages).await?;
        if screen == SHOP {
            pilot.visit(Id("candy", 7), SHOP, "shop-chosen").await?;
        }
        pilot.back().await;
    }
    let modes = [
        ("practice", practice::LOBBY),
        ("party", party::LOBBY),
        ("time_attack", time_attack::LOBBY),
    ];
    let settings = [
        ("audio-delay", CALIBRATE),
        ("data-sharing", PRIVACY),
        ("transfer", TRANSFER),
        ("credits", CREDITS),
    ];
    for (door, parent, children) in
        [("modes", MORE_MODES, &modes[..]), ("settings", SETTINGS, &settings)]
    {
        pilot.visit(door, parent, door).await?;
        for &(button, screen) in children {
            if screen == PRIVACY && pilot.find(button).is_none() {
                continue;
            }
            pilot.visit(button, screen, button).await?;
            pilot.leaf_through(button, if screen == CREDITS { 2 } else { 1 }).await?;
            pilot.back().await;
            pilot.check(format!("Back goes up from {button}"), pilot.screen() == parent);
        }
        pilot.back().await;
    }
    #[cfg(feature = "adhoc")]
    {
        pilot.visit("gm", crate::tools::gm::GM, "gm").await?;
        pilot.visit("gm-config", crate::tools::gm::GM_CONFIG, "gm-config").await?;
        pilot.back().await;
        pilot.back().await;
    }
    Ok(())
}

async fn games(pilot: &Pilot) -> Step {
    let play_out = |session: &mut Session| {
        Bot::new(Skill::Skilled, 1).play_game(&mut session.game, 600 * donut_rules::SECOND)
    };
    pilot.press("play").await?;
    pilot.reach(PLAY).await?;
    pilot.throw_safely().await?;
    pilot.inspect(PLAY, "play").await?;
    pilot.visit("pause", PAUSE, "pause").await?;

    pilot.begin(Plan::new(ModeKind::Endless, 1, 4)).await?;
    pilot.press("skip").await?;
    pilot.throw_safely().await?;
    pilot.inspect(PLAY, "boss").await?;
    pilot.clash().await?;
    pilot.inspect(CONTINUE, "continue").await?;
    pilot.press("no-thanks").await?;
    // A page with no portal and no analytics has nothing to ask.
    if pilot.screen() == CONSENT {
        pilot.inspect(CONSENT, "consent").await?;
        pilot.press("decline").await?;
    }
    pilot.inspect(RESULTS, "results").await?;

    pilot.begin(Plan::new(ModeKind::Challenge, 1, 2)).await?;
    pilot.clear_levels(1).await?;
    pilot.inspect(CONGRATULATION, "congratulation").await?;

    let seats = Seats([Sitter::Person, Sitter::Computer, Sitter::Person, Sitter::Computer]);
    for mode in [ModeKind::Race.into(), Mode::Party(seats), ModeKind::TimeAttack.into()] {
        let name = Mode::kind(mode).name();
        pilot.begin(Plan::new(mode, 1, 0)).await?;
        pilot.throw_safely().await?;
        pilot.inspect(PLAY, &format!("{name}-play")).await?;
        pilot.skip_to_results(play_out).await?;
        pilot.inspect(RESULTS, &format!("{name}-results")).await?;
    }
    pilot.press("retry").await?;
    pilot.throw_safely().await?;
    pilot.inspect(PLAY, "time_attack-ghost").await?;
    pilot.press("pause").await
}

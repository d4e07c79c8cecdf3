//! Results, and the congratulation for finishing Challenge.

use bevy::prelude::*;
use donut_rules::{Mode, Play};

use super::{Screen, party, race, time_attack};
use crate::ads::Ads;
use crate::audio::Sound;
use crate::gfx::colour::*;
use crate::gfx::motion::{pop, scatter};
use crate::gfx::{Type, area, art};
use crate::session::{Autoplay, Session};
use crate::ui::{Tone, Ui};

const TOP: f32 = 170.0;
const BOTTOM: f32 = 640.0;

/// The run is over for good.
pub(super) fn show(ui: &mut Ui, ads: &mut Ads) {
    let config = &ui.live.config;
    if ui.profile.earning
        && ui.profile.device.consent.is_none()
        && (config.ads_enabled || config.analytics_enabled)
    {
        return ui.nav.go(Screen::Consent);
    }
    ui.nav.go(Screen::Results);
    if ui.profile.earning {
        ads.run_ended(ui);
    }
}

pub(super) fn screen(mut ui: Ui, session: Res<Session>, autoplay: Res<Autoplay>) {
    let is_best = session.outcome.as_ref().is_some_and(|outcome| outcome.place == Some(0));
    let (title, is_win) = match &session.game.play {
        Play::Race(game) => (race::title(&ui, game), game.rank(0) == 1),
        Play::Party(game) => (party::title(&ui, &session, game), true),
        Play::Solo(_) if is_best => (ui.words.get("new-best"), true),
        Play::Solo(_) => (
            ui.words.get(if session.mode() == Mode::TimeAttack { "time-up" } else { "game-over" }),
            false,
        ),
    };
    if ui.nav.is_new {
        ui.audio.play(if is_win { Sound::NewBest } else { Sound::GameOver });
    }
    ui.dialog(title, [TOP, BOTTOM], |ui| {
        match &session.game.play {
            Play::Race(game) => race::results(ui, game),
            Play::Party(game) => party::results(ui, &session, game),
            Play::Solo(_) => summary(ui, &session),
        }
        let pressed =
            ui.worded("retry", area(0.0, 572.0, 282.0, 72.0), Tone::Go, Some(art::ICON_RETRY));
        if pressed || autoplay.is_on() && ui.age() > 0.6 {
            ui.retry(&session);
        }
        if ui.worded("menu", area(0.0, 690.0, 220.0, 58.0), Tone::Violet, Some(art::ICON_HOME)) {
            ui.nav.go(Screen::Menu);
        }
        if session.mode() == Mode::TimeAttack {
            time_attack::share_button(
                ui,
                area(0.0, 760.0, 220.0, 58.0),
                || session.share_code(),
                session.game.score(),
            );
        }
    });
}

pub(super) fn row(ui: &mut Ui, y: f32, icon: art::Art, label: &str, value: impl std::fmt::Display) {
    ui.canvas.pill(area(0.0, y, 278.0, 40.0), SAND);
    ui.canvas.put(icon, vec2(-116.0, y)).width(30.0);
    ui.canvas.text(
        ui.words.get(label),
        vec2(-94.0, y),
        Type::plain(19.0, INK).left().within(150.0),
    );
    ui.canvas.text(value, vec2(124.0, y), Type::plain(22.0, INK).right().within(66.0));
}

fn summary(ui: &mut Ui, session: &Session) {
    let (score, mode) = (session.game.score(), session.mode());
    let size = 76.0 * pop(ui.age() + 0.15, 0.35);
    ui.canvas.text(score, vec2(0.0, 326.0), Type::display(size).coloured(GOLD).within(270.0));
    let best = ui.profile.save.best(mode).max(score);
    row(ui, 402.0, art::ICON_CROWN, "best", best);
    match &session.ghost {
        Some(ghost) => row(ui, 448.0, art::ICON_TIMER, "ghost", ghost.final_score()),
        None => row(ui, 448.0, art::ICON_FLAG, "level-reached", session.game.stage() + 1),
    }
    row(ui, 494.0, art::FRUIT_STRAWBERRY, "fruit", format_args!("+{}", session.fruit));
}

pub(super) fn congratulation(mut ui: Ui, session: Res<Session>) {
    if ui.nav.is_new {
        ui.audio.play(Sound::Fanfare);
    }
    ui.dialog(ui.words.get("congratulations"), [TOP, BOTTOM], |ui| {
        let age = if ui.calm() { 9.0 } else { ui.age() };
        ui.canvas.put(art::SUN_RAYS, vec2(0.0, 352.0)).width(210.0).turn(age * 0.3).tint(GOLD);
        ui.canvas.put(art::ICON_TROPHY, vec2(0.0, 352.0)).width(116.0 * pop(age, 0.5));
        let praise = ui.words.with("challenge-won", session.game.stage() + 1);
        ui.canvas.paragraph(&praise, area(0.0, 442.0, 280.0, 52.0), Type::plain(20.0, INK));
        row(ui, 496.0, art::ICON_CROWN, "score", session.game.score());
        if ui.worded("menu", area(0.0, 572.0, 282.0, 72.0), Tone::Go, Some(art::ICON_HOME)) {
            ui.nav.go(Screen::Menu);
        }
    });
    let (view, age) = (ui.layout.view, ui.age());
    for bit in (0..60).filter(|_| !ui.profile.save.preferences.reduced_motion) {
        let fall = (scatter(bit + 100) + age * (0.16 + 0.14 * scatter(bit + 200))).fract();
        let at = view.min
            + view.size() * vec2(scatter(bit), fall)
            + Vec2::X * 14.0 * (age * 2.0 + bit as f32).sin();
        ui.canvas
            .put(art::SPRINKLE, at)
            .turn(age * 4.0 + bit as f32)
            .tint(SPRINKLES[bit as usize % 6]);
    }
}

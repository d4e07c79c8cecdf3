//! Results.

use bevy::prelude::*;
use donut_engine::shim::Platform;

use super::{CONSENT, MENU, consent};
use crate::look::*;
use crate::modes::{self, Begin};
use crate::nav::*;
use crate::player::ads::AdRequest;
use crate::player::{Live, Profile};
use crate::session::{Autoplay, Control, Session};

pub const RESULTS: Screen = Screen {
    name: "results",
    back: Back::To(&MENU),
    scenery: Scenery::Run,
    animates: false,
    allows_banner: false,
    allows_config_change: true,
};
/// Seconds for which a bot looks at its results.
const BOT_PAUSE: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(RESULTS), sound_verdict).add_screen(RESULTS, draw);
}

/// The run is over for good.
pub(super) fn show(
    ui: &mut Ui,
    session: &Session,
    profile: &Profile,
    live: &Live,
    platform: &Platform,
) {
    ui.ask(Control::Close);
    let has_a_question = profile.device.consent.is_none()
        && !consent::partners(platform).is_empty()
        && (live.config.ads_enabled || live.config.analytics_enabled);
    if session.by_person && has_a_question {
        return ui.ask(Go::To(CONSENT));
    }
    ui.ask(Go::To(RESULTS));
    if session.by_person {
        ui.ask(AdRequest::RunEnded);
    }
}

fn sound_verdict(mut ui: Ui, session: Res<Session>) {
    let is_win = modes::of(session.mode()).verdict(&ui.words, &session).is_win;
    ui.ask(if is_win { Sound::NewBest } else { Sound::GameOver });
}

fn draw(mut ui: Ui, session: Res<Session>, profile: Res<Profile>, autoplay: Res<Autoplay>) {
    let mode = modes::of(session.mode());
    ui.dialog(mode.verdict(&ui.words, &session).title, [170.0, 640.0], |ui, panel| {
        mode.results(ui, &session, &profile.save);
        if ui.worded("retry", main_button(panel), Tone::Go, Some(art::ICON_RETRY))
            || autoplay.is_on() && ui.age() > BOT_PAUSE
        {
            ui.ask(Begin::Retry);
        }
        let mut below = ui.under(panel);
        if ui.worded("menu", below.row(58.0), Tone::Violet, Some(art::ICON_HOME)) {
            ui.ask(Go::To(MENU));
        }
        modes::share_button(ui, below.row(58.0), &session);
    });
}

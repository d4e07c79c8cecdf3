//! Pause.

use bevy::prelude::*;

use super::Screen;
use crate::ads::Ads;
use crate::gfx::colour::INK;
use crate::gfx::{Type, area, art};
use crate::lifecycle::Presence;
use crate::session::{Session, lessons};
use crate::ui::{Tone, Ui};

pub(super) fn screen(
    mut ui: Ui,
    mut session: ResMut<Session>,
    presence: Res<Presence>,
    ads: Res<Ads>,
) {
    let pad_is_back = session
        .awaits_pad
        .take_if(|needed| ui.input.pads.iter().flatten().count() >= *needed)
        .is_some();
    let mut resume = std::mem::take(&mut ui.input.back) || pad_is_back;
    ui.dialog(ui.words.get("paused"), [230.0, 560.0], |ui| {
        if session.awaits_pad.is_some() {
            ui.canvas.paragraph(
                &ui.words.get("pad-unplugged"),
                area(0.0, 386.0, 270.0, 76.0),
                Type::plain(19.0, INK),
            );
        } else {
            let now = ui.profile.save.preferences.clone();
            if ui.switch("music", vec2(-84.0, 388.0), art::ICON_MUSIC, now.music) {
                ui.profile.edit().preferences.music ^= true;
            }
            if ui.switch("sound", vec2(0.0, 388.0), art::ICON_SOUND, now.sound) {
                ui.profile.edit().preferences.sound ^= true;
            }
            if ui.switch("vibration", vec2(84.0, 388.0), art::ICON_VIBRATION, now.vibration) {
                ui.profile.edit().preferences.vibration ^= true;
            }
        }
        resume |=
            ui.worded("resume", area(0.0, 486.0, 280.0, 72.0), Tone::Go, Some(art::ICON_PLAY));
        if ui.worded("menu", area(0.0, 614.0, 220.0, 58.0), Tone::Violet, Some(art::ICON_HOME)) {
            ui.nav.go(Screen::Menu);
        }
        // Keys and pads throw in play, so this is where they can reach it.
        if lessons::current(&session, ui).is_some()
            && ui.worded("skip-lessons", area(0.0, 684.0, 220.0, 58.0), Tone::Blue, None)
        {
            lessons::skip(&session, ui);
            resume = true;
        }
    });
    if resume && !presence.is_away() && !ads.policy.is_showing() {
        session.awaits_pad = None;
        session.resume(&mut ui);
    }
}

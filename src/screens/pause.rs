//! Pause.

use bevy::prelude::*;

use super::MENU;
use super::settings::SWITCHES;
use crate::look::*;
use crate::nav::*;
use crate::player::Profile;
use crate::session::{Control, Session};

pub const PAUSE: Screen = Screen {
    name: "pause",
    back: Back::Own,
    scenery: Scenery::Run,
    animates: false,
    allows_banner: false,
    allows_config_change: false,
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(PAUSE, draw);
}

fn draw(mut ui: Ui, session: Res<Session>, profile: Res<Profile>) {
    let pad_is_back =
        session.awaits_pad.is_some_and(|needed| ui.input.pads.iter().flatten().count() >= needed);
    let mut resume = ui.input.back || pad_is_back;
    ui.dialog(ui.words.get("paused"), [230.0, 560.0], |ui, panel| {
        let row = panel.place(Anchor::TOP, 127.0, [228.0, 60.0]);
        if session.awaits_pad.is_some() {
            ui.canvas.paragraph(
                &ui.words.get("pad-unplugged"),
                row.padded(-21.0, -8.0),
                plain(19.0, INK),
            );
        } else {
            for (switch, rect) in SWITCHES.iter().zip(row.columns::<3>(24.0)) {
                if ui.switch(switch.id, rect, switch.icon, switch.is_on(&profile)) {
                    ui.ask(switch.flipped(&profile));
                }
            }
        }
        resume |= ui.worded("resume", main_button(panel), Tone::Go, Some(art::ICON_PLAY));
        let mut below = ui.under(panel);
        if ui.worded("menu", below.row(58.0), Tone::Violet, Some(art::ICON_HOME)) {
            ui.ask(Go::To(MENU));
        }
        // Keys and pads throw in play, so this is where they can reach it.
        if session.lesson.is_some() && ui.worded("skip-lessons", below.row(58.0), Tone::Blue, None)
        {
            ui.ask(Control::SkipLessons);
            resume = true;
        }
    });
    if resume {
        ui.ask(Control::Resume);
    }
}

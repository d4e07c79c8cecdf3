//! Asks about analytics and personalised ads: once as the first run ends, and again from Settings.

use super::Screen;
use crate::gfx::colour::*;
use crate::gfx::{Type, area};
use crate::live::CHILD_DIRECTED;
use crate::ui::{Tone, Ui};

pub(super) fn screen(mut ui: Ui) {
    let after = if ui.nav.screen == Screen::Privacy { Screen::Settings } else { Screen::Results };
    if after == Screen::Settings {
        ui.page(ui.words.get("privacy"));
    }
    // Going back is no answer, so the question comes again after the next run.
    if std::mem::take(&mut ui.input.back) {
        ui.nav.go(after);
    }
    ui.dialog(ui.words.get("privacy"), [170.0, 680.0], |ui| {
        let question = ui.words.get(if CHILD_DIRECTED { "consent-child" } else { "consent" });
        ui.canvas.paragraph(&question, area(0.0, 402.0, 280.0, 240.0), Type::plain(18.0, INK));
        // The same size and colour, so that neither is the easier.
        for (accepted, id, y) in [(true, "accept", 556.0), (false, "decline", 622.0)] {
            if ui.worded(id, area(0.0, y, 270.0, 58.0), Tone::Blue, None) {
                ui.profile.device.answer(accepted);
                ui.profile.store_device();
                ui.nav.go(after);
            }
        }
    });
}

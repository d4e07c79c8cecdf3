//! Asks about analytics and personalised ads: once as the first run ends, and again from Settings.

use super::Screen;
use crate::gfx::colour::*;
use crate::gfx::{Type, area};
use crate::live::CHILD_DIRECTED;
use crate::platform::Command;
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
        let partners = if option_env!("DONUT_POSTHOG_HOST").is_some_and(|host| !host.is_empty()) {
            "Unity, AppsFlyer, Meta, PostHog"
        } else {
            "Unity, AppsFlyer, Meta"
        };
        let question =
            ui.words.with(if CHILD_DIRECTED { "consent-child" } else { "consent" }, partners);
        if let Some(url) = ui.live.links.privacy
            && ui.worded("privacy-policy", area(0.0, 724.0, 270.0, 52.0), Tone::Violet, None)
        {
            ui.platform.send(Command::OpenLink { url: url.to_owned() });
        }
        ui.canvas.paragraph(&question, area(0.0, 400.0, 286.0, 248.0), Type::plain(18.0, INK));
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

//! Asks about analytics and personalised ads, as the first run ends.

use bevy::prelude::*;
use donut_engine::shim::{Command, Platform};

use super::RESULTS;
use crate::look::*;
use crate::nav::*;
use crate::player::live::CHILD_DIRECTED;
use crate::player::{Change, Live};

/// Going back is no answer, so the question comes again after the next run.
pub const CONSENT: Screen = Screen {
    name: "consent",
    back: Back::To(&RESULTS),
    scenery: Scenery::Run,
    animates: true,
    allows_banner: false,
    allows_config_change: true,
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(CONSENT, |mut ui: Ui, live: Res<Live>, platform: Res<Platform>| {
        ask(&mut ui, &live, &platform, RESULTS)
    });
}

/// Who would learn of the player. With none, there is nothing to ask.
pub(super) fn partners(platform: &Platform) -> Vec<&str> {
    let mut partners =
        if platform.hello.no_vendors { Vec::new() } else { vec!["Unity", "AppsFlyer", "Meta"] };
    partners.extend(
        option_env!("DONUT_POSTHOG_HOST").filter(|host| !host.is_empty()).map(|_| "PostHog"),
    );
    partners
}

/// The question, which leads to `next`.
pub(super) fn ask(ui: &mut Ui, live: &Live, platform: &Platform, next: Screen) {
    ui.dialog(ui.words.get("privacy"), [170.0, 680.0], |ui, panel| {
        let partners = partners(platform).join(", ");
        let question = ui.words.with(
            if CHILD_DIRECTED {
                "consent-child"
            } else if platform.hello.no_vendors {
                "consent-no-ads"
            } else {
                "consent"
            },
            partners,
        );
        let mut rows = Column::new(276.0, 270.0, 8.0);
        ui.canvas.paragraph(&question, rows.sized([286.0, 243.0]), plain(18.0, INK));
        // The same size and colour, so that neither is the easier.
        for (accepted, id) in [(true, "accept"), (false, "decline")] {
            let rect = rows.row(58.0);
            let is_pressed = match next.scenery {
                Scenery::Run => ui.deliberate_button(id, rect, Tone::Blue, ui.words.get(id)),
                _ => ui.worded(id, rect, Tone::Blue, None),
            };
            if is_pressed {
                ui.ask(Change::Consent(accepted));
                ui.ask(Go::To(next));
            }
        }
        if let Some(url) = live.links.privacy
            && ui.worded(
                "privacy-policy",
                ui.under(panel).sized([ui.layout.either(270.0, 220.0), 52.0]),
                Tone::Violet,
                None,
            )
        {
            ui.ask(ToShim(Command::OpenLink { url: url.to_owned() }));
        }
    });
}

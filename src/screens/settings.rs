//! Settings.

use std::sync::Arc;

use bevy::prelude::*;
use donut_services::save::Preferences;

use super::Screen;
use crate::ads::Ads;
use crate::gfx::art::{self, Art};
use crate::gfx::colour::*;
use crate::gfx::{Type, area};
use crate::platform::Command;
use crate::ui::words::LANGUAGES;
use crate::ui::{Tone, Ui};

type Switch = fn(&mut Preferences) -> &mut bool;

const SWITCHES: [(&str, Art, Switch); 5] = [
    ("music", art::ICON_MUSIC, |it| &mut it.music),
    ("sound", art::ICON_SOUND, |it| &mut it.sound),
    ("vibration", art::ICON_VIBRATION, |it| &mut it.vibration),
    ("reduced-motion", art::ICON_MOTION, |it| &mut it.reduced_motion),
    ("left-handed", art::ICON_HAND_LEFT, |it| &mut it.left_handed),
];

/// A row with its value in a pill of `colour`. True when it is clicked.
fn row(
    ui: &mut Ui,
    place: usize,
    id: &'static str,
    icon: Art,
    value: Option<(Arc<str>, Colour)>,
) -> bool {
    ui.control(id, area(0.0, 178.0 + 68.0 * place as f32, 358.0, 63.0), |ui, rect| {
        ui.card(rect, true);
        ui.canvas.rounded(area(-146.0, -2.0, 46.0, 46.0), 15.0, VIOLET);
        ui.canvas.put(icon, vec2(-146.0, -2.0)).width(33.0);
        ui.canvas.text(
            ui.words.get(id),
            vec2(-113.0, -2.0),
            Type::plain(20.0, INK).left().within(if value.is_some() { 168.0 } else { 240.0 }),
        );
        if let Some((value, colour)) = value {
            ui.canvas.pill(area(114.0, -2.0, 104.0, 36.0), colour);
            ui.canvas.text(value, vec2(114.0, -2.0), Type::plain(17.0, WHITE).within(92.0));
        } else {
            ui.canvas.put(art::ICON_NEXT, vec2(150.0, -2.0)).width(26.0);
        }
    })
}

pub(super) fn screen(mut ui: Ui, ads: Res<Ads>) {
    ui.page(ui.words.get("settings"));
    let mut now = ui.profile.save.preferences.clone();
    let state = |ui: &Ui, on: bool| {
        Some(if on { (ui.words.get("on"), LEAF) } else { (ui.words.get("off"), rgb(0x7C6A8E)) })
    };
    for (place, (id, icon, switch)) in SWITCHES.into_iter().enumerate() {
        let value = state(&ui, *switch(&mut now));
        if row(&mut ui, place, id, icon, value) {
            *switch(&mut ui.profile.edit().preferences) ^= true;
        }
    }
    let language = if now.language.is_some() {
        ui.words.language.name.into()
    } else {
        ui.words.get("system-language")
    };
    if row(&mut ui, 5, "language", art::ICON_GLOBE, Some((language, PLUM))) {
        let current =
            LANGUAGES.iter().position(|language| Some(language.tag) == now.language.as_deref());
        ui.profile.edit().preferences.language = LANGUAGES
            .get(current.map_or(0, |place| place + 1))
            .map(|language| language.tag.to_owned());
    }
    let delay = Some((format!("{} ms", now.audio_delay_ms).into(), PLUM));
    let sharing = state(&ui, ui.profile.device.consent == Some(true));
    let pages = [
        ("audio-delay", art::ICON_TIMER, delay, Screen::Calibrate),
        ("data-sharing", art::ICON_SHIELD, sharing, Screen::Privacy),
        ("credits", art::ICON_INFO, None, Screen::Credits),
    ];
    for (place, (id, icon, value, screen)) in (6..).zip(pages) {
        if row(&mut ui, place, id, icon, value) {
            ui.nav.go(screen);
        }
    }
    let links = ui.live.links;
    for (id, x, page) in
        [("privacy-policy", -91.0, links.privacy), ("report-ad", 91.0, links.report_ad)]
    {
        if let Some(page) = page
            && ui.worded(id, area(x, 784.0, 176.0, 48.0), Tone::Violet, None)
        {
            let url = if id == "report-ad" {
                donut_services::ad_report::link(page, &ads.seen)
            } else {
                Some(page.to_owned())
            };
            ui.platform.commands.extend(url.map(|url| Command::OpenLink { url }));
        }
    }
    ui.canvas.text(
        concat!("v", env!("CARGO_PKG_VERSION")),
        vec2(0.0, 822.0),
        Type::plain(14.0, VIOLET),
    );
}

//! Settings.

use std::sync::Arc;

use bevy::prelude::*;
use donut_engine::shim::{Command, Platform};
use donut_liveops::ad_report;
use donut_progress::save::Preferences;

use super::{CALIBRATE, CREDITS, MENU, PRIVACY, TRANSFER, consent};
use crate::look::*;
use crate::nav::*;
use crate::player::{Ads, Change, Live, Profile};

pub const SETTINGS: Screen = Screen {
    name: "settings",
    back: Back::To(&MENU),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
/// Pause shows the first three.
pub(super) const SWITCHES: [Switch; 5] = [
    Switch { id: "music", icon: art::ICON_MUSIC, field: |it| &mut it.music },
    Switch { id: "sound", icon: art::ICON_SOUND, field: |it| &mut it.sound },
    Switch { id: "vibration", icon: art::ICON_VIBRATION, field: |it| &mut it.vibration },
    Switch { id: "reduced-motion", icon: art::ICON_MOTION, field: |it| &mut it.reduced_motion },
    Switch { id: "left-handed", icon: art::ICON_HAND_LEFT, field: |it| &mut it.left_handed },
];

pub(super) fn plugin(app: &mut App) {
    app.add_screen(SETTINGS, draw);
}

pub(super) struct Switch {
    pub id: &'static str,
    pub icon: Art,
    field: fn(&mut Preferences) -> &mut bool,
}

impl Switch {
    pub fn is_on(&self, profile: &Profile) -> bool {
        *(self.field)(&mut profile.save.preferences.clone())
    }

    pub fn flipped(&self, profile: &Profile) -> Change {
        let mut preferences = profile.save.preferences.clone();
        *(self.field)(&mut preferences) ^= true;
        Change::Preferences(preferences)
    }
}

/// What a row is set to, and the colour of the pill that says so.
type Value = Option<(Arc<str>, Colour)>;

fn on_or_off(ui: &Ui, on: bool) -> Value {
    Some(if on { (ui.words.get("on"), LEAF) } else { (ui.words.get("off"), rgb(0x7C6A8E)) })
}

/// True when it is clicked.
fn row(ui: &mut Ui, rows: &mut Column, id: &'static str, icon: Art, value: Value) -> bool {
    ui.control(id, rows.row(57.0), |ui, card| {
        ui.card(card, true);
        let face = card.translate(-2.0 * Vec2::Y);
        let badge = face.place(Anchor::LEFT, 10.0, [42.0; 2]);
        ui.canvas.rounded(badge, 15.0, VIOLET);
        ui.canvas.put(icon, badge.center()).width(33.0);
        let room = if value.is_some() { 168.0 } else { 240.0 };
        ui.canvas.text(
            ui.words.get(id),
            badge.at(Anchor::RIGHT, -10.0),
            plain(20.0, INK).left().within(room),
        );
        if let Some((value, colour)) = value {
            let pill = face.place(Anchor::RIGHT, 13.0, [104.0, 36.0]);
            ui.canvas.pill(pill, colour);
            ui.canvas.text(value, pill.center(), plain(17.0, WHITE).within(92.0));
        } else {
            ui.canvas.put(art::ICON_NEXT, face.at(Anchor::RIGHT, 29.0)).width(26.0);
        }
    })
}

fn draw(
    mut ui: Ui,
    profile: Res<Profile>,
    live: Res<Live>,
    ads: Res<Ads>,
    platform: Res<Platform>,
) {
    let has_partners = !consent::partners(&platform).is_empty();
    let ui = &mut ui;
    let preferences = &profile.save.preferences;
    ui.page(ui.words.get("settings"), profile.fruit());
    let rows = &mut ui.layout.pane(-1.0, 146.5, Column::new(146.5, PAGE_WIDTH, 4.5));
    for switch in &SWITCHES {
        if row(ui, rows, switch.id, switch.icon, on_or_off(ui, switch.is_on(&profile))) {
            ui.ask(switch.flipped(&profile));
        }
    }
    *rows = ui.layout.pane(1.0, 146.5, *rows);
    let language = if preferences.language.is_some() {
        ui.words.language.name.into()
    } else {
        ui.words.get("system-language")
    };
    if row(ui, rows, "language", art::ICON_GLOBE, Some((language, PLUM))) {
        let current = LANGUAGES
            .iter()
            .position(|language| Some(language.tag) == preferences.language.as_deref());
        let language = LANGUAGES
            .get(current.map_or(0, |place| place + 1))
            .map(|language| language.tag.to_owned());
        ui.ask(Change::Preferences(Preferences { language, ..preferences.clone() }));
    }
    let pages = [
        (
            "audio-delay",
            art::ICON_TIMER,
            Some((format!("{} ms", preferences.audio_delay_ms).into(), PLUM)),
            CALIBRATE,
        ),
        (
            "data-sharing",
            art::ICON_SHIELD,
            on_or_off(ui, profile.device.consent == Some(true)),
            PRIVACY,
        ),
        ("transfer", art::ICON_SHARE, None, TRANSFER),
        ("credits", art::ICON_INFO, None, CREDITS),
    ];
    for (id, icon, value, screen) in pages {
        if (screen != PRIVACY || has_partners) && row(ui, rows, id, icon, value) {
            ui.ask(Go::To(screen));
        }
    }
    let links = [
        ("privacy-policy", live.links.privacy.map(str::to_owned)),
        ("report-ad", live.links.report_ad.and_then(|page| ad_report::link(page, &ads.seen))),
    ];
    for ((id, url), rect) in links.into_iter().zip(rows.row(48.0).columns::<2>(6.0)) {
        if let Some(url) = url
            && ui.worded(id, rect, Tone::Violet, None)
        {
            ui.ask(ToShim(Command::OpenLink { url }));
        }
    }
    ui.canvas.text(
        concat!("v", env!("CARGO_PKG_VERSION")),
        rows.row(21.0).center(),
        plain(14.0, VIOLET),
    );
}

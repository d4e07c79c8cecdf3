//! The modes that have no button on the menu.

use bevy::prelude::*;

use super::{MENU, menu};
use crate::look::*;
use crate::modes::{self, Door};
use crate::nav::*;
use crate::player::{Live, Profile};

pub const MORE_MODES: Screen = Screen {
    name: "modes",
    back: Back::To(&MENU),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(MORE_MODES, draw);
}

fn draw(mut ui: Ui, profile: Res<Profile>, live: Res<Live>) {
    let cards = modes::ALL.iter().filter_map(|&mode| match modes::of(mode).door() {
        Door::List(icon, colour) if live.config.offers(mode) => Some((mode, (icon, colour))),
        _ => None,
    });
    let count = cards.clone().count();
    ui.list_page(
        ui.words.get("modes"),
        profile.fruit(),
        PAGE_BOTTOM,
        ui.layout.filled(CHOICES).bottom(count),
        |ui, _| {
            for (row, (mode, picture)) in cards.enumerate() {
                let words =
                    [ui.words.name("mode", mode.name()), ui.words.name("about", mode.name())];
                if ui.choice(mode.name().into(), row, picture, words, true) {
                    menu::enter(ui, mode);
                }
            }
        },
    );
    if count == 0 {
        ui.canvas.paragraph(
            &ui.words.get("no-modes"),
            area(0.0, 400.0, 320.0, 100.0),
            plain(20.0, LILAC),
        );
    }
}

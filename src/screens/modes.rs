//! The modes that have no button on the menu.

use std::sync::Arc;

use bevy::prelude::*;
use donut_rules::Mode;

use super::Screen;
use crate::gfx::art::{self, Art};
use crate::gfx::colour::*;
use crate::gfx::{Type, area};
use crate::ui::{Id, Ui};

/// A wide card in a list: a picture, a title and a few words. True when it is clicked.
pub(super) fn choice(
    ui: &mut Ui,
    id: Id,
    row: usize,
    (icon, colour): (Art, Colour),
    [title, about]: [Arc<str>; 2],
    open: bool,
) -> bool {
    ui.control(id, area(0.0, 228.0 + 146.0 * row as f32, 358.0, 134.0), |ui, rect| {
        ui.card(rect, open);
        let picture = vec2(-114.0, -3.0);
        ui.canvas.rounded(
            area(picture.x, picture.y, 106.0, 106.0),
            20.0,
            if open { colour } else { INK },
        );
        ui.canvas.put(art::SUN_RAYS, picture).width(104.0).alpha(if open { 0.6 } else { 0.0 });
        ui.canvas.put(if open { icon } else { art::ICON_LOCK }, picture).width(if open {
            76.0
        } else {
            50.0
        });
        let (strong, soft) = if open { (INK, PLUM) } else { (LILAC, LILAC) };
        ui.canvas.text(title, vec2(-48.0, -36.0), Type::plain(25.0, strong).left().within(210.0));
        ui.canvas.paragraph(&about, area(58.0, 16.0, 212.0, 68.0), Type::plain(16.0, soft).left());
    })
}

pub(super) fn screen(mut ui: Ui) {
    ui.page(ui.words.get("modes"));
    let modes = [
        (Mode::Daily, art::ICON_CALENDAR, PINK, None),
        (Mode::TimeAttack, art::ICON_SLOW_MOTION, ORANGE, Some(Screen::TimeAttack)),
        (Mode::Party, art::ICON_STAR, VIOLET, Some(Screen::PartySetup)),
        (Mode::Practice, art::ICON_TARGET, AQUA, Some(Screen::Practice)),
    ];
    let mut row = 0;
    for (mode, icon, colour, screen) in modes {
        if !ui.live.config.offers(mode) {
            continue;
        }
        let words = [ui.words.name("mode", mode.name()), ui.words.name("about", mode.name())];
        if choice(&mut ui, mode.name().into(), row, (icon, colour), words, true) {
            match screen {
                Some(screen) => ui.nav.go(screen),
                None => ui.play(mode),
            }
        }
        row += 1;
    }
    if row == 0 {
        ui.canvas.paragraph(
            &ui.words.get("no-modes"),
            area(0.0, 400.0, 320.0, 100.0),
            Type::plain(20.0, LILAC),
        );
    }
}

//! Credits, then the licences in full.

use std::sync::LazyLock;

use bevy::prelude::*;

use super::SETTINGS;
use crate::look::*;
use crate::nav::*;
use crate::player::Profile;

pub const CREDITS: Screen = Screen {
    name: "credits",
    back: Back::To(&SETTINGS),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
const SMALL_PRINT: Type = plain(13.5, INK).left().within(LINES.cell[0]);
const TOP: f32 = 148.0;
const CREDITS_HEIGHT: f32 = 570.0;
const MARGIN: f32 = 21.0;
const LINES: Grid = Grid::list(TOP + CREDITS_HEIGHT + 2.0 * MARGIN, [322.0, 17.4], 0.0);
static LICENCES: LazyLock<Vec<&str>> =
    LazyLock::new(|| SMALL_PRINT.wrap(include_str!("../../assets/licences.txt")));

pub(super) fn plugin(app: &mut App) {
    app.add_screen(CREDITS, draw);
}

fn draw(mut ui: Ui, profile: Res<Profile>) {
    let card = Column::new(TOP, PAGE_WIDTH, 0.0).row(LINES.bottom(LICENCES.len()) + MARGIN - TOP);
    ui.list_page(
        ui.words.get("credits"),
        profile.fruit(),
        PAGE_BOTTOM,
        card.max.y,
        |ui, in_view| {
            // Its ends are drawn only when they are near, so that its middle is not stretched for miles.
            ui.card(card.intersect(in_view.inflate(100.0)), true);
            ui.canvas.paragraph(
                &ui.words.get("credits-text"),
                card.place(Anchor::TOP, MARGIN, [314.0, CREDITS_HEIGHT]),
                plain(18.0, INK),
            );
            for line in LINES.within(in_view, LICENCES.len()) {
                ui.canvas.text(LICENCES[line], LINES.cell(line).at(Anchor::LEFT, 0.0), SMALL_PRINT);
            }
        },
    );
}

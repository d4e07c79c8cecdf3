//! Credits, then the licences in full, a page at a time.

use std::sync::LazyLock;

use bevy::prelude::*;

use crate::gfx::colour::*;
use crate::gfx::{Type, area};
use crate::ui::Ui;

const LINES_A_PAGE: usize = 33;
const SMALL_PRINT: Type = Type::plain(13.5, INK).left().within(322.0);

static LICENCES: LazyLock<Vec<&str>> =
    LazyLock::new(|| SMALL_PRINT.wrap(include_str!("../../assets/licences.txt")));

pub(super) fn screen(mut ui: Ui) {
    ui.page(ui.words.get("credits"));
    ui.card(area(0.0, 458.0, 358.0, 620.0), true);
    match ui.pager(806.0, 1 + LICENCES.len().div_ceil(LINES_A_PAGE), 1).start {
        0 => ui.canvas.paragraph(
            &ui.words.get("credits-text"),
            area(0.0, 454.0, 314.0, 570.0),
            Type::plain(18.0, INK),
        ),
        page => {
            for (row, line) in
                LICENCES.iter().skip((page - 1) * LINES_A_PAGE).take(LINES_A_PAGE).enumerate()
            {
                ui.canvas.text(line, vec2(-161.0, 178.0 + 17.4 * row as f32), SMALL_PRINT);
            }
        }
    }
}

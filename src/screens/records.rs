//! The top ten of each mode.

use bevy::prelude::*;
use donut_rules::{MILLI, Micros, Mode};
use donut_services::progress::daily::date_of;
use donut_services::progress::records::Board;

use super::race::Stopwatch;
use crate::gfx::colour::*;
use crate::gfx::{Type, area};
use crate::ui::Ui;

pub(super) fn screen(mut ui: Ui) {
    ui.page(ui.words.get("records"));
    let modes =
        Mode::ALL.into_iter().filter(|&mode| mode != Mode::Practice && ui.live.config.offers(mode));
    let boards: Vec<_> = modes
        .flat_map(|mode| {
            (0..if mode == Mode::Race { 3 } else { 1 }).map(move |course| Board { mode, course })
        })
        .collect();
    let Some(&board) = boards.get(ui.pager(806.0, boards.len(), 1).start) else { return };
    let title = match board.mode {
        Mode::Race => ui.words.name("course", &(board.course + 1).to_string()),
        mode => ui.words.name("mode", mode.name()),
    };
    ui.canvas.text(title, vec2(0.0, 172.0), Type::display(28.0).coloured(GOLD));
    let table = ui.profile.save.table(board).to_vec();
    for place in 0..10 {
        let (y, record) = (228.0 + 56.0 * place as f32, table.get(place));
        ui.canvas.rounded(
            area(0.0, y, 358.0, 50.0),
            18.0,
            if record.is_some() { CREAM } else { INK.with_alpha(0.6) },
        );
        let medal = [GOLD, LILAC, ORANGE].get(place).filter(|_| record.is_some());
        ui.canvas.disc(
            vec2(-151.0, y),
            34.0,
            *medal.unwrap_or(if record.is_some() { &SAND } else { &PLUM }),
        );
        ui.canvas.text(
            place + 1,
            vec2(-151.0, y),
            Type::plain(19.0, if record.is_some() { INK } else { LILAC }),
        );
        let Some(record) = record else { continue };
        let (score, detail) = match board.mode {
            Mode::Race => (
                Stopwatch(Micros::from(record.score) * MILLI).to_string(),
                ui.words.with("rank", record.level),
            ),
            Mode::Party => (record.score.to_string(), ui.words.with("rounds", record.level)),
            _ => (record.score.to_string(), ui.words.with("level", record.level)),
        };
        ui.canvas.text(score, vec2(-122.0, y), Type::plain(26.0, INK).left().within(96.0));
        ui.canvas.text(detail, vec2(28.0, y), Type::plain(17.0, PLUM).within(96.0));
        ui.canvas.text(date_of(record.day), vec2(166.0, y), Type::plain(14.0, COCOA).right());
    }
}

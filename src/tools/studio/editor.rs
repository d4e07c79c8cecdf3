//! Changes a row while it plays, and copies it back out for the sheet.

use std::fmt::Display;

use bevy::prelude::*;
use donut_content::level_row::{CANDIES, MAX_ANGLES, SPEEDS};
use donut_engine::shim::Command;
use donut_rules::units::{DEGREE_PER_SECOND, TURN, apart};
use donut_rules::{Angle, DEGREE};

use super::loader::Loader;
use super::player::Player;
use crate::look::*;

const STEP: i64 = 5;
const STEPPERS: Grid = Grid { top: 444.0, columns: 2, cell: [178.0, 48.0], gap: [10.0, 8.0] };

/// Gives -1, 0 or 1.
fn stepper(ui: &mut Ui, place: usize, label: &str, value: impl Display) -> i64 {
    let mut cell = STEPPERS.cell(place);
    let at = cell.center();
    ui.canvas.text(label, at - Vec2::Y * 13.0, plain(13.0, LILAC).within(80.0));
    ui.canvas.text(value, at + Vec2::Y * 8.0, plain(19.0, WHITE).within(80.0));
    let less = ui.button(Id("less", place), cell.cut_left(48.0), Tone::Violet, art::ICON_MINUS);
    i64::from(ui.button(Id("more", place), cell.cut_right(48.0), Tone::Violet, art::ICON_PLUS))
        - i64::from(less)
}

/// Removes the last angle, or adds one as far as can be from `others` and the rest.
fn resize(angles: &mut Vec<Angle>, others: &[Angle], step: i64) {
    let room = |place: &Angle| angles.iter().chain(others).map(|&taken| apart(taken, *place)).min();
    match step {
        1 if angles.len() < MAX_ANGLES => {
            angles.extend((0..360 / STEP).rev().map(|place| place * STEP * DEGREE).max_by_key(room))
        }
        -1 => drop(angles.pop()),
        _ => {}
    }
}

/// `chosen` is which stuck candy or fruit the angle stepper moves.
pub(super) fn panel(ui: &mut Ui, player: &mut Player, loader: &Loader, chosen: &mut usize) {
    ui.canvas.rounded(Rect::new(-191.0, 432.0, 191.0, ui.layout.view.max.y + 30.0), 22.0, NIGHT);
    let mut row = player.loaded.content.row.clone();
    row.candies = row
        .candies
        .saturating_add_signed(stepper(ui, 0, "Candies", row.candies) as i32)
        .clamp(*CANDIES.start(), *CANDIES.end());
    for (tier, (speed, name)) in
        row.speeds.iter_mut().zip(["Slow °/s", "Medium °/s", "Fast °/s"]).enumerate()
    {
        let [low, high] =
            [SPEEDS.start(), SPEEDS.end()].map(|&limit| i64::from(limit) * DEGREE_PER_SECOND);
        *speed = (*speed
            + STEP * DEGREE_PER_SECOND * stepper(ui, 1 + tier, name, *speed as f32 / 1e3))
        .clamp(low, high);
    }
    let steps =
        [stepper(ui, 4, "Stuck", row.stuck.len()), stepper(ui, 5, "Fruits", row.fruits.len())];
    resize(&mut row.stuck, &row.fruits, steps[0]);
    resize(&mut row.fruits, &row.stuck, steps[1]);
    let (stuck, count) = (row.stuck.len(), row.stuck.len() + row.fruits.len());
    *chosen = (*chosen).min(count.saturating_sub(1));
    if let Some(angle) = row.stuck.iter_mut().chain(&mut row.fruits).nth(*chosen) {
        let name = if *chosen < stuck {
            format!("Stuck {}", *chosen + 1)
        } else {
            format!("Fruit {}", *chosen - stuck + 1)
        };
        *angle = (*angle
            + STEP * DEGREE * stepper(ui, 7, "Angle", format_args!("{}°", *angle / DEGREE)))
        .rem_euclid(TURN);
        *chosen = (*chosen as i64 + stepper(ui, 6, "Move", name)).rem_euclid(count as i64) as usize;
    }

    let is_fair = player.loaded.verdict.winnable && player.loaded.verdict.always_a_gap;
    let (words, colour) = if player.is_judged {
        (player.loaded.summary(), if is_fair { GREEN } else { ORANGE })
    } else {
        ("Checking…".to_owned(), LILAC)
    };
    ui.canvas.paragraph(&words, area(0.0, 689.0, 356.0, 44.0), plain(17.0, colour));
    row.fruit_spin ^= ui.button(
        "fruit-spin",
        area(-94.0, 744.0, 178.0, 50.0),
        if row.fruit_spin { Tone::Gold } else { Tone::Violet },
        if row.fruit_spin { "Fruit spins" } else { "Fruit is still" },
    );
    if ui.button("copy", area(94.0, 744.0, 178.0, 50.0), Tone::Blue, "Copy row") {
        ui.ask(ToShim(Command::Copy { text: row.to_line(b'\t') }));
        ui.ask(Toast::new(art::ICON_TICK, "Copied. Paste it over the row in your sheet.".into()));
    }
    if row != player.loaded.content.row {
        player.edit(row, loader);
    }
}

//! The trophies, with progress towards each.

use std::sync::Arc;

use bevy::prelude::*;
use donut_services::progress::catalogue::{CANDIES, Unlock};
use donut_services::progress::trophies::{TROPHIES, Trophy};

use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::ui::Ui;

const PER_PAGE: usize = 6;

pub(super) fn goal(ui: &Ui, trophy: &Trophy) -> Arc<str> {
    ui.words.with(&format!("goal-{}", trophy.stat.key()), trophy.goal)
}

pub(super) fn screen(mut ui: Ui) {
    ui.page(ui.words.get("trophies"));
    for place in ui.pager(806.0, TROPHIES.len(), PER_PAGE) {
        let (trophy, y) = (&TROPHIES[place], 198.0 + 103.0 * (place % PER_PAGE) as f32);
        let won = ui.profile.save.trophies.contains(trophy.id);
        let (progress, goal) =
            (ui.profile.save.stat(trophy.stat).min(trophy.goal), goal(&ui, trophy));
        ui.card(area(0.0, y, 358.0, 96.0), won);
        ui.canvas.put(art::ICON_TROPHY, vec2(-134.0, y - 3.0)).width(60.0).tint(if won {
            WHITE
        } else {
            VIOLET.with_alpha(0.5)
        });
        let (strong, soft) = if won { (INK, PLUM) } else { (WHITE, LILAC) };
        ui.canvas.text(
            ui.words.name("trophy", trophy.id),
            vec2(-94.0, y - 27.0),
            Type::plain(20.0, strong).left().within(216.0),
        );
        ui.canvas.text(goal, vec2(-94.0, y - 4.0), Type::plain(15.0, soft).left().within(260.0));
        ui.bar(
            area(-6.0, y + 21.0, 176.0, 16.0),
            progress as f32 / trophy.goal as f32,
            if won { SAND } else { NIGHT },
            GOLD,
        );
        ui.canvas.text(
            format_args!("{progress}/{}", trophy.goal),
            vec2(164.0, y + 21.0),
            Type::plain(17.0, if won { INK } else { GOLD }).right(),
        );
        if won {
            ui.canvas.put(art::ICON_TICK, vec2(-112.0, y + 20.0)).width(26.0);
        }
        if let Some((candy, _)) =
            CANDIES.iter().find(|(_, unlock)| *unlock == Unlock::Trophy(trophy.id))
        {
            ui.canvas.put(art::candy(candy), vec2(150.0, y - 27.0)).scale(0.36).turn(0.9);
        }
    }
}

//! The trophies, with progress towards each.

use std::sync::Arc;

use bevy::prelude::*;
use donut_progress::Save;
use donut_progress::catalogue::{CANDIES, Unlock};
use donut_progress::trophies::{self, Trophy};

use super::MENU;
use crate::look::*;
use crate::nav::*;
use crate::player::Profile;

pub const TROPHIES: Screen = Screen {
    name: "trophies",
    back: Back::To(&MENU),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
const CARDS: Grid = Grid::list(150.0, [PAGE_WIDTH, 96.0], 7.0);

pub(super) fn plugin(app: &mut App) {
    app.add_screen(TROPHIES, draw);
}

pub(super) fn goal(ui: &Ui, trophy: &Trophy) -> Arc<str> {
    ui.words.with(&format!("goal-{}", trophy.stat.key()), trophy.goal)
}

fn draw(mut ui: Ui, profile: Res<Profile>) {
    let cards = ui.layout.filled(CARDS);
    let all = trophies::TROPHIES;
    ui.list_page(
        ui.words.get("trophies"),
        profile.fruit(),
        PAGE_BOTTOM,
        cards.bottom(all.len()),
        |ui, in_view| {
            cards
                .within(in_view, all.len())
                .for_each(|place| card(ui, cards.cell(place), &all[place], &profile.save));
        },
    );
}

fn card(ui: &mut Ui, card: Rect, trophy: &Trophy, save: &Save) {
    let is_won = save.trophies.contains(trophy.id);
    let progress = save.stat(trophy.stat).min(trophy.goal);
    let [cup, strong, soft, track, count] = if is_won {
        [WHITE, INK, PLUM, SAND, INK]
    } else {
        [VIOLET.with_alpha(0.5), WHITE, LILAC, NIGHT, GOLD]
    };
    ui.card(card, is_won);
    let mut inside = card.padded(15.0, 12.0).translate(-3.0 * Vec2::Y);
    let picture = inside.cut_left(60.0);
    inside.cut_left(10.0);
    let [name, goal_line, meter] = [(); 3].map(|()| inside.cut_top(24.0));
    ui.canvas.put(art::ICON_TROPHY, picture.center()).width(picture.width()).tint(cup);
    ui.canvas.text(
        ui.words.name("trophy", trophy.id),
        name.at(Anchor::LEFT, 0.0),
        plain(20.0, strong).left().within(216.0),
    );
    let goal = goal(ui, trophy);
    ui.canvas.text(goal, goal_line.at(Anchor::LEFT, 0.0), plain(15.0, soft).left().within(260.0));
    ui.bar(
        meter.place(Anchor::LEFT, 0.0, [176.0, 16.0]),
        progress as f32 / trophy.goal as f32,
        track,
        GOLD,
    );
    ui.canvas.text(
        format_args!("{progress}/{}", trophy.goal),
        meter.at(Anchor::RIGHT, 0.0),
        plain(17.0, count).right(),
    );
    if is_won {
        ui.canvas.put(art::ICON_TICK, meter.at(Anchor::LEFT, -18.0)).width(26.0);
    }
    if let Some((candy, _)) =
        CANDIES.iter().find(|(_, unlock)| *unlock == Unlock::Trophy(trophy.id))
    {
        ui.canvas.put(art::candy(candy), name.at(Anchor::RIGHT, 14.0)).scale(0.36).turn(0.9);
    }
}

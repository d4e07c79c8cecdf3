//! The config in use, where each value came from, and overrides.

use bevy::prelude::*;
use donut_engine::time::WallClock;
use donut_liveops::config::KEYS;
use donut_liveops::config::value::{Kind, Value};

use super::orders::Gm;
use super::script::Order;
use crate::look::*;
use crate::nav::*;
use crate::player::{Live, Profile};

/// It shows fetches as they arrive, so it never rests.
pub const GM_CONFIG: Screen = Screen {
    name: "gm-config",
    back: Back::Opener,
    scenery: Scenery::None,
    animates: true,
    allows_banner: true,
    allows_config_change: true,
};

const NOTE: Type = plain(14.0, LILAC).left().within(356.0);
const CARDS: Grid = Grid::list(266.0, [PAGE_WIDTH, 68.0], 4.0);

pub(super) fn plugin(app: &mut App) {
    app.add_screen(GM_CONFIG, draw);
}

fn draw(
    mut ui: Ui,
    mut gm: ResMut<Gm>,
    profile: Res<Profile>,
    live: Res<Live>,
    wall: Res<WallClock>,
) {
    ui.page("Config".into(), profile.fruit());
    let applied = &live.applied;
    let age = applied.fetched_at.map_or("never fetched".to_owned(), |at| {
        format!("fetched {} s ago", wall.unix_seconds() - at)
    });
    let problems: Vec<_> = applied
        .trouble
        .iter()
        .cloned()
        .chain(applied.resolved.problems.iter().map(ToString::to_string))
        .collect();
    let status = [
        live.source.clone().unwrap_or("No source: the defaults apply".to_owned()),
        format!("{age}; {} problems", problems.len()),
        format!("Install {}", profile.device.install_id),
    ];
    let mut rows = Column::new(142.5, PAGE_WIDTH, 0.0);
    for line in status {
        ui.canvas.text(NOTE.shorten(&line), rows.row(19.0).at(Anchor::LEFT, 1.0), NOTE);
    }
    let orders = [("gm-fetch", Order::Fetch), ("gm-clear", Order::ClearOverrides)];
    for ((id, order), rect) in orders.into_iter().zip(rows.skip(8.5).row(48.0).columns::<2>(8.0)) {
        if ui.button(id, rect, Tone::Blue, &*order.to_string()) {
            gm.running.push_back(order);
        }
    }
    let values = live.config.values();
    let count = problems.len() + KEYS.len();
    ui.list([CARDS.top - 4.0, PAGE_BOTTOM], [0.0; 2], CARDS.bottom(count), |ui, in_view| {
        // One more each way, for the focus to move to.
        for place in CARDS.within(in_view.inflate(CARDS.cell[1]), count) {
            ui.card(CARDS.cell(place), false);
            let inside = CARDS.cell(place).padded(12.0, 6.0).translate(-2.0 * Vec2::Y);
            match place.checked_sub(problems.len()) {
                None => ui.canvas.paragraph(&problems[place], inside, plain(14.0, GOLD)),
                Some(key) => gm.running.extend(key_row(ui, &live, key, &values[key].1, inside)),
            }
        }
    });
}

/// A key, its value and where that came from. Gives an override if one was asked for.
fn key_row(ui: &mut Ui, live: &Live, place: usize, value: &Value, mut row: Rect) -> Option<Order> {
    let key = KEYS[place];
    let origin = match live.applied.resolved.values.get(key.name) {
        _ if live.overrides.contains_key(key.name) => "override".to_owned(),
        Some(setting) => setting.row.map_or("last good".to_owned(), |row| format!("row {row}")),
        None => "default".to_owned(),
    };
    let [less, more] = row.cut_right(101.0).padded(0.0, 4.0).columns(5.0);
    let note = NOTE.within(row.width());
    ui.canvas.text(
        key.name,
        row.cut_top(30.0).at(Anchor::LEFT, 0.0),
        plain(15.0, WHITE).left().within(row.width()),
    );
    ui.canvas.text(
        note.shorten(&format!("{origin}: {value}")),
        row.at(Anchor::LEFT, 0.0),
        note.coloured(GOLD),
    );
    if matches!(key.kind, Kind::Text | Kind::Version | Kind::Link) {
        return None;
    }
    let less = ui.button(Id("gm-less", place), less, Tone::Violet, art::ICON_MINUS);
    let more = ui.button(Id("gm-more", place), more, Tone::Violet, art::ICON_PLUS);
    let step = f64::from(i8::from(more) - i8::from(less));
    let next = match (key.kind, value) {
        (Kind::Whole(low, high), &Value::Whole(now)) => (f64::from(now)
            + step * f64::from(1 + now / 20))
        .clamp(low.into(), high.into())
        .to_string(),
        (Kind::Number(low, high), &Value::Number(now)) => {
            format!("{:.2}", (now + step * if now < 3.0 { 0.05 } else { 0.5 }).clamp(low, high))
        }
        _ => more.to_string(),
    };
    (less || more).then_some(Order::Set(key.name, next))
}

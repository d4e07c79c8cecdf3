//! The GM panel and its config page. They are for the team, and in English only.

use bevy::prelude::*;
use donut_services::config::KEYS;
use donut_services::config::value::{Kind, Value};

use super::Gm;
use super::script::{Order, SWITCHES, Script};
use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::lifecycle::Presence;
use crate::platform::Command;
use crate::screens::Screen;
use crate::ui::{Id, Tone, Ui};

const KEYS_A_PAGE: usize = 7;
const NOTE: Type = Type::plain(14.0, LILAC).left().within(356.0);

fn cell(place: usize) -> Rect {
    area(
        if place.is_multiple_of(2) { -92.0 } else { 92.0 },
        250.0 + 62.0 * (place / 2) as f32,
        176.0,
        54.0,
    )
}

pub fn panel(mut ui: Ui, mut gm: ResMut<Gm>, mut level: Local<u32>, mut error: Local<String>) {
    ui.page("GM".into());
    *level = level.saturating_sub(u32::from(ui.button(
        "gm-less",
        area(-148.0, 182.0, 62.0, 56.0),
        Tone::Blue,
        art::ICON_MINUS,
    )));
    *level +=
        u32::from(ui.button("gm-more", area(148.0, 182.0, 62.0, 56.0), Tone::Blue, art::ICON_PLUS));
    if ui.button(
        "gm-level",
        area(0.0, 182.0, 220.0, 56.0),
        Tone::Go,
        &*format!("Level {}", *level + 1),
    ) {
        gm.give(Order::Level(*level + 1));
    }
    for (place, (switch, name)) in SWITCHES.into_iter().enumerate() {
        let on = gm.is_on(switch);
        if ui.button(
            name,
            cell(place),
            if on { Tone::Gold } else { Tone::Violet },
            &*format!("{name} {}", if on { "on" } else { "off" }),
        ) {
            gm.give(Order::Switch(switch, !on));
        }
    }
    let orders = [
        ("gm-fruit", Order::Fruit(500), Tone::Violet),
        ("gm-wait", Order::Wait(5), Tone::Violet),
        ("gm-reset", Order::ResetSave, Tone::Pink),
    ];
    for (place, (id, order, tone)) in (4..).zip(orders) {
        if ui.button(id, cell(place), tone, &*order.to_string()) {
            gm.give(order);
        }
    }
    if ui.button("gm-config", cell(7), Tone::Blue, "Config") {
        ui.nav.go(Screen::GmConfig);
    }
    if ui.button(
        "gm-queue",
        cell(8),
        Tone::Gold,
        if gm.draft.is_some() { "Run script" } else { "Queue" },
    ) {
        match gm.draft.take() {
            Some(draft) => gm.running.extend(draft),
            None => gm.draft = Some(Vec::new()),
        }
    }
    if ui.button("gm-paste", cell(9), Tone::Blue, "Paste script") {
        ui.platform.send(Command::Paste);
    }
    match ui.platform.pasted().map(Script::parse) {
        Some(Ok(script)) => (gm.draft, *error) = (Some(script.0), String::new()),
        Some(Err(mistake)) => *error = mistake,
        None => {}
    }
    let script = gm
        .draft
        .as_ref()
        .map(|draft| draft.iter().map(Order::to_string).collect::<Vec<_>>().join("; "));
    let hint = "Queue collects the buttons that you press into a script, to run in order.";
    ui.canvas.paragraph(
        script.as_deref().unwrap_or(hint),
        area(0.0, 630.0, 350.0, 170.0),
        Type::plain(17.0, LILAC),
    );
    ui.canvas.paragraph(&error, area(0.0, 770.0, 350.0, 80.0), Type::plain(17.0, GOLD));
}

pub fn config_page(mut ui: Ui, mut gm: ResMut<Gm>, mut presence: ResMut<Presence>) {
    ui.page("Config".into());
    presence.busy = true;
    let (live, now) = (&ui.live, ui.wall.unix_seconds());
    let age = live
        .applied
        .fetched_at
        .map_or("never fetched".to_owned(), |at| format!("fetched {} s ago", now - at));
    let problems: Vec<_> = live
        .applied
        .trouble
        .iter()
        .cloned()
        .chain(live.applied.resolved.problems.iter().map(ToString::to_string))
        .collect();
    let status = [
        live.source.clone().unwrap_or("No source: the defaults apply".to_owned()),
        format!("{age}; {} problems", problems.len()),
        format!("Install {}", ui.profile.device.install_id),
    ];
    for (row, line) in status.into_iter().enumerate() {
        ui.canvas.text(NOTE.shorten(&line), vec2(-178.0, 152.0 + 19.0 * row as f32), NOTE);
    }
    for (id, x, order) in
        [("gm-fetch", -92.0, Order::Fetch), ("gm-clear", 92.0, Order::ClearOverrides)]
    {
        if ui.button(id, area(x, 232.0, 176.0, 48.0), Tone::Blue, &*order.to_string()) {
            gm.running.push_back(order);
        }
    }
    let values = ui.live.config.values();
    for place in ui.pager(806.0, problems.len() + KEYS.len(), KEYS_A_PAGE) {
        let y = 300.0 + 72.0 * (place % KEYS_A_PAGE) as f32;
        ui.card(area(0.0, y, 358.0, 68.0), false);
        match place.checked_sub(problems.len()) {
            None => ui.canvas.paragraph(
                &problems[place],
                area(0.0, y - 2.0, 334.0, 56.0),
                Type::plain(14.0, GOLD),
            ),
            Some(key) => gm.running.extend(key_row(&mut ui, key, &values[key].1, y)),
        }
    }
}

/// A key, its value and where that came from. Gives an override if one was asked for.
fn key_row(ui: &mut Ui, place: usize, value: &Value, y: f32) -> Option<Order> {
    let key = KEYS[place];
    let origin = match ui.live.applied.resolved.values.get(key.name) {
        _ if ui.live.overrides.contains_key(key.name) => "override".to_owned(),
        Some(setting) => setting.row.map_or("last good".to_owned(), |row| format!("row {row}")),
        None => "default".to_owned(),
    };
    ui.canvas.text(key.name, vec2(-166.0, y - 14.0), Type::plain(15.0, WHITE).left().within(226.0));
    ui.canvas.text(
        NOTE.within(226.0).shorten(&format!("{origin}: {value}")),
        vec2(-166.0, y + 10.0),
        NOTE.coloured(GOLD),
    );
    if matches!(key.kind, Kind::Text | Kind::Version | Kind::Link) {
        return None;
    }
    let less = ui.button(
        Id("gm-less", place),
        area(92.0, y - 2.0, 48.0, 48.0),
        Tone::Violet,
        art::ICON_MINUS,
    );
    let more = ui.button(
        Id("gm-more", place),
        area(145.0, y - 2.0, 48.0, 48.0),
        Tone::Violet,
        art::ICON_PLUS,
    );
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

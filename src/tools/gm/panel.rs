//! The GM panel, and its button on the menu.

use bevy::prelude::*;
use donut_engine::shim::{Command, Platform};

use super::config_page::GM_CONFIG;
use super::orders::Gm;
use super::script::{Order, SWITCHES, Script};
use crate::look::*;
use crate::nav::*;
use crate::player::Profile;
use crate::screens::MENU;
use crate::stage::Stage;

pub const GM: Screen = Screen {
    name: "gm",
    back: Back::To(&MENU),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};

const BUTTONS: Grid = Grid { top: 223.0, columns: 2, cell: [176.0, 54.0], gap: [8.0; 2] };

pub(super) fn plugin(app: &mut App) {
    app.add_screen(MENU, door).add_screen(GM, draw);
}

fn door(mut ui: Ui, stage: Res<Stage>) {
    ui.within(stage.menu_frame(&ui.layout), |ui| {
        let wrench = |ui: &mut Ui, _| _ = ui.canvas.put(art::ICON_WRENCH, Vec2::ZERO).width(34.0);
        if ui.control("gm", area(-8.0, TOP_BAR, 48.0, 48.0), wrench) {
            ui.ask(Go::To(GM));
        }
    });
}

fn draw(
    mut ui: Ui,
    mut gm: ResMut<Gm>,
    profile: Res<Profile>,
    platform: Res<Platform>,
    mut stage: Local<u32>,
    mut error: Local<String>,
) {
    ui.page("GM".into(), profile.fruit());
    let mut stepper = Column::new(154.0, PAGE_WIDTH, 0.0).row(56.0);
    *stage = stage.saturating_sub(u32::from(ui.button(
        "gm-less",
        stepper.cut_left(62.0),
        Tone::Blue,
        art::ICON_MINUS,
    )));
    *stage += u32::from(ui.button("gm-more", stepper.cut_right(62.0), Tone::Blue, art::ICON_PLUS));
    if ui.button("gm-level", stepper.padded(7.0, 0.0), Tone::Go, &*format!("Level {}", *stage + 1))
    {
        gm.give(Order::Level(*stage + 1));
    }
    let mut cells = (0..).map(|place| BUTTONS.cell(place));
    let mut button = |ui: &mut Ui, id, tone, label: &str| {
        cells.next().is_some_and(|cell| ui.button(Id(id, 0), cell, tone, label))
    };
    for (switch, name) in SWITCHES {
        let on = gm.is_on(switch);
        if button(
            &mut ui,
            name,
            if on { Tone::Gold } else { Tone::Violet },
            &Order::Switch(switch, on).to_string(),
        ) {
            gm.give(Order::Switch(switch, !on));
        }
    }
    for (id, order, tone) in [
        ("gm-fruit", Order::Fruit(500), Tone::Violet),
        ("gm-wait", Order::Wait(5), Tone::Violet),
        ("gm-reset", Order::ResetSave, Tone::Pink),
    ] {
        if button(&mut ui, id, tone, &order.to_string()) {
            gm.give(order);
        }
    }
    if button(&mut ui, "gm-config", Tone::Blue, "Config") {
        ui.ask(Go::To(GM_CONFIG));
    }
    if button(
        &mut ui,
        "gm-queue",
        Tone::Gold,
        if gm.draft.is_some() { "Run script" } else { "Queue" },
    ) {
        match gm.draft.take() {
            Some(draft) => gm.running.extend(draft),
            None => gm.draft = Some(Vec::new()),
        }
    }
    if button(&mut ui, "gm-paste", Tone::Blue, "Paste script") {
        ui.ask(ToShim(Command::Paste));
    }
    match platform.pasted().map(Script::parse) {
        Some(Ok(script)) => {
            gm.draft = Some(script.0);
            error.clear();
        }
        Some(Err(mistake)) => *error = mistake,
        None => {}
    }
    let script = gm
        .draft
        .as_ref()
        .map(|draft| draft.iter().map(Order::to_string).collect::<Vec<_>>().join("; "));
    let hint = "Queue collects the buttons that you press into a script, to run in order.";
    let mut rows = Column::new(545.0, 350.0, 15.0);
    ui.canvas.paragraph(script.as_deref().unwrap_or(hint), rows.row(170.0), plain(17.0, LILAC));
    ui.canvas.paragraph(&error, rows.row(80.0), plain(17.0, GOLD));
}

//! The playable ad: two donuts and a boss, then a way to install the game. It keeps nothing.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use donut_content::Library;
use donut_engine::shim::Command;
use donut_engine::time::Machine;
use donut_host::memory::Memory;
use donut_rules::{MILLI, Micros, ModeKind};

use crate::look::*;
use crate::modes::Begin;
use crate::nav::*;
use crate::options::Options;
use crate::player::{self, Data};
use crate::screens::{MENU, PLAY};
use crate::session::Session;

pub const INSTALL: Screen = Screen {
    name: "install",
    back: Back::Own,
    scenery: Scenery::Run,
    animates: false,
    allows_banner: false,
    allows_config_change: false,
};

/// Of the shipped levels, from 0. `web/build/playable.js` packs their songs.
const LEVELS: [usize; 3] = [0, 1, 4];
const RULES: &str = "key,value\nchallenge.first_level,1\nchallenge.levels,3\nads.enabled,no\nanalytics.enabled,no\n";
/// Just before the game would move on by itself.
const AFTERMATH: Micros = 700 * MILLI;

pub(crate) fn start(app: &mut App, shipped: &Library) {
    app.add_screen(MENU, |mut ui: Ui| ui.ask(Begin::at(ModeKind::Challenge, 0)));
    app.add_screen(PLAY, offer).add_screen(INSTALL, end_card);
    let world = app.world_mut();
    world.resource_mut::<Options>().play = Some(ModeKind::Challenge);
    let storage = &mut world.resource_mut::<Machine>().into_inner().0.storage;
    *storage = Arc::new(Memory::default());
    storage.write("rules.csv".as_ref(), RULES.as_bytes()).expect("it is only memory");
    let shipped = Library::new(LEVELS.map(|level| shipped.contents()[level].clone()).into())
        .expect("it has levels");
    player::open(
        world,
        Data {
            folder: Path::new(""),
            config: Some("rules.csv"),
            shipped,
            posthog: None,
            seed: donut_host::fresh_seed(),
        },
    );
}

fn install_button(ui: &mut Ui, rect: Rect, tone: Tone) {
    if ui.deliberate_button("install", rect, tone, ui.words.get("install")) {
        // The page knows which store.
        ui.ask(ToShim(Command::OpenLink { url: String::new() }));
    }
}

fn offer(mut ui: Ui, session: Res<Session>) {
    // Ad networks forbid leaving on the first tap.
    if !session.game.inputs().is_empty() {
        let rect = area(ui.layout.to_side(128.0), ui.layout.to_bottom(712.0), 116.0, 48.0);
        install_button(&mut ui, rect, Tone::Gold);
    }
    if session.ended_at.is_some_and(|ended| ui.canvas.timing.now - ended > AFTERMATH) {
        ui.ask(Go::To(INSTALL));
    }
}

fn end_card(mut ui: Ui, session: Res<Session>) {
    let is_won = session.game.round().left == 0;
    ui.dialog(
        ui.words.get(if is_won { "you-win" } else { "so-close" }),
        [170.0, 640.0],
        |ui, panel| {
            let mut rows = Column::new(280.0, 278.0, 0.0);
            ui.canvas.put(art::LOGO, rows.row(160.0).center()).width(270.0);
            ui.canvas.paragraph(&ui.words.get("install-pitch"), rows.row(84.0), plain(20.0, INK));
            install_button(ui, main_button(panel), Tone::Go);
            if ui.worded("retry", ui.under(panel).row(58.0), Tone::Violet, Some(art::ICON_RETRY)) {
                ui.ask(Begin::at(ModeKind::Challenge, 0));
            }
        },
    );
}

//! Moving progress to or from another device.

use bevy::prelude::*;
use donut_engine::shim::{Command, Platform};
use donut_progress::Save;
use donut_progress::transfer::TransferError;

use super::SETTINGS;
use crate::look::*;
use crate::nav::*;
use crate::player::{Change, Profile};

pub const TRANSFER: Screen = Screen {
    name: "transfer",
    back: Back::To(&SETTINGS),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(TRANSFER), |mut commands: Commands| {
        commands.insert_resource(Outcome(None))
    });
    app.add_screen(TRANSFER, draw);
}

/// The message about the last paste.
#[derive(Resource)]
struct Outcome(Option<&'static str>);

fn draw(mut ui: Ui, mut outcome: ResMut<Outcome>, profile: Res<Profile>, platform: Res<Platform>) {
    ui.page(ui.words.get("transfer"), profile.fruit());
    let mut rows = ui.layout.pane(-1.0, 180.0, Column::new(158.0, 290.0, 14.0));
    let card = rows.sized([PAGE_WIDTH, 320.0]);
    ui.card(card, true);
    let mut inside = card.padded(24.0, 22.0);
    let badge = inside.cut_top(84.0).center();
    ui.canvas.disc(badge, 80.0, VIOLET);
    ui.canvas.put(art::ICON_SHARE, badge).width(52.0);
    ui.canvas.paragraph(&ui.words.get("transfer-how"), inside, plain(19.0, INK));
    rows = ui.layout.pane(1.0, 180.0, rows);
    if ui.worded("send-progress", rows.row(64.0), Tone::Blue, Some(art::ICON_SHARE)) {
        ui.ask(ToShim(Command::Share { text: profile.save.to_code(), picture: None }));
    }
    if ui.worded("paste-progress", rows.row(64.0), Tone::Violet, None) {
        ui.ask(ToShim(Command::Paste));
    }
    if let Some(pasted) = platform.pasted().map(Save::from_code) {
        ui.ask(if pasted.is_ok() { Sound::Gift } else { Sound::Denied });
        outcome.0 = Some(match pasted {
            Ok(save) => {
                ui.ask(Change::Import(save.into()));
                "progress-moved"
            }
            Err(TransferError::NotACode) => "progress-missing",
            Err(TransferError::Damaged) => "code-damaged",
            Err(TransferError::Newer) => "progress-newer",
        });
    }
    if let Some(message) = outcome.0 {
        ui.canvas.paragraph(&ui.words.get(message), rows.sized([340.0, 90.0]), plain(19.0, GOLD));
    }
}

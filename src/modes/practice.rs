//! Practice: any level that has been reached, for nothing.

use bevy::prelude::*;
use donut_progress::ledger::Tally;
use donut_rules::ModeKind;

use super::{Begin, Door, Presentation};
use crate::look::level_map::{LevelMap, Progress, Stop};
use crate::look::*;
use crate::nav::*;
use crate::player::{Live, Profile};
use crate::session::Conduct;
use crate::stage::hud::{self, Hud};

pub const LOBBY: Screen = Screen {
    name: "practice",
    back: Back::Opener,
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};

pub struct Practice;

impl Tally for Practice {
    fn earns(&self) -> bool {
        false
    }
}

impl Conduct for Practice {}

impl Presentation for Practice {
    fn door(&self) -> Door {
        Door::List(art::ICON_TARGET, AQUA)
    }

    fn lobby(&self) -> Option<Screen> {
        Some(LOBBY)
    }

    fn add_screens(&self, app: &mut App) {
        app.add_screen(LOBBY, lobby);
    }

    fn hud(&self, ui: &mut Ui, run: Hud) {
        hud::level_track(ui, run.session);
        hud::score(ui, run, Some("mode-practice"));
        hud::ammo(ui, run.session);
    }
}

fn lobby(mut ui: Ui, profile: Res<Profile>, live: Res<Live>) {
    let stops = live.library.contents().iter().enumerate().map(|(place, content)| {
        let is_reached = place == 0 || profile.save.has_reached(&content.row.song);
        Stop {
            progress: if is_reached { Progress::Open } else { Progress::Locked },
            is_boss: content.row.boss.is_some(),
        }
    });
    let map = LevelMap {
        title: ui.words.get("mode-practice"),
        heading: None,
        fruit: profile.fruit(),
        stops: &stops.collect::<Vec<_>>(),
        current: None,
    };
    if let Some(stage) = map.show(&mut ui) {
        ui.ask(Begin::at(ModeKind::Practice, stage));
    }
    ui.canvas.paragraph(
        &ui.words.get("about-practice"),
        ui.layout.either(area(0.0, 730.0, 330.0, 56.0), area(280.0, 470.0, 200.0, 110.0)),
        plain(18.0, LILAC),
    );
}

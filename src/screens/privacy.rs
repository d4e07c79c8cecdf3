//! The question about analytics and personalised ads, asked again from Settings.

use bevy::prelude::*;
use donut_engine::shim::Platform;

use super::{SETTINGS, consent};
use crate::look::*;
use crate::nav::*;
use crate::player::{Live, Profile};

pub const PRIVACY: Screen = Screen {
    name: "privacy",
    back: Back::To(&SETTINGS),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(PRIVACY, draw);
}

fn draw(mut ui: Ui, profile: Res<Profile>, live: Res<Live>, platform: Res<Platform>) {
    ui.page(ui.words.get("privacy"), profile.fruit());
    consent::ask(&mut ui, &live, &platform, SETTINGS);
}

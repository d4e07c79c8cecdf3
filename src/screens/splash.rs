//! The splash: the menu's sky and logo, before the rest arrives.

use bevy::prelude::*;

use super::MENU;
use crate::look::*;
use crate::modes::{Begin, ghost_lobby, main_mode};
use crate::nav::*;
use crate::options::Options;
use crate::player::{Live, Profile};

pub const SPLASH: Screen = Screen {
    name: "splash",
    back: Back::Leave,
    scenery: Scenery::Menu,
    animates: true,
    allows_banner: false,
    allows_config_change: true,
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(SPLASH, wait);
}

fn wait(
    mut ui: Ui,
    mut options: ResMut<Options>,
    profile: Res<Profile>,
    live: Res<Live>,
    mut has_drawn: Local<bool>,
) {
    ui.canvas.preload(art::donut("mascot").sheet);
    // The first frame has only asked for its pictures.
    if !std::mem::replace(&mut *has_drawn, true) || ui.canvas.is_loading() {
        return;
    }
    ui.ask(Go::To(MENU));
    // The lobby starts the race, or says what is wrong with the code.
    if let Some(lobby) =
        options.ghost.as_ref().and(ghost_lobby(&live.config)).filter(|_| !profile.is_second_copy)
    {
        options.play = None;
        return ui.ask(Go::To(lobby));
    }
    // A page that is loaded again still has its link, and a run that was cut short comes first.
    if cfg!(web) && profile.save.unfinished.is_some() {
        options.play = None;
    }
    let mode = options.play.take().or(options.autoplay.then(|| main_mode(&live.config)));
    if let Some(mode) = mode.filter(|_| !profile.is_second_copy) {
        ui.ask(Begin::mode(mode));
    }
}

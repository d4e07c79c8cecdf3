//! Hit The Donut's Bevy app. It draws, plays sound and turns touches into taps; the rules are in
//! `donut-rules`, and saves, content and policy in `donut-services`.

pub mod ads;
pub mod audio;
mod engine;
pub mod gfx;
#[cfg(feature = "adhoc")]
pub mod gm;
pub mod launch;
pub mod lifecycle;
pub mod live;
pub mod options;
pub mod platform;
pub mod profile;
pub mod screens;
pub mod session;
pub mod smoke;
pub mod stage;
#[cfg(studio)]
pub mod studio;
pub mod tracking;
pub mod ui;
pub mod wall;

use bevy::prelude::*;

pub use launch::run;
#[cfg(not(desktop))]
pub use launch::run_on_phone;

/// One frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// The wall clock ticks and the shim's events arrive.
    Wall,
    /// The song clock, the layout and the language catch up.
    Clock,
    /// A smoke scenario or a test sends its touches.
    Pilot,
    Input,
    /// Focus, ads and config have their say before play goes on.
    Lifecycle,
    /// Taps go to the rules.
    Play,
    /// The stage answers what the rules reported.
    React,
    Draw,
    Overlay,
    /// The screen changes and the save is written.
    Finish,
    /// Commands go to the shim.
    Send,
}

/// What the game and the Content Tool share.
fn core_plugin(app: &mut App) {
    use Frame::*;
    app.configure_sets(
        Update,
        (Wall, Clock, Pilot, Input, Lifecycle, Play, React, Draw, Overlay, Finish, Send).chain(),
    );
    app.init_resource::<gfx::Canvas>().init_resource::<screens::Nav>().init_resource::<ads::Ads>();
    app.add_systems(Update, smoke::pilot::fly.in_set(Pilot));
    app.add_plugins((wall::plugin, platform::plugin, audio::plugin, ui::plugin, lifecycle::plugin));
}

fn game_plugin(app: &mut App) {
    app.add_plugins((profile::plugin, live::plugin, tracking::plugin, ads::plugin));
    app.add_plugins((session::plugin, stage::plugin, screens::plugin, smoke::plugin));
    #[cfg(feature = "adhoc")]
    app.add_plugins(gm::plugin);
}

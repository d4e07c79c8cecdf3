//! One frame, in order.

use bevy::input::InputSystems;
use bevy::prelude::*;

/// The sets up to `Start` are in `PreUpdate`, so a change of screen that they ask for is made
/// before anything is drawn. The rest are in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// The wall clock ticks and the shim's events arrive.
    Arrive,
    /// The song clock, the layout and the language catch up.
    Clock,
    /// A smoke scenario or a test sends its touches.
    Pilot,
    Input,
    /// Focus, ads and config have their say before play goes on.
    Lifecycle,
    /// A run that was asked for begins.
    Start,
    /// Taps go to the rules.
    Play,
    /// The stage answers what the rules reported.
    React,
    /// What stands behind the screen is drawn.
    Scenery,
    /// The screen draws itself, and asks for things with messages.
    Draw,
    Overlay,
    /// Listeners do what was asked.
    Act,
    /// Sound is played, events are tracked and the save is queued.
    Finish,
    /// Commands for the shim are gathered, and a stand-in for one may take some.
    Gather,
    Send,
}

pub(crate) fn plugin(app: &mut App) {
    use Frame::*;
    app.configure_sets(
        PreUpdate,
        (Arrive, Clock, Pilot, Input, Lifecycle, Start).chain().after(InputSystems),
    );
    app.configure_sets(
        Update,
        (Play, React, Scenery, Draw, Overlay, Act, Finish, Gather, Send).chain(),
    );
}

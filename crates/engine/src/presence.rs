//! Going to the background and coming back, and resting when nothing moves.

use std::time::Duration;

use bevy::prelude::*;
use bevy_window::{AppLifecycle, WindowEvent};

use donut_host::clock::{Micros, SECOND};

use crate::audio::Audio;
use crate::frame::Frame;
use crate::gfx::Canvas;
use crate::input::Input;
use crate::shim::{Command, Event, Platform, ToShim, Visibility};
use crate::time::WallClock;

/// Long enough for a screen's entrance to finish.
const SETTLE: Micros = SECOND;
const RESTING_FRAME: Duration = Duration::from_millis(500);
/// A gamepad cannot wake the window, so it has to be looked at.
const RESTING_FRAME_WITH_PAD: Duration = Duration::from_millis(80);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Presence>();
    app.add_systems(PreUpdate, follow.in_set(Frame::Input));
    app.add_systems(Update, rest.in_set(Frame::Gather));
    #[cfg(not(target_family = "wasm"))]
    app.init_resource::<bevy::winit::WinitSettings>()
        .add_systems(Update, tell_winit.in_set(Frame::Send));
}

#[derive(Resource, Default)]
pub struct Presence {
    suspended: bool,
    /// None if the shim does not say.
    visibility: Option<Visibility>,
    /// None until the window first gets the focus; some window managers never give it.
    focused: Option<bool>,
    pub ignores_focus: bool,
    /// Something of the game's own covers it, such as an ad. It is silent and rests.
    pub is_covered: bool,
    /// True for the frame in which the player went. It may be the last that the system allows.
    pub left: bool,
    /// True for the frame in which the player came back.
    pub returned: bool,
    /// Whether the last absence was more than an ad or, on a phone, the notification shade.
    pub had_left_app: bool,
    left_while_covered: bool,
    /// Set in any frame by something that needs the next one soon.
    pub busy: bool,
    /// How long the next frame can wait if nothing happens.
    pub rest: Option<Duration>,
}

impl Presence {
    pub fn is_away(&self) -> bool {
        self.suspended
            || self.visibility.is_some_and(|state| state != Visibility::Active)
            || self.focused == Some(false) && !self.ignores_focus
    }

    /// Whether the player can see the game.
    pub fn is_in_view(&self) -> bool {
        !self.is_away() && !self.is_covered
    }
}

fn follow(
    mut presence: ResMut<Presence>,
    mut window: MessageReader<WindowEvent>,
    platform: Res<Platform>,
    mut shim: MessageWriter<ToShim>,
) {
    let was_away = presence.is_away();
    let mut was_ever_away = false;
    let mut was_in_background = false;
    for event in window.read() {
        match event {
            WindowEvent::AppLifecycle(state) => {
                presence.suspended = !state.is_active() || *state == AppLifecycle::WillSuspend
            }
            WindowEvent::WindowFocused(focus) if focus.focused || presence.focused.is_some() => {
                presence.focused = Some(focus.focused)
            }
            _ => continue,
        }
        was_ever_away |= presence.is_away();
    }
    for event in &platform.events {
        let Event::Presence { state } = *event else { continue };
        presence.visibility = Some(state);
        was_ever_away |= presence.is_away();
        was_in_background |= state == Visibility::Background;
        if state == Visibility::Covered {
            // It goes out at the end of this frame, after the pause and the save.
            shim.write(ToShim(Command::PutAway));
        }
    }
    presence.left = was_ever_away && !was_away;
    presence.returned = (was_away || was_ever_away) && !presence.is_away();
    if presence.left {
        presence.left_while_covered = presence.is_covered;
        presence.had_left_app = presence.visibility.is_none() && !presence.is_covered;
    }
    presence.had_left_app |= was_in_background && !presence.left_while_covered;
}

fn rest(
    mut presence: ResMut<Presence>,

    mut audio: NonSendMut<Audio>,
    input: Res<Input>,
    canvas: Res<Canvas>,
    wall: Res<WallClock>,
    mut last_busy: Local<Micros>,
) {
    audio.set_awake(presence.is_in_view());
    if std::mem::take(&mut presence.busy)
        || input.active
        || input.scroll.is_moving()
        || canvas.is_loading()
    {
        *last_busy = wall.now;
    }
    presence.rest = match wall.now - last_busy.max(canvas.timing.screen_since) {
        ..SETTLE => None,
        _ if presence.is_away() => Some(Duration::from_secs(3_600)),
        _ if input.pads.iter().any(Option::is_some) => Some(RESTING_FRAME_WITH_PAD),
        _ => Some(RESTING_FRAME),
    };
}

#[cfg(not(target_family = "wasm"))]
fn tell_winit(presence: Res<Presence>, mut winit: ResMut<bevy::winit::WinitSettings>) {
    use bevy::winit::UpdateMode;

    let mode = presence.rest.map_or(UpdateMode::Continuous, UpdateMode::reactive_low_power);
    winit.focused_mode = mode;
    winit.unfocused_mode = mode;
}

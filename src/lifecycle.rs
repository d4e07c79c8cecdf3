//! Going to the background and coming back, and resting when nothing moves.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{AppLifecycle, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use donut_rules::{Micros, SECOND};

use crate::Frame;
use crate::ads::Ads;
use crate::platform::{Command, Event, Visibility};
use crate::screens::Screen;
use crate::session::Session;
use crate::ui::Ui;

/// Long enough for a screen's entrance to finish.
const SETTLE: Micros = SECOND;
const RESTING_FRAME: Duration = Duration::from_millis(500);
/// A gamepad cannot wake the window, so it has to be looked at.
const RESTING_FRAME_WITH_PAD: Duration = Duration::from_millis(80);

pub fn plugin(app: &mut App) {
    app.init_resource::<Presence>().init_resource::<WinitSettings>();
    app.add_systems(Update, (follow_window.in_set(Frame::Lifecycle), pace.in_set(Frame::Finish)));
    app.add_systems(Last, save_on_exit);
}

#[derive(Resource, Default)]
pub struct Presence {
    suspended: bool,
    /// None if the shim does not say.
    visibility: Option<Visibility>,
    /// None until the window first gets the focus; some window managers never give it.
    focused: Option<bool>,
    pub ignores_focus: bool,
    /// True for the frame in which the player came back.
    pub returned: bool,
    /// Whether the last absence was more than an ad or, on a phone, the notification shade.
    pub had_left_app: bool,
    /// Set in any frame by something that needs the next one soon.
    pub busy: bool,
}

impl Presence {
    pub fn is_away(&self) -> bool {
        self.suspended
            || self.visibility.is_some_and(|state| state != Visibility::Active)
            || self.focused == Some(false) && !self.ignores_focus
    }
}

fn follow_window(
    mut ui: Ui,
    mut presence: ResMut<Presence>,
    mut events: MessageReader<WindowEvent>,
    session: Option<ResMut<Session>>,
    ads: Res<Ads>,
    mut left_for_ad: Local<bool>,
) {
    let (was_away, mut left) = (presence.is_away(), false);
    for event in events.read() {
        match event {
            WindowEvent::AppLifecycle(state) => {
                presence.suspended = !state.is_active() || *state == AppLifecycle::WillSuspend
            }
            WindowEvent::WindowFocused(focus) if focus.focused || presence.focused.is_some() => {
                presence.focused = Some(focus.focused)
            }
            _ => continue,
        }
        left |= presence.is_away() && !was_away;
    }
    let (mut covered, mut backgrounded) = (false, false);
    for event in &ui.platform.events {
        if let Event::Presence { state } = *event {
            presence.visibility = Some(state);
            covered |= state == Visibility::Covered;
            backgrounded |= state == Visibility::Background;
            left |= presence.is_away() && !was_away;
        }
    }
    presence.returned = (was_away || left) && !presence.is_away();
    let interrupted = presence.is_away()
        || left
        || ui.audio.device_lost
        || ads.policy.is_showing()
        || ui.platform.events.contains(&Event::Interrupted);
    if let Some(mut session) = session.filter(|_| interrupted) {
        session.pause(&mut ui);
    }
    ui.audio.set_awake(!presence.is_away() && !ads.policy.is_showing());
    if left {
        *left_for_ad = ads.policy.is_showing();
        presence.had_left_app = presence.visibility.is_none() && !*left_for_ad;
        // This may be the last frame that the system allows.
        put_away(&mut ui);
    }
    if covered {
        ui.platform.send(Command::PutAway);
    }
    presence.had_left_app |= backgrounded && !*left_for_ad;
    if presence.returned {
        ui.live.remote.note_return();
    }
}

fn put_away(ui: &mut Ui) {
    ui.profile.flush();
    ui.tracking.analytics.flush();
    ui.live.remote.note_clean_stop();
}

fn pace(
    mut ui: Ui,
    mut presence: ResMut<Presence>,
    mut winit: ResMut<WinitSettings>,
    ads: Res<Ads>,
    mut last_busy: Local<Micros>,
    mut awake: Local<bool>,
) {
    let playing = ui.nav.screen == Screen::Play;
    if std::mem::replace(&mut *awake, playing) != playing {
        ui.platform.send(Command::KeepAwake { on: playing });
    }
    let moving = ui.nav.screen.is_animated() && !presence.is_away() && !ads.policy.is_showing();
    if std::mem::take(&mut presence.busy)
        || moving
        || ui.input.active
        || ui.toasts.current().is_some()
        || ui.canvas.is_loading()
    {
        *last_busy = ui.wall.now;
    }
    let mode = match ui.wall.now - last_busy.max(ui.nav.since) {
        ..SETTLE => UpdateMode::Continuous,
        _ if presence.is_away() => UpdateMode::reactive_low_power(Duration::from_secs(3_600)),
        _ if ui.input.pads.iter().any(Option::is_some) => {
            UpdateMode::reactive_low_power(RESTING_FRAME_WITH_PAD)
        }
        _ => UpdateMode::reactive_low_power(RESTING_FRAME),
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}

fn save_on_exit(exits: MessageReader<AppExit>, mut ui: Ui) {
    if !exits.is_empty() {
        put_away(&mut ui);
    }
}

//! The line to the operating system: commands go out to a shim and events come back.

#[cfg(target_os = "android")]
mod android;
#[cfg(desktop)]
pub mod desktop;
#[cfg(target_os = "ios")]
pub mod ios;
#[cfg(any(target_os = "android", test))]
pub mod java;

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
pub use donut_services::protocol::{Command, Event, Finger, Haptic, Hello, Visibility};

use donut_rules::Micros;

use crate::Frame;
use crate::wall::{Wall, monotonic};

pub fn plugin(app: &mut App) {
    app.init_resource::<Platform>();
    app.add_systems(
        Update,
        (receive.in_set(Frame::Wall).after(crate::wall::tick), send.in_set(Frame::Send)),
    );
    if let Some(proxy) = app.world().get_resource::<EventLoopProxyWrapper>() {
        WAKER.set((**proxy).clone()).ok();
    }
}

/// Translates, and decides nothing. It is only called on the main thread.
pub trait Shim {
    fn send(&mut self, command: Command);

    fn poll(&mut self, _events: &mut Vec<Event>) {}
}

/// With no shim, the game plays on without haptics, ads or the rest.
pub struct NoShim;

impl Shim for NoShim {
    fn send(&mut self, _: Command) {}
}

/// What a platform's entry point hands to the game.
pub struct Host {
    pub shim: Box<dyn Shim>,
    pub hello: Hello,
    pub data_dir: PathBuf,
}

#[derive(Resource, Default)]
pub struct Platform {
    /// What arrived for this frame.
    pub events: Vec<Event>,
    /// What will arrive next frame, from a part of the game that stands in for a shim.
    pub injected: Vec<Event>,
    /// What goes out at the end of this frame.
    pub commands: Vec<Command>,
    pub hello: Hello,
}

impl Platform {
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn pasted(&self) -> Option<&str> {
        self.events.iter().find_map(|event| {
            if let Event::Clipboard { text } = event { Some(text.as_str()) } else { None }
        })
    }
}

/// Reaches the shim from any thread, for a smoke report when the main one has panicked or hung.
pub static LAST_WORDS: OnceLock<Box<dyn Fn(Command) + Send + Sync>> = OnceLock::new();
/// Each with the wall time at which it came.
static POSTED: Mutex<Vec<(Micros, Event)>> = Mutex::new(Vec::new());
static WAKER: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

/// Delivers an event from any thread, and wakes the game if its screen is still.
pub fn post(event: Event) {
    if let Ok(mut posted) = POSTED.lock() {
        posted.push((monotonic(), event));
    }
    if let Some(waker) = WAKER.get() {
        waker.send_event(WinitUserEvent::WakeUp).ok();
    }
}

pub fn post_json(json: &str) {
    match donut_services::protocol::decode(json) {
        Ok(event) => post(event),
        Err(error) => log::warn!("the shim sent a message that is not understood: {error}"),
    }
}

/// Touches and keys have aged while they waited for a frame.
fn take_posted(now: Micros) -> Vec<Event> {
    let posted = POSTED.lock().map(|mut posted| std::mem::take(&mut *posted)).unwrap_or_default();
    let aged = |(came, mut event): (Micros, Event)| {
        if let Event::Touch { age, .. } | Event::Key { age, .. } = &mut event {
            *age += now - came;
        }
        event
    };
    posted.into_iter().map(aged).collect()
}

fn receive(mut platform: ResMut<Platform>, wall: Res<Wall>, mut shim: NonSendMut<Box<dyn Shim>>) {
    let Platform { events, injected, hello, .. } = &mut *platform;
    events.clear();
    events.append(injected);
    events.extend(take_posted(wall.now));
    shim.poll(events);
    for event in events {
        if let Event::Locale { tag } = event {
            hello.locale.clone_from(tag);
        }
    }
}

fn send(mut platform: ResMut<Platform>, mut shim: NonSendMut<Box<dyn Shim>>) {
    platform.commands.drain(..).for_each(|command| shim.send(command));
}

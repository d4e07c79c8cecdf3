//! The line to the operating system: commands go out to a shim and events come back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use bevy::prelude::*;

use donut_host::Clock;
use donut_host::clock::Micros;
pub use donut_host::protocol::{Command, Event, Finger, Haptic, Hello, Visibility};
use donut_host::tasks::lock;

use crate::frame::Frame;
use crate::time::{Machine, WallClock};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ToShim>();
    app.add_systems(PreUpdate, receive.in_set(Frame::Arrive).after(crate::time::tick));
    app.add_systems(Update, (gather.in_set(Frame::Gather), send.in_set(Frame::Send)));
    CLOCK.set(app.world().resource::<Machine>().clock.clone()).ok();
    #[cfg(not(target_family = "wasm"))]
    if let Some(proxy) = app.world().get_resource::<bevy::winit::EventLoopProxyWrapper>() {
        let proxy = (**proxy).clone();
        WAKER.set(Box::new(move || _ = proxy.send_event(bevy::winit::WinitUserEvent::WakeUp))).ok();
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

#[derive(Message, Clone, Debug)]
pub struct ToShim(pub Command);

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
    pub fn pasted(&self) -> Option<&str> {
        self.events.iter().find_map(|event| {
            if let Event::Clipboard { text } = event { Some(text.as_str()) } else { None }
        })
    }
}

/// Reaches the shim from any thread, for a smoke report when the main one has panicked or hung.
pub static FROM_ANY_THREAD: OnceLock<Box<dyn Fn(Command) + Send + Sync>> = OnceLock::new();
/// Each with the wall time at which it came.
static POSTED: Mutex<Vec<(Micros, Event)>> = Mutex::new(Vec::new());
static CLOCK: OnceLock<Arc<dyn Clock>> = OnceLock::new();
static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
static QUITTING: AtomicBool = AtomicBool::new(false);

fn wake() {
    WAKER.get().inspect(|wake| wake());
}

/// Delivers an event from any thread, and wakes the game if its screen is still.
pub fn post(event: Event) {
    lock(&POSTED).push((CLOCK.get().map_or(0, |clock| clock.monotonic()), event));
    wake();
}

pub fn post_json(json: &str) {
    match donut_host::protocol::decode(json) {
        Ok(event) => post(event),
        Err(error) => log::warn!("the shim sent a message that is not understood: {error}"),
    }
}

/// Ends the app after one more frame, from any thread. True if that had been asked already.
pub fn quit() -> bool {
    let was_asked = QUITTING.swap(true, Ordering::Relaxed);
    wake();
    was_asked
}

/// Touches and keys have aged while they waited for a frame.
pub fn take_posted(now: Micros) -> Vec<Event> {
    let aged = |(came, mut event): (Micros, Event)| {
        if let Event::Touch { age, .. } | Event::Key { age, .. } = &mut event {
            *age += now - came;
        }
        event
    };
    std::mem::take(&mut *lock(&POSTED)).into_iter().map(aged).collect()
}

fn receive(
    mut platform: ResMut<Platform>,
    wall: Res<WallClock>,
    mut shim: NonSendMut<Box<dyn Shim>>,
    mut exit: MessageWriter<AppExit>,
) {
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
    if QUITTING.load(Ordering::Relaxed) {
        exit.write(AppExit::Success);
    }
}

pub fn gather(mut platform: ResMut<Platform>, mut asked: MessageReader<ToShim>) {
    platform.commands.extend(asked.read().map(|asked| asked.0.clone()));
}

fn send(mut platform: ResMut<Platform>, mut shim: NonSendMut<Box<dyn Shim>>) {
    platform.commands.drain(..).for_each(|command| shim.send(command));
}

//! Runs a script inside the app, a step each frame, and sends its input the way a window does.

use std::cell::{RefCell, RefMut};
use std::path::PathBuf;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy_window::{AppLifecycle, WindowEvent};
use donut_content::Library;
use donut_engine::input::{Hotspot, Id, Input};
use donut_engine::layout::Layout;
use donut_engine::presence::Presence;
use donut_engine::shim::{Event, Platform};
use donut_engine::time::{Machine, WallClock};

use donut_rules::{Micros, SECOND};

use super::log::Check;
pub use super::log::Log;
use crate::nav::{Go, Screen};
use crate::options::Options;
use crate::player::{self, Data, Profile};
use crate::screens::{MENU, SPLASH};
use crate::session::Session;

/// An error says what was expected and did not happen.
pub type Step<T = ()> = Result<T, String>;
const PATIENCE: Micros = 20 * SECOND;

/// What the game under test starts from.
pub struct Setup {
    pub folder: PathBuf,
    /// The text of its config file.
    pub config: String,
    pub library: Library,
}

pub struct Pilot {
    /// The app's world while the script runs, and an empty one between frames.
    world: Rc<RefCell<World>>,
    pub setup: Setup,
    pub log: Log,
    pub(super) shots: Option<PathBuf>,
}

struct Flight {
    world: Rc<RefCell<World>>,
    script: Pin<Box<dyn Future<Output = Step>>>,
}

#[derive(Resource)]
struct Landed(Step);

pub fn fly(world: &mut World) {
    let Some(mut flight) = world.remove_non_send::<Flight>() else { return };
    world.resource_mut::<Presence>().busy = true;
    std::mem::swap(world, &mut flight.world.borrow_mut());
    let progress = flight.script.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    std::mem::swap(world, &mut flight.world.borrow_mut());
    match progress {
        Poll::Ready(result) => world.insert_resource(Landed(result)),
        Poll::Pending => world.insert_non_send(flight),
    }
}

/// How the script ended, once it has.
pub fn take_result(world: &mut World) -> Option<Step> {
    world.remove_resource::<Landed>().map(|landed| landed.0)
}

impl Pilot {
    pub fn new(setup: Setup, log: Log, shots: Option<PathBuf>) -> Self {
        Self { world: default(), setup, log, shots }
    }

    /// Opens the setup's data and starts `script` on the next frame.
    pub fn take_off(self, world: &mut World, script: impl AsyncFnOnce(&Self) -> Step + 'static) {
        self.write_config_in(world, "");
        self.open_data(world);
        self.fly_only(world, script);
    }

    /// Starts `script` in an app that has no data to open.
    pub fn fly_only(self, world: &mut World, script: impl AsyncFnOnce(&Self) -> Step + 'static) {
        world.insert_non_send(Flight {
            world: self.world.clone(),
            script: Box::pin(async move { script(&self).await }),
        });
    }

    fn config_file(&self) -> PathBuf {
        self.setup.folder.join("config.csv")
    }

    /// Puts `rows` above the setup's own, so that they win.
    pub fn write_config(&self, rows: &str) {
        self.write_config_in(&self.world(), rows);
    }

    fn write_config_in(&self, world: &World, rows: &str) {
        let text = self.setup.config.replacen('\n', &format!("\n{rows}\n"), 1);
        world
            .resource::<Machine>()
            .storage
            .write(&self.config_file(), text.as_bytes())
            .unwrap_or_else(|error| log::warn!("cannot write the config: {error}"));
    }

    fn open_data(&self, world: &mut World) {
        let seed =
            world.get_resource::<Options>().and_then(|options| options.seed).unwrap_or_default();
        // Each launch has its own, as it would have from the system.
        let seed = seed.wrapping_add(world.resource::<WallClock>().now as u64);
        let config = self.config_file();
        world.remove_resource::<Session>();
        player::open(
            world,
            Data {
                folder: &self.setup.folder,
                config: config.to_str(),
                shipped: self.setup.library.clone(),
                posthog: None,
                seed,
            },
        );
        world.write_message(Go::To(SPLASH));
    }

    /// As a kill between two writes: the game is told nothing and saves nothing more, and the
    /// next launch has only the disk.
    pub async fn relaunch(&self) -> Step {
        self.frame().await;
        self.until("the write under way ends", || self.get::<Profile>().is_idle()).await?;
        self.log.entries().excused_frames = 1;
        self.open_data(&mut self.world());
        self.frame().await;
        self.until("the splash ends", || self.screen() != SPLASH).await?;
        self.frames(2).await;
        Ok(())
    }

    pub fn world(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    /// Hold only one of these at a time, and never across a frame.
    pub fn get<R: Resource<Mutability = bevy::ecs::component::Mutable>>(&self) -> RefMut<'_, R> {
        RefMut::map(self.world(), |world| world.resource_mut::<R>().into_inner())
    }

    pub fn screen(&self) -> Screen {
        **self.world().resource::<State<Screen>>()
    }

    /// It differs from [`Self::now`] on a simulated clock.
    fn real_time(&self) -> Micros {
        self.get::<Machine>().clock.monotonic()
    }

    /// Of the game under test.
    pub fn read_file(&self, name: &str) -> Vec<u8> {
        self.get::<Machine>().storage.read_own(&self.setup.folder.join(name)).unwrap_or_default()
    }

    pub fn now(&self) -> Micros {
        self.get::<WallClock>().now
    }

    pub fn check(&self, name: impl Into<String>, passed: bool) {
        self.log.entries().checks.push(Check { name: name.into(), passed });
    }

    /// The scenario cannot be run in this build.
    pub fn skip(&self, why: &'static str) {
        self.log.entries().skipped = Some(why);
    }

    pub async fn frame(&self) {
        bevy::tasks::futures_lite::future::yield_now().await;
    }

    pub async fn frames(&self, count: u32) {
        for _ in 0..count {
            self.frame().await;
        }
    }

    pub async fn wait(&self, time: Micros) {
        let end = self.now() + time;
        while self.now() < end {
            self.frame().await;
        }
    }

    /// Gives up only when both clocks have run out, as a simulated one outruns real threads.
    pub async fn until(&self, what: &str, mut is_so: impl FnMut() -> bool) -> Step {
        let game = self.now() + PATIENCE;
        let real = self.real_time() + PATIENCE / 4;
        while !is_so() {
            if self.now() > game && self.real_time() > real {
                return Err(format!("{what}, but it never did; the screen is {:?}", self.screen()));
            }
            self.frame().await;
        }
        Ok(())
    }

    pub async fn reach(&self, screen: Screen) -> Step {
        self.until(&format!("{screen:?} comes up"), || self.screen() == screen).await
    }

    pub async fn boot(&self) -> Step {
        self.reach(MENU).await?;
        self.log.entries().loads.push(("menu", self.real_time()));
        Ok(())
    }

    pub fn send(&self, event: impl Into<WindowEvent>) {
        self.world().write_message(event.into());
    }

    pub fn touch(&self, id: u64, phase: TouchPhase, at: Vec2) {
        let position = self.get::<Layout>().to_window(at);
        // A stray finger on a farm's phone would have silenced the window's touches.
        self.get::<Input>().shim_has_touches = false;
        self.send(TouchInput { phase, position, window: Entity::PLACEHOLDER, force: None, id });
    }

    pub async fn tap(&self, at: Vec2) {
        self.touch(7, TouchPhase::Started, at);
        self.frame().await;
        self.touch(7, TouchPhase::Ended, at);
        self.frame().await;
    }

    /// Slides the list on by `distance`, and stops before lifting so that it does not coast.
    pub async fn drag(&self, distance: f32) {
        let from = self.get::<Input>().scroll.window.unwrap_or_default().center();
        let to = from - Vec2::Y * distance;
        self.touch(7, TouchPhase::Started, from);
        self.frame().await;
        self.touch(7, TouchPhase::Moved, to);
        self.wait(SECOND / 3).await;
        self.touch(7, TouchPhase::Ended, to);
        self.until("the list stops", || !self.get::<Input>().scroll.is_moving()).await.ok();
        self.frames(2).await;
    }

    fn hotspot(&self, id: Id) -> Option<Hotspot> {
        self.get::<Input>().hotspots.iter().rfind(|hotspot| hotspot.id == id).copied()
    }

    pub fn find(&self, id: impl Into<Id>) -> Option<Rect> {
        self.hotspot(id.into()).map(|hotspot| hotspot.rect)
    }

    /// Waits for a control to appear, stop moving and be ready, scrolls to it and touches it.
    pub async fn press(&self, id: impl Into<Id>) -> Step {
        let id = id.into();
        let mut seen = None;
        self.until(&format!("{id:?} can be pressed"), || {
            let now =
                self.hotspot(id).filter(|hotspot| !hotspot.is_waiting).map(|hotspot| hotspot.rect);
            let view = self.get::<Layout>().view;
            std::mem::replace(&mut seen, now) == now
                && now.is_some_and(|rect| view.contains(rect.center()))
        })
        .await?;
        if let Some(hidden_by) =
            self.hotspot(id).map(|hotspot| hotspot.hidden_by).filter(|&by| by != 0.0)
        {
            self.drag(hidden_by + 20_f32.copysign(hidden_by)).await;
        }
        self.tap(self.find(id).ok_or_else(|| format!("{id:?} stays on screen"))?.center()).await;
        self.frame().await;
        Ok(())
    }

    pub async fn shim_says(&self, event: Event) {
        self.get::<Platform>().injected.push(event);
        self.frames(3).await;
    }

    pub async fn back(&self) {
        self.shim_says(Event::Back).await;
    }

    pub async fn set_suspended(&self, suspended: bool) {
        self.send(if suspended { AppLifecycle::Suspended } else { AppLifecycle::Running });
        self.frames(2).await;
    }
}

//! Turns touches, clicks, keys and gamepads into taps and button presses, in one place.

mod devices;
mod scroll;

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use donut_host::clock::{MILLI, Micros};

use crate::frame::Frame;
pub use scroll::Scroll;

/// The id under which a page reports the mouse.
const MOUSE: u64 = u32::MAX as u64;
const SWIPE: f32 = 70.0;

/// A finger may roll this far off a button and still press it.
const SLACK: f32 = 12.0;

/// A finger that moves this far up or down a list is dragging it.
const DRAG: f32 = 10.0;

/// A press this long after the one before is no part of a run of taps.
const DELIBERATE: Micros = 1_200 * MILLI;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Input>().add_systems(PreUpdate, devices::read.in_set(Frame::Input));
}

/// Names a control, with a number for one of several alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(pub &'static str, pub usize);

impl From<&'static str> for Id {
    fn from(name: &'static str) -> Self {
        Self(name, 0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hotspot {
    pub id: Id,
    /// What can be touched: nothing, if it is scrolled out of view.
    pub rect: Rect,
    /// How far its list must scroll to show all of it.
    pub hidden_by: f32,
    /// It takes a press only once the tapping has stopped, and that has not happened yet.
    pub is_waiting: bool,
}

/// A press that no control took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub source: Source,
    /// How long before this frame it was made, if the system says.
    pub age: Option<Micros>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    At(Vec2),
    Key(KeyCode),
    /// By the pad's place in [`Input::pads`].
    Pad(usize),
}

#[derive(Clone, Copy, Debug)]
struct Press {
    /// The touch's id; none for the mouse.
    pointer: Option<u64>,
    on: Option<Hotspot>,
    from: Vec2,
    at: Vec2,
    is_in_list: bool,
    is_dragging: bool,
}

#[derive(Resource, Default)]
pub struct Input {
    /// The controls as last drawn, back to front: a touch means what the player saw.
    pub hotspots: Vec<Hotspot>,
    /// What Enter presses when nothing has the focus.
    pub primary: Option<Id>,
    pub focus: Option<Id>,
    pub clicked: Option<Id>,
    pub taps: Vec<Tap>,
    pub back: bool,
    /// 1 for the next page, -1 for the previous.
    pub swipe: i32,
    /// A pad keeps its place; a place that is empty goes to the next pad plugged in.
    pub pads: Vec<Option<Entity>>,
    /// Whether anything at all was touched this frame.
    pub active: bool,
    /// Whether anything has been pressed since launch.
    pub has_been_used: bool,
    /// Whether the last press was a finger's.
    pub has_touch_screen: bool,
    pub scroll: Scroll,
    /// Whether the focus has just moved, and so should be brought into view.
    pub(crate) focus_moved: bool,
    presses: Vec<Press>,
    now: Micros,
    last_press: Option<Micros>,
    cursor: Vec2,
    /// Of the event being read.
    age: Option<Micros>,
    /// Once the shim reports touches, the window's are the same ones without their times.
    pub shim_has_touches: bool,
}

impl Input {
    /// Where the finger that is holding a control is now.
    pub fn held(&self, id: Id) -> Option<Vec2> {
        self.presses
            .iter()
            .find(|press| press.on.is_some_and(|on| on.id == id))
            .map(|press| press.at)
    }

    /// Whether a press now would follow closely on another.
    pub(crate) fn is_tapping(&self) -> bool {
        self.last_press.is_some_and(|last| self.now - last < DELIBERATE)
    }

    /// Drops whatever was pressed this frame.
    pub fn ignore_presses(&mut self) {
        self.taps.clear();
        self.clicked = None;
        self.back = false;
        self.swipe = 0;
    }

    /// Nothing that was meant for one screen reaches the next.
    pub fn start_afresh(&mut self) {
        self.ignore_presses();
        self.forget_controls();
        self.release_all();
        self.scroll = default();
    }

    pub fn is_anything_held(&self) -> bool {
        !self.presses.is_empty()
    }

    /// Forgets the controls, as when another screen or a dialog takes over.
    pub fn forget_controls(&mut self) {
        self.hotspots.clear();
        self.primary = None;
        self.scroll.window = None;
    }

    pub fn release_all(&mut self) {
        self.presses.clear();
        self.focus = None;
    }

    fn pointer(&mut self, pointer: Option<u64>, phase: TouchPhase, at: Vec2) {
        let place = self.presses.iter().position(|press| press.pointer == pointer);
        match (phase, place.map(|place| self.presses.swap_remove(place))) {
            (TouchPhase::Started, _) => {
                let is_in_list = self.scroll.window.is_some_and(|window| window.contains(at));
                // A touch on a moving list only stops it.
                let is_catch = is_in_list && self.scroll.is_coasting();
                let on = self.hotspots.iter().rfind(|hotspot| hotspot.rect.contains(at)).copied();
                if on.is_none() {
                    self.tap(Source::At(at));
                }
                if is_in_list {
                    self.scroll.stop();
                }
                self.has_been_used = true;
                self.has_touch_screen = pointer.is_some_and(|id| id != MOUSE);
                self.last_press = Some(self.now);
                self.presses.push(Press {
                    pointer,
                    on: on.filter(|on| !is_catch && !on.is_waiting),
                    from: at,
                    at,
                    is_in_list,
                    is_dragging: false,
                });
                self.focus = None;
            }
            (TouchPhase::Moved, Some(press)) => {
                let press = self.moved(press, at);
                self.presses.push(press);
            }
            (TouchPhase::Ended, Some(press)) if self.moved(press, at).is_dragging => {}
            // A swipe is never a press, or it would buy the card that it crossed.
            (TouchPhase::Ended, Some(press)) if (at - press.from).x.abs() > SWIPE => {
                self.swipe = (press.from - at).x.signum() as i32
            }
            (TouchPhase::Ended, Some(Press { on: Some(on), .. }))
                if on.rect.inflate(SLACK).contains(at) =>
            {
                self.clicked = Some(on.id)
            }
            _ => {}
        }
    }

    /// Only one finger drags a list, and it then presses nothing.
    fn moved(&mut self, mut press: Press, at: Vec2) -> Press {
        let is_free = self.presses.iter().all(|other| !other.is_dragging);
        press.is_dragging |= press.is_in_list && is_free && (at.y - press.from.y).abs() > DRAG;
        if press.is_dragging {
            press.on = None;
            if at != press.at {
                self.scroll.drag(press.at.y - at.y);
            }
        }
        Press { at, ..press }
    }

    fn tap(&mut self, source: Source) {
        self.taps.push(Tap { source, age: self.age });
    }

    fn confirm(&mut self, source: Source) {
        self.last_press = Some(self.now);
        let is_waiting =
            |id| self.hotspots.iter().any(|hotspot| hotspot.id == id && hotspot.is_waiting);
        match self.focus.or(self.primary) {
            Some(id) if is_waiting(id) => {}
            Some(id) => self.clicked = Some(id),
            None => self.tap(source),
        }
    }

    /// Up and down scroll a list that has nothing to focus.
    fn step(&mut self, step: isize) {
        match self.scroll.window.filter(|_| !self.scroll.has_controls) {
            Some(_) => self.scroll_pages(step as f32 / 2.0),
            None => self.move_focus(step),
        }
    }

    fn scroll_pages(&mut self, pages: f32) {
        let page = self.scroll.window.map_or(0.0, |window| 0.9 * window.height());
        self.scroll.glide_by(pages * page);
    }

    fn move_focus(&mut self, step: isize) {
        self.focus_moved = true;
        let current = self
            .hotspots
            .iter()
            .position(|hotspot| Some(hotspot.id) == self.focus.or(self.primary));
        let next = current
            .map_or(0, |place| place as isize + step)
            .checked_rem_euclid(self.hotspots.len() as isize);
        self.focus = next.map(|place| self.hotspots[place as usize].id);
    }
}

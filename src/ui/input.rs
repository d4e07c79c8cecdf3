//! Turns touches, clicks, keys and gamepads into taps and button presses, in one place.

use bevy::input::ButtonState;
use bevy::input::gamepad::{GamepadConnection, GamepadEvent};
use bevy::input::keyboard::Key;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::reflect::enums::DynamicEnum;
use bevy::window::{AppLifecycle, WindowEvent};
use donut_rules::{MILLI, Micros};

use super::Layout;
use crate::Frame;
use crate::platform::{Event, Finger, Platform, Visibility};
use crate::wall::Wall;

const SWIPE: f32 = 70.0;
/// A trackpad scrolls in every frame of one gesture.
const WHEEL_PAUSE: Micros = 400 * MILLI;
/// A finger may roll this far off a button and still press it.
const SLACK: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Input>().add_systems(Update, read.in_set(Frame::Input));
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
    pub rect: Rect,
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
    presses: Vec<Press>,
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

    pub fn is_anything_held(&self) -> bool {
        !self.presses.is_empty()
    }

    /// Forgets the controls, as when another screen or a dialog takes over.
    pub fn forget_controls(&mut self) {
        self.hotspots.clear();
        self.primary = None;
    }

    pub fn release_all(&mut self) {
        self.presses.clear();
        self.focus = None;
    }

    fn pointer(&mut self, pointer: Option<u64>, phase: TouchPhase, at: Vec2) {
        let place = self.presses.iter().position(|press| press.pointer == pointer);
        match (phase, place.map(|place| self.presses.swap_remove(place))) {
            (TouchPhase::Started, _) => {
                let on = self.hotspots.iter().rfind(|hotspot| hotspot.rect.contains(at)).copied();
                self.has_been_used = true;
                if on.is_none() {
                    self.tap(Source::At(at));
                }
                self.presses.push(Press { pointer, on, from: at, at });
                self.focus = None;
            }
            (TouchPhase::Moved, Some(press)) => self.presses.push(Press { at, ..press }),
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

    fn tap(&mut self, source: Source) {
        self.taps.push(Tap { source, age: self.age });
    }

    fn confirm(&mut self, source: Source) {
        match self.focus.or(self.primary) {
            Some(id) => self.clicked = Some(id),
            None => self.tap(source),
        }
    }

    fn move_focus(&mut self, step: isize) {
        let current = self
            .hotspots
            .iter()
            .position(|hotspot| Some(hotspot.id) == self.focus.or(self.primary));
        let next = current
            .map_or(0, |place| place as isize + step)
            .checked_rem_euclid(self.hotspots.len() as isize);
        self.focus = next.map(|place| self.hotspots[place as usize].id);
    }

    fn key(&mut self, code: KeyCode) {
        self.has_been_used = true;
        match code {
            KeyCode::Escape | KeyCode::BrowserBack => self.back = true,
            KeyCode::Space | KeyCode::Enter | KeyCode::NumpadEnter => {
                self.confirm(Source::Key(KeyCode::Space))
            }
            KeyCode::Tab | KeyCode::ArrowRight | KeyCode::ArrowDown => self.move_focus(1),
            KeyCode::ArrowLeft | KeyCode::ArrowUp => self.move_focus(-1),
            code => self.tap(Source::Key(code)),
        }
    }

    fn read_shim(&mut self, event: &Event, layout: &Layout) {
        match *event {
            Event::Touch { id, phase, x, y, age } => {
                self.shim_has_touches = true;
                self.age = Some(age.max(0));
                let phase = match phase {
                    Finger::Down => TouchPhase::Started,
                    Finger::Move => TouchPhase::Moved,
                    Finger::Up => TouchPhase::Ended,
                    Finger::Cancel => TouchPhase::Canceled,
                };
                self.pointer(Some(id), phase, layout.to_units(vec2(x, y) / layout.density));
            }
            Event::Key { ref code, age } => {
                self.age = Some(age.max(0));
                // Bevy's variants have the W3C's names.
                KeyCode::from_reflect(&DynamicEnum::new(code.as_str(), ()))
                    .into_iter()
                    .for_each(|code| self.key(code));
            }
            Event::Presence { state: Visibility::Covered } => self.release_all(),
            _ => {}
        }
        self.age = None;
    }

    fn gamepad(&mut self, event: &GamepadEvent) {
        match event {
            GamepadEvent::Connection(change) => {
                let place_of = |pad| self.pads.iter().position(|&place| place == pad);
                match (&change.connection, place_of(Some(change.gamepad)), place_of(None)) {
                    (GamepadConnection::Disconnected, Some(place), _) => self.pads[place] = None,
                    (GamepadConnection::Connected { .. }, None, Some(empty)) => {
                        self.pads[empty] = Some(change.gamepad)
                    }
                    (GamepadConnection::Connected { .. }, None, None) => {
                        self.pads.push(Some(change.gamepad))
                    }
                    _ => {}
                }
            }
            GamepadEvent::Button(press) if press.state == ButtonState::Pressed => {
                let Some(place) = self.pads.iter().position(|&pad| pad == Some(press.entity))
                else {
                    return;
                };
                self.has_been_used = true;
                match press.button {
                    GamepadButton::South => self.confirm(Source::Pad(place)),
                    GamepadButton::East | GamepadButton::Start => self.back = true,
                    GamepadButton::DPadRight | GamepadButton::DPadDown => self.move_focus(1),
                    GamepadButton::DPadLeft | GamepadButton::DPadUp => self.move_focus(-1),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

fn read(
    mut input: ResMut<Input>,
    mut window: MessageReader<WindowEvent>,
    mut gamepads: MessageReader<GamepadEvent>,
    layout: Res<Layout>,
    platform: Res<Platform>,
    wall: Res<Wall>,
    mut wheel_ready: Local<Micros>,
) {
    let input = &mut *input;
    input.taps.clear();
    (input.clicked, input.swipe, input.back) = (None, 0, platform.events.contains(&Event::Back));
    input.active = !window.is_empty() || !gamepads.is_empty() || !platform.events.is_empty();
    platform.events.iter().for_each(|event| input.read_shim(event, &layout));
    for event in window.read() {
        match event {
            WindowEvent::TouchInput(touch) if !input.shim_has_touches => {
                input.pointer(Some(touch.id), touch.phase, layout.to_units(touch.position))
            }
            WindowEvent::CursorMoved(moved) => {
                input.cursor = layout.to_units(moved.position);
                input.pointer(None, TouchPhase::Moved, input.cursor);
            }
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                let phase =
                    if click.state.is_pressed() { TouchPhase::Started } else { TouchPhase::Ended };
                input.pointer(None, phase, input.cursor);
            }
            WindowEvent::MouseWheel(wheel) if wheel.y != 0.0 && wall.now >= *wheel_ready => {
                *wheel_ready = wall.now + WHEEL_PAUSE;
                input.swipe = -wheel.y.signum() as i32
            }
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() && !key.repeat => input
                .key(if key.logical_key == Key::Escape { KeyCode::Escape } else { key.key_code }),
            WindowEvent::WindowFocused(focus) if !focus.focused => input.release_all(),
            WindowEvent::AppLifecycle(AppLifecycle::Suspended) => input.release_all(),
            _ => {}
        }
    }
    gamepads.read().for_each(|event| input.gamepad(event));
}

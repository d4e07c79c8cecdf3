//! Reads the window's, the shim's and the gamepads' events.

use bevy::input::ButtonState;
use bevy::input::gamepad::{GamepadConnection, GamepadEvent};
use bevy::input::keyboard::Key;
use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::reflect::enums::DynamicEnum;
use bevy_window::{AppLifecycle, WindowEvent};
use donut_host::clock::{MILLI, Micros};

use super::{Input, Source};
use crate::gfx::motion::seconds;
use crate::layout::Layout;

use crate::shim::{Event, Finger, Platform, Visibility};
use crate::time::WallClock;

/// A trackpad scrolls in every frame of one gesture.
const WHEEL_PAUSE: Micros = 400 * MILLI;
/// How far a notch of the wheel scrolls.
const NOTCH: f32 = 70.0;

impl Input {
    fn key(&mut self, code: KeyCode) {
        self.has_been_used = true;
        match code {
            KeyCode::Escape | KeyCode::BrowserBack => self.back = true,
            KeyCode::Space | KeyCode::Enter | KeyCode::NumpadEnter => {
                self.confirm(Source::Key(KeyCode::Space))
            }
            KeyCode::Tab | KeyCode::ArrowRight => self.move_focus(1),
            KeyCode::ArrowLeft => self.move_focus(-1),
            KeyCode::ArrowDown => self.step(1),
            KeyCode::ArrowUp => self.step(-1),
            KeyCode::PageDown => self.scroll_pages(1.0),
            KeyCode::PageUp => self.scroll_pages(-1.0),
            KeyCode::End => self.scroll.glide_to(f32::MAX),
            KeyCode::Home => self.scroll.glide_to(0.0),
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
                    GamepadButton::DPadRight => self.move_focus(1),
                    GamepadButton::DPadLeft => self.move_focus(-1),
                    GamepadButton::DPadDown => self.step(1),
                    GamepadButton::DPadUp => self.step(-1),
                    GamepadButton::RightTrigger => self.scroll_pages(1.0),
                    GamepadButton::LeftTrigger => self.scroll_pages(-1.0),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

pub(super) fn read(
    mut input: ResMut<Input>,
    mut window: MessageReader<WindowEvent>,
    mut gamepads: MessageReader<GamepadEvent>,
    layout: Res<Layout>,
    platform: Res<Platform>,
    wall: Res<WallClock>,
    mut wheel_ready: Local<Micros>,
) {
    let input = &mut *input;
    input.ignore_presses();
    input.now = wall.now;
    input.focus_moved = false;
    input.back = platform.events.contains(&Event::Back);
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
            WindowEvent::MouseWheel(wheel) if input.scroll.window.is_some() => {
                input.scroll.glide_by(
                    -wheel.y
                        * match wheel.unit {
                            MouseScrollUnit::Line => NOTCH,
                            MouseScrollUnit::Pixel => 1.0 / layout.scale / layout.density,
                        },
                )
            }
            WindowEvent::MouseWheel(wheel) if wheel.y != 0.0 && wall.now >= *wheel_ready => {
                *wheel_ready = wall.now + WHEEL_PAUSE;
                input.swipe = -wheel.y.signum() as i32
            }
            WindowEvent::KeyboardInput(key)
                if key.state.is_pressed()
                    && (!key.repeat
                        || matches!(
                            key.key_code,
                            KeyCode::ArrowDown
                                | KeyCode::ArrowUp
                                | KeyCode::PageDown
                                | KeyCode::PageUp
                        ) && input.scroll.window.is_some()) =>
            {
                input.key(if key.logical_key == Key::Escape {
                    KeyCode::Escape
                } else {
                    key.key_code
                })
            }
            WindowEvent::WindowFocused(focus) if !focus.focused => input.release_all(),
            WindowEvent::AppLifecycle(AppLifecycle::Suspended) => input.release_all(),
            _ => {}
        }
    }
    gamepads.read().for_each(|event| input.gamepad(event));
    let is_held = input.presses.iter().any(|press| press.is_dragging);
    input.scroll.advance(seconds(wall.delta), is_held);
}

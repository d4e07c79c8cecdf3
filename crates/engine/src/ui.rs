//! What a screen draws with: the canvas, input, layout and words. It asks for anything else
//! with a message.

use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;
use bevy::prelude::*;

use crate::frame::Frame;
use crate::gfx::motion::seconds;
use crate::gfx::{Canvas, Colour, rgb};
use crate::input::{Hotspot, Id, Input};
use crate::layout::Layout;
use crate::time::WallClock;
use crate::words::Words;

/// 0.12 of the screen's width.
const SMALLEST_TARGET: f32 = 47.0;
const FOCUS_RING: Colour = rgb(0xFFD23B);
/// Room kept round a focused control at a list's edge.
const REVEAL_MARGIN: f32 = 8.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Clicked>();
    app.add_systems(PreUpdate, keep_time.in_set(Frame::Clock));
    app.add_systems(Update, wipe.after(Frame::React).before(Frame::Scenery));
}

fn keep_time(mut canvas: ResMut<Canvas>, wall: Res<WallClock>) {
    canvas.timing.now = wall.now;
    canvas.timing.delta = wall.delta;
}

/// Each frame is drawn from nothing.
fn wipe(mut canvas: ResMut<Canvas>, mut input: ResMut<Input>) {
    canvas.clear();
    input.forget_controls();
}

/// A control has been clicked.
#[derive(Message)]
pub struct Clicked;

#[derive(SystemParam)]
pub struct Ui<'w, 's> {
    pub canvas: ResMut<'w, Canvas>,
    pub input: ResMut<'w, Input>,
    pub layout: Res<'w, Layout>,
    pub words: NonSend<'w, Words>,
    messages: Commands<'w, 's>,
    /// The list that is being drawn.
    list: Local<'s, Option<Rect>>,
}

impl Ui<'_, '_> {
    /// A listener does it, later in this frame.
    pub fn ask(&mut self, message: impl Message) {
        self.messages.write_message(message);
    }

    /// Draws with everything, buttons included, moved by `frame`.
    pub fn within<R>(&mut self, frame: Affine2, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.canvas.frame;
        self.canvas.frame = outer * frame;
        let result = draw(self);
        self.canvas.frame = outer;
        result
    }

    /// Seconds since this screen came up.
    pub fn age(&self) -> f32 {
        seconds(self.canvas.timing.now - self.canvas.timing.screen_since)
    }

    pub fn reduced_motion(&self) -> bool {
        self.canvas.timing.reduced_motion
    }

    /// 1, or -1 to mirror the controls for the left hand.
    pub fn hand(&self) -> f32 {
        if self.layout.left_handed { -1.0 } else { 1.0 }
    }

    /// Makes `rect` a control that `draw` draws, about its own centre. True when it is clicked.
    pub fn control(
        &mut self,
        id: impl Into<Id>,
        rect: Rect,
        draw: impl FnOnce(&mut Self, Rect),
    ) -> bool {
        let id = id.into();
        let frame = self.canvas.frame;
        let size = frame.transform_vector2(rect.size()).abs().max(Vec2::splat(SMALLEST_TARGET));
        let whole = Rect::from_center_size(frame.transform_point2(rect.center()), size);
        let mut hotspot = Hotspot { id, rect: whole, hidden_by: 0.0, is_waiting: false };
        if let Some(window) = *self.list {
            hotspot.rect = Rect {
                min: whole.min.clamp(window.min, window.max),
                max: whole.max.clamp(window.min, window.max),
            };
            hotspot.hidden_by =
                (whole.max.y - window.max.y).max(0.0) + (whole.min.y - window.min.y).min(0.0);
            self.input.scroll.has_controls = true;
        }
        self.input.hotspots.push(hotspot);
        if self.input.focus == Some(id) {
            self.canvas.rounded(rect.inflate(5.0), rect.height().min(66.0) * 0.48, FOCUS_RING);
            if self.input.focus_moved && hotspot.hidden_by != 0.0 {
                let shown_at = self.input.scroll.offset
                    + hotspot.hidden_by
                    + REVEAL_MARGIN.copysign(hotspot.hidden_by);
                self.input.scroll.glide_to(shown_at);
            }
        }
        let is_held = self.input.held(id).is_some_and(|finger| whole.contains(finger));
        let squeeze = Vec2::splat(if is_held { 0.94 } else { 1.0 });
        let frame = Affine2::from_scale_angle_translation(squeeze, 0.0, rect.center());
        self.within(frame, |ui| draw(ui, Rect::from_center_size(Vec2::ZERO, rect.size())));
        let clicked = self.input.clicked.take_if(|clicked| *clicked == id).is_some();
        if clicked {
            self.ask(Clicked);
        }
        clicked
    }

    /// As [`Self::control`], for a press that costs something. It takes none from a finger that
    /// is still tapping; `draw` is told when that is so.
    pub fn deliberate_control(
        &mut self,
        id: impl Into<Id>,
        rect: Rect,
        draw: impl FnOnce(&mut Self, Rect, bool),
    ) -> bool {
        let id = id.into();
        let is_waiting = self.input.is_tapping() && self.input.held(id).is_none();
        let place = self.input.hotspots.len();
        let clicked = self.control(id, rect, |ui, rect| draw(ui, rect, is_waiting));
        self.input.hotspots[place].is_waiting = is_waiting;
        clicked
    }

    /// A list that is touched between `top` and `bottom`, and whose content ends at `end`. It
    /// shows `overhang` beyond each, for sliding under things. `draw` is given the part in view.
    pub fn scroll(
        &mut self,
        [top, bottom]: [f32; 2],
        overhang: [f32; 2],
        end: f32,
        draw: impl FnOnce(&mut Self, Rect),
    ) {
        let window = Rect::new(self.layout.safe.min.x, top, self.layout.safe.max.x, bottom);
        let scroll = &mut self.input.scroll;
        scroll.window = Some(window);
        scroll.end = (end - bottom).max(0.0);
        scroll.offset = scroll.offset.clamp(0.0, scroll.end);
        scroll.has_controls = false;
        let offset = Vec2::Y * scroll.offset;
        let shown = [top - overhang[0], bottom + overhang[1]];
        self.canvas.set_clip(Some(shown));
        *self.list = Some(window);
        let in_view =
            Rect::new(window.min.x, shown[0] + offset.y, window.max.x, shown[1] + offset.y);
        self.within(Affine2::from_translation(-offset), |ui| draw(ui, in_view));
        *self.list = None;
        self.canvas.set_clip(None);
    }

    /// How much of the list is above its window and how much is in it, as shares of the whole.
    pub fn scrolled(&self) -> Option<(f32, f32)> {
        let scroll = self.input.scroll;
        let height = scroll.window.filter(|_| scroll.end > 0.0)?.height();
        Some((scroll.offset / (scroll.end + height), height / (scroll.end + height)))
    }
}

//! Where the screen's list is scrolled to: under a finger, coasting, or gliding to a place.

use bevy::prelude::*;

/// How quickly a fling dies away, and a glide arrives, per second.
const FRICTION: f32 = 2.8;
const GLIDE: f32 = 16.0;
/// In units a second. Below this a list has stopped, and a touch on it is a press.
const STILL: f32 = 40.0;
const FASTEST: f32 = 9_000.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub offset: f32,
    /// The list as last drawn; none if the screen has none.
    pub window: Option<Rect>,
    pub(crate) end: f32,
    /// Whether the arrow keys move the focus through it, or scroll it.
    pub(crate) has_controls: bool,
    velocity: f32,
    target: Option<f32>,
    /// How far a finger has dragged it this frame; none while no finger has it.
    dragged: Option<f32>,
}

impl Scroll {
    pub fn is_moving(&self) -> bool {
        self.target.is_some() || self.is_coasting()
    }

    pub(super) fn is_coasting(&self) -> bool {
        self.velocity.abs() > STILL
    }

    pub fn glide_by(&mut self, distance: f32) {
        self.glide_to(self.target.unwrap_or(self.offset) + distance);
    }

    pub(crate) fn glide_to(&mut self, offset: f32) {
        self.target = Some(offset.clamp(0.0, self.end));
        self.velocity = 0.0;
    }

    pub(super) fn stop(&mut self) {
        self.target = None;
        self.velocity = 0.0;
    }

    pub(super) fn drag(&mut self, distance: f32) {
        *self.dragged.get_or_insert(0.0) += distance;
    }

    /// `is_held` says whether a finger is still dragging it.
    pub(super) fn advance(&mut self, seconds: f32, is_held: bool) {
        // A resting screen's frames are long, and would make a fling seem slow.
        let seconds = seconds.clamp(0.001, 0.05);
        if let Some(distance) = self.dragged.take().or(is_held.then_some(0.0)) {
            self.offset += distance;
            // Smoothed, so that a finger that stops before it lifts leaves the list still.
            self.velocity = self
                .velocity
                .lerp(distance / seconds, 1.0 - (-25.0 * seconds).exp())
                .clamp(-FASTEST, FASTEST);
        } else if let Some(target) = self.target {
            self.offset = self.offset.lerp(target, 1.0 - (-GLIDE * seconds).exp());
            if (target - self.offset).abs() < 0.5 {
                self.offset = target;
                self.target = None;
            }
        } else if self.is_coasting() {
            self.offset += self.velocity * seconds;
            self.velocity *= (-FRICTION * seconds).exp();
        }
        if self.window.is_some() && !(0.0..=self.end).contains(&self.offset) {
            self.offset = self.offset.clamp(0.0, self.end);
            self.stop();
        }
    }
}

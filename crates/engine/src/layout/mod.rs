//! Fits one portrait column to any window, clear of notches, gesture bars and the banner.
//!
//! Screens are drawn in units: x from -195 to 195, and y from 0 down to 845.

mod arrange;

use bevy::prelude::*;
use donut_host::protocol::Insets;

use crate::frame::Frame;
use crate::shim::{Event, Platform};
pub use arrange::{Anchor, Arrange, Column, Grid, area};

pub const WIDTH: f32 = 390.0;
pub const HEIGHT: f32 = 845.0;
/// The centre line of the bar at the top of each screen.
pub const TOP_BAR: f32 = 74.0;
/// No control is this near the column's top or bottom, so an inset may overlap that much.
const FREE_TOP: f32 = 46.0;
const FREE_BOTTOM: f32 = 8.0;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Layout::fit(vec2(WIDTH, HEIGHT), 1.0, default(), 0));
    app.add_systems(PreUpdate, refit.in_set(Frame::Clock));
}

#[derive(Resource, Clone, Copy, Debug)]
pub struct Layout {
    /// The whole window.
    pub view: Rect,
    /// The part that nothing covers.
    pub safe: Rect,
    /// Logical pixels to a unit.
    pub scale: f32,
    /// Physical pixels to a logical one.
    pub density: f32,
    pub insets: Insets,
    /// The banner's height in physical pixels.
    pub banner: u32,
    pub left_handed: bool,
}

impl Layout {
    pub fn fit(window: Vec2, density: f32, insets: Insets, banner: u32) -> Self {
        let window = window.max(Vec2::splat(16.0));
        let logical = |x, y| (uvec2(x, y).as_vec2() / density).min(window / 3.0);
        let (near, far) =
            (logical(insets.left, insets.top), logical(insets.right, insets.bottom + banner));
        let room = window - near - far;
        // Each end takes its inset or the column's own margin, whichever is more.
        let ends = [
            (0.0, 0.0),
            (near.y, FREE_TOP),
            (far.y, FREE_BOTTOM),
            (near.y + far.y, FREE_TOP + FREE_BOTTOM),
        ];
        let fits = ends.map(|(inset, margin)| (window.y - inset) / (HEIGHT - margin));
        let scale = fits.into_iter().fold(room.x / WIDTH, f32::min);
        let (size, near, far) = (window / scale, near / scale, far / scale);
        let (above, below) = ((near.y - FREE_TOP).max(0.0), (far.y - FREE_BOTTOM).max(0.0));
        let corner =
            -vec2((size.x + near.x - far.x) / 2.0, (size.y - HEIGHT + above - below) / 2.0);
        let (view, safe) = (
            Rect { min: corner, max: corner + size },
            Rect { min: corner + near, max: corner + size - far },
        );
        Self { view, safe, scale, density, insets, banner, left_handed: false }
    }

    pub fn to_units(&self, window_position: Vec2) -> Vec2 {
        self.view.min + window_position / self.scale
    }

    pub fn to_window(&self, position: Vec2) -> Vec2 {
        (position - self.view.min) * self.scale
    }

    /// The window's left and right edges.
    pub fn sides(&self) -> [f32; 2] {
        [self.view.min.x, self.view.max.x]
    }
}

fn refit(mut layout: ResMut<Layout>, window: Single<&Window>, platform: Res<Platform>) {
    let Layout { mut insets, mut banner, .. } = *layout;
    for event in &platform.events {
        match *event {
            Event::Insets(new) => insets = new,
            Event::BannerHeight { pixels } => banner = pixels,
            _ => {}
        }
    }
    *layout = Layout {
        left_handed: layout.left_handed,
        ..Layout::fit(window.size(), window.scale_factor(), insets, banner)
    };
}

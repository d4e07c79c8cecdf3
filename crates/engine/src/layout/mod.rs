//! Fits the screens to any window, clear of notches, gesture bars and the banner.
//!
//! Screens are drawn in units, with x = 0 in the middle. An upright window shows at least a column
//! from x = -195 to 195 and y = 0 to 845. A wide one shows two such panes, from y = 36 to 561.

mod arrange;

use bevy::prelude::*;
use bevy_window::Window;
use donut_host::protocol::Insets;

use crate::frame::Frame;
use crate::shim::{Event, Platform};
pub use arrange::{Anchor, Arrange, Column, Grid, area};

pub const WIDTH: f32 = 390.0;
pub const HEIGHT: f32 = 845.0;
const WIDE: Rect = Rect { min: vec2(-400.0, 36.0), max: vec2(400.0, 561.0) };
/// Width over height, from which a window is wide.
const WIDE_FROM: f32 = 1.1;
/// Up to this half-width the window is a phone's, and things keep to the column.
const PHONE: f32 = 260.0;
/// Nothing is anchored further out than a thumb or an eye would like.
const FURTHEST: f32 = 560.0;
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
    pub is_wide: bool,
    /// Set by a tool that has no wide layout.
    pub keeps_to_column: bool,
}

impl Layout {
    pub fn fit(window: Vec2, density: f32, insets: Insets, banner: u32) -> Self {
        Self::shaped(window, density, insets, banner, false)
    }

    fn shaped(
        window: Vec2,
        density: f32,
        insets: Insets,
        banner: u32,
        keeps_to_column: bool,
    ) -> Self {
        let window = window.max(Vec2::splat(16.0));
        let logical = |x, y| (uvec2(x, y).as_vec2() / density).min(window / 3.0);
        let (near, far) =
            (logical(insets.left, insets.top), logical(insets.right, insets.bottom + banner));
        let room = window - near - far;
        let is_wide = window.x > WIDE_FROM * window.y && !keeps_to_column;
        let fitted = |scale: f32, corner: Vec2| {
            let view = Rect { min: corner, max: corner + window / scale };
            let safe = Rect { min: view.min + near / scale, max: view.max - far / scale };
            Self {
                view,
                safe,
                scale,
                density,
                insets,
                banner,
                left_handed: false,
                is_wide,
                keeps_to_column,
            }
        };
        if is_wide {
            let scale = (room / WIDE.size()).min_element();
            return fitted(scale, WIDE.center() - (near + room / 2.0) / scale);
        }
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
        fitted(scale, corner)
    }

    /// The middle of what screens draw in.
    pub fn middle(&self) -> Vec2 {
        if self.is_wide { WIDE.center() } else { vec2(0.0, HEIGHT / 2.0) }
    }

    /// How far the window's sides are beyond the column's, as far as things follow them.
    fn spread(&self) -> f32 {
        let half = self.safe.max.x.min(FURTHEST);
        if self.keeps_to_column {
            0.0
        } else {
            (2.0 * (half - PHONE)).min(half - WIDTH / 2.0).max(0.0)
        }
    }

    /// Moves a place that is anchored to the column's side out to the window's.
    pub fn to_side(&self, x: f32) -> f32 {
        x + self.spread().copysign(x)
    }

    /// Moves a place that is anchored to the column's bottom up to a wide window's.
    pub fn to_bottom(&self, y: f32) -> f32 {
        if self.is_wide { y - HEIGHT + WIDE.max.y } else { y }
    }

    /// `upright` or `wide`, whichever this window is.
    pub fn either<T>(&self, upright: T, wide: T) -> T {
        if self.is_wide { wide } else { upright }
    }

    /// In a wide window, `rows` carry on from `top` in the left pane (-1) or the right (1).
    pub fn pane(&self, side: f32, top: f32, rows: Column) -> Column {
        self.either(rows, rows.moved(vec2(side * WIDTH / 2.0, top)))
    }

    /// With as many columns as fit.
    pub fn filled(&self, grid: Grid) -> Grid {
        let room = (2.0 * self.to_side(WIDTH / 2.0)).min(WIDE.width()) - 24.0;
        let gap = grid.gap[0].max(grid.gap[1].min(8.0));
        Grid {
            columns: grid.columns.max(((room + gap) / (grid.cell[0] + gap)) as usize),
            gap: [gap, grid.gap[1]],
            ..grid
        }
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
        ..Layout::shaped(
            window.size(),
            window.scale_factor(),
            insets,
            banner,
            layout.keeps_to_column,
        )
    };
}

//! The list of sprites for this frame.

use bevy::math::Affine2;
use bevy::prelude::*;

use super::art::{Art, Sheet};
use super::colour::Colour;
use super::motion::seconds;
use donut_host::clock::{Micros, SECOND};

#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub art: Art,
    frame: Affine2,
    at: Vec2,
    scale: Vec2,
    turn: f32,
    pub colour: Colour,
    /// Whether it shows only between the heights in [`Canvas::clip`].
    pub(super) is_clipped: bool,
}

impl Quad {
    pub fn scale(&mut self, scale: f32) -> &mut Self {
        self.stretch(Vec2::splat(scale))
    }

    pub fn stretch(&mut self, scale: Vec2) -> &mut Self {
        self.scale *= scale;
        self
    }

    pub fn width(&mut self, width: f32) -> &mut Self {
        self.scale(width / self.art.view.width())
    }

    /// Radians, clockwise.
    pub fn turn(&mut self, turn: f32) -> &mut Self {
        self.turn = turn;
        self
    }

    pub fn tint(&mut self, colour: Colour) -> &mut Self {
        self.colour = colour.with_alpha(colour.alpha * self.colour.alpha);
        self
    }

    pub fn alpha(&mut self, alpha: f32) -> &mut Self {
        self.colour.alpha *= alpha.clamp(0.0, 1.0);
        self
    }

    /// Maps the unit square, centred on zero, to the layout's units.
    pub fn transform(&self) -> Affine2 {
        let turn = if self.turn == 0.0 { Vec2::X } else { Vec2::from_angle(self.turn) };
        let (across, down) = (turn * self.scale.x, turn.perp() * self.scale.y);
        let (centre, size) = (self.art.view.center(), self.art.view.size());
        self.frame
            * Affine2::from_cols(
                across * size.x,
                down * size.y,
                self.at + across * centre.x + down * centre.y,
            )
    }

    pub fn bounds(&self) -> Rect {
        let Affine2 { matrix2, translation } = self.transform();
        Rect::from_center_size(translation, matrix2.x_axis.abs() + matrix2.y_axis.abs())
    }
}

/// The sprites from which plain shapes are made.
#[derive(Clone, Copy)]
pub struct Shapes {
    pub solid: Art,
    /// From solid at its top to clear at its bottom.
    pub ramp: Art,
    pub disc: Art,
}

/// The times that drawing goes by, on the wall clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub now: Micros,
    /// Since the previous frame.
    pub delta: Micros,
    /// When the screen came up.
    pub screen_since: Micros,
    /// Whether the player asked for less motion.
    pub reduced_motion: bool,
}

impl Timing {
    /// For decoration. It starts again each hour, before an `f32` gets coarse.
    pub fn seconds(self) -> f32 {
        seconds(self.now % (3_600 * SECOND))
    }
}

#[derive(Resource)]
pub struct Canvas {
    shapes: Shapes,
    pub timing: Timing,
    /// The top and bottom of this frame's scrolling list.
    pub(super) clip: [f32; 2],
    is_clipping: bool,
    pub quads: Vec<Quad>,
    /// Applies to whatever is drawn next.
    pub frame: Affine2,
    /// What the screen is cleared to.
    pub background: Colour,
    /// Text that had to shrink below a readable size, or that has a letter the font lacks.
    pub unreadable: Vec<String>,
    pub(super) scratch: String,
    /// Sheets to have loaded, beyond those drawn.
    pub(super) wanted: Vec<Sheet>,
    /// Sheets that were asked for last frame and are still loading.
    pub(super) loading: Vec<Sheet>,
}

impl Canvas {
    pub(crate) fn new(shapes: Shapes) -> Self {
        Self {
            shapes,
            timing: default(),
            clip: [0.0; 2],
            is_clipping: false,
            quads: Vec::new(),
            frame: Affine2::IDENTITY,
            background: default(),
            unreadable: Vec::new(),
            scratch: String::new(),
            wanted: Vec::new(),
            loading: Vec::new(),
        }
    }

    /// An empty one, to draw something other than the screen on.
    pub fn blank(&self) -> Self {
        Self::new(self.shapes)
    }

    /// Cuts what is drawn next to between two heights, or stops doing so.
    pub(crate) fn set_clip(&mut self, heights: Option<[f32; 2]>) {
        self.is_clipping = heights.is_some();
        self.clip = heights.unwrap_or(self.clip);
    }

    /// Sprites in a row from one texture are drawn together.
    pub(super) fn batches(&self) -> impl Iterator<Item = &[Quad]> {
        self.quads.chunk_by(|a, b| (a.art.sheet, a.is_clipped) == (b.art.sheet, b.is_clipped))
    }

    pub fn clear(&mut self) {
        self.quads.clear();
        self.unreadable.clear();
        self.wanted.clear();
        self.frame = Affine2::IDENTITY;
    }

    pub fn preload(&mut self, sheet: Sheet) {
        self.wanted.push(sheet);
    }

    pub fn is_loading(&self) -> bool {
        !self.loading.is_empty()
    }

    /// Draws with everything moved by `frame`.
    pub fn within<R>(&mut self, frame: Affine2, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.frame;
        self.frame = outer * frame;
        let result = draw(self);
        self.frame = outer;
        result
    }

    /// Draws `art` with its own origin at `at`.
    pub fn place(&mut self, art: Art, at: Vec2) -> &mut Quad {
        self.quads.push_mut(Quad {
            art,
            frame: self.frame,
            at,
            scale: Vec2::ONE,
            turn: 0.0,
            colour: Colour::WHITE,
            is_clipped: self.is_clipping,
        })
    }

    /// Draws `art` with its centre at `at`.
    pub fn put(&mut self, art: Art, at: Vec2) -> &mut Quad {
        self.place(art.centred(), at)
    }

    pub fn cover(&mut self, art: Art, rect: Rect) -> &mut Quad {
        self.place(Art { view: rect, ..art }, Vec2::ZERO)
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.cover(self.shapes.solid.part(Vec2::splat(0.45), Vec2::splat(0.55)), rect).tint(colour);
    }

    /// Solid at `from`, fading to nothing at `to`, across `left..right`.
    pub fn fade(&mut self, [left, right]: [f32; 2], from: f32, to: f32, colour: Colour) {
        let ramp = self.shapes.ramp.part(vec2(0.48, 0.06), vec2(0.52, 0.94));
        let ramp = Art { view: Rect::new(left, 0.0, right, 1.0), ..ramp };
        self.place(ramp, vec2(0.0, from)).stretch(vec2(1.0, to - from)).tint(colour);
    }

    /// Stretches the middle of `art` over `rect`. The insets are left, top, right and bottom
    /// in its own units, and are drawn at `scale`.
    pub fn nine_slice(
        &mut self,
        art: Art,
        insets: [f32; 4],
        scale: f32,
        rect: Rect,
        colour: Colour,
    ) {
        let (near, far) = (vec2(insets[0], insets[1]), vec2(insets[2], insets[3]));
        let cuts = [Vec2::ZERO, near / art.view.size(), 1.0 - far / art.view.size(), Vec2::ONE];
        let edges = [rect.min, rect.min + near * scale, rect.max - far * scale, rect.max];
        for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let corner = |points: [Vec2; 4], step: usize| {
                vec2(points[column + step].x, points[row + step].y)
            };
            let cell = Rect { min: corner(edges, 0), max: corner(edges, 1) };
            if cell.size().min_element() > 0.001 {
                self.cover(art.part(corner(cuts, 0), corner(cuts, 1)), cell).tint(colour);
            }
        }
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Colour) {
        let half = self.shapes.disc.view.width() / 2.0;
        self.nine_slice(
            self.shapes.disc,
            [half; 4],
            radius.min(rect.half_size().min_element()) / half,
            rect,
            colour,
        );
    }

    pub fn pill(&mut self, rect: Rect, colour: Colour) {
        self.rounded(rect, f32::MAX, colour);
    }

    pub fn disc(&mut self, at: Vec2, diameter: f32, colour: Colour) {
        self.put(self.shapes.disc, at).width(diameter).tint(colour);
    }

    /// A thin ring about zero, drawn in bands that leave out its hollow to save fill rate.
    pub fn ring(&mut self, ring: Art, radius: f32, alpha: f32) {
        const BANDS: i32 = 5;
        const HOLLOW: f32 = 0.92;
        let ring = ring.centred();
        for band in 0..BANDS {
            // As fractions of the sprite's half-width.
            let [near, far] = [band, band + 1]
                .map(|edge| (edge as f32 / BANDS as f32 * std::f32::consts::FRAC_PI_2).sin());
            let (inner, outer) =
                ((HOLLOW * HOLLOW - far * far).max(0.0).sqrt(), (1.0 - near * near).sqrt());
            for mirror in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                let part = ring.part(0.5 + vec2(inner, near) / 2.0, 0.5 + vec2(outer, far) / 2.0);
                self.place(part, Vec2::ZERO).stretch(mirror * radius / 100.0).alpha(alpha);
            }
        }
    }

    /// Repeats a strip across `left..right`, mirroring every other copy so that edges meet.
    pub fn strip(&mut self, art: Art, top: f32, [left, right]: [f32; 2], colour: Colour) {
        let size = art.view.size();
        for copy in (left / size.x).round() as i32..=(right / size.x).round() as i32 {
            let mirror = if copy % 2 == 0 { 1.0 } else { -1.0 };
            self.put(art, vec2(copy as f32 * size.x, top + size.y / 2.0))
                .stretch(vec2(mirror, 1.0))
                .tint(colour);
        }
    }

    /// How many times each pixel of `view` is drawn, on average, counting clear corners.
    pub fn overdraw(&self, view: Rect) -> f32 {
        let covered = self.quads.iter().map(|quad| {
            let on_screen = quad.bounds().intersect(view).size().element_product();
            quad.transform().matrix2.determinant().abs().min(on_screen)
        });
        covered.sum::<f32>() / view.size().element_product()
    }

    pub fn draw_calls(&self) -> usize {
        self.batches().count()
    }
}

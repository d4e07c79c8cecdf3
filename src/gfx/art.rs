//! Every sprite by name, and where its pixels are.

use bevy::prelude::*;

pub use baked::*;

#[allow(clippy::approx_constant, reason = "measurements may happen to resemble one")]
mod baked {
    use super::{Art, Font, Glyph, Sheet};
    include!(concat!(env!("OUT_DIR"), "/baked.rs"));
}

/// A donut has this radius in its own units, and so do its face, light and shadow.
pub const DONUT_RADIUS: f32 = 100.0;
pub(super) const PICTURE_PIXELS: f32 = 640.0;
pub(super) const DONUT_RADIUS_PIXELS: f32 = 308.0;
pub const FRUITS: [Art; 5] =
    [FRUIT_STRAWBERRY, FRUIT_ORANGE, FRUIT_CHERRIES, FRUIT_WATERMELON, FRUIT_BANANA];

/// A texture: an entry of [`PICTURES`], or that donut broken into pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet(pub(super) usize);

impl Sheet {
    pub const ATLAS: Self = Self(0);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..2 * PICTURES.len()).map(Self)
    }

    pub fn in_pieces(self) -> Self {
        Self(self.0 + PICTURES.len())
    }

    fn named(folder: &str, name: &str) -> Self {
        let place = PICTURES.iter().position(|picture| (picture.0, picture.1) == (folder, name));
        Self(place.expect("tests find a picture for every flavour and boss"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Art {
    pub sheet: Sheet,
    pub pixels: Rect,
    /// What it covers, in units from the point that it is placed and turned by.
    pub view: Rect,
}

pub struct Font {
    /// Sorted by letter.
    pub glyphs: &'static [Glyph],
    pub cap_height: f32,
}

pub struct Glyph {
    pub letter: char,
    pub advance: f32,
    /// The outline, then the fill.
    pub shapes: Option<[Art; 2]>,
    /// Sorted by the next letter.
    pub kerning: &'static [(char, f32)],
}

const fn rect([x, y, width, height]: [f32; 4]) -> Rect {
    Rect { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
}

impl Art {
    pub const fn new(sheet: Sheet, pixels: [f32; 4], view: [f32; 4]) -> Self {
        Self { sheet, pixels: rect(pixels), view: rect(view) }
    }

    /// The same sprite, placed and turned by `point`.
    pub fn held_by(self, point: Vec2) -> Self {
        Self { view: Rect { min: self.view.min - point, max: self.view.max - point }, ..self }
    }

    pub fn centred(self) -> Self {
        self.held_by(self.view.center())
    }

    /// The part between two corners, given as fractions of the sprite.
    pub fn part(self, from: Vec2, to: Vec2) -> Self {
        let cut = |whole: Rect| Rect {
            min: whole.min + whole.size() * from,
            max: whole.min + whole.size() * to,
        };
        Self { sheet: self.sheet, pixels: cut(self.pixels), view: cut(self.view) }
    }
}

fn picture(folder: &str, name: &str, size: f32) -> Art {
    Art::new(
        Sheet::named(folder, name),
        [0.0, 0.0, PICTURE_PIXELS, PICTURE_PIXELS],
        [-size / 2.0, -size / 2.0, size, size],
    )
}

pub fn donut(flavour: &str) -> Art {
    picture("donuts", flavour, PICTURE_PIXELS / DONUT_RADIUS_PIXELS * DONUT_RADIUS)
}

pub fn face(boss: &str) -> Art {
    // No face reaches the rest of its frame, and clear pixels cost fill rate too.
    picture("faces", boss, 3.2 * DONUT_RADIUS).part(vec2(0.19, 0.0), vec2(0.81, 0.63))
}

/// Head up, held by its tip.
pub fn candy(id: &str) -> Art {
    let (_, art) =
        CANDIES.iter().find(|(name, _)| *name == id).expect("tests find art for every candy");
    art.held_by(vec2(art.view.center().x, art.view.max.y - 1.0))
}

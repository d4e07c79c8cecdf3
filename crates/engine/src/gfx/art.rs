//! Sprites and letters, and where their pixels are.

use bevy::prelude::*;

/// A texture, by its number in the game's [`Pictures`](super::Pictures).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet(pub usize);

impl Sheet {
    /// Always loaded.
    pub const ATLAS: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Art {
    pub sheet: Sheet,
    pub pixels: Rect,
    /// What it covers, in units from the point that it is placed and turned by.
    pub view: Rect,
}

#[derive(Debug)]
pub struct Font {
    /// Sorted by letter.
    pub glyphs: &'static [Glyph],
    pub cap_height: f32,
}

#[derive(Debug)]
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

//! Rows, columns and anchors: places worked out from sizes.

use bevy::prelude::*;

/// By its centre and size.
pub fn area(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_center_size(vec2(x, y), vec2(width, height).max(Vec2::ZERO))
}

/// A point of a rectangle, from -1 to 1 each way.
#[derive(Clone, Copy, Debug)]
pub struct Anchor(Vec2);

impl Anchor {
    pub const CENTRE: Self = Self(Vec2::ZERO);
    pub const LEFT: Self = Self(Vec2::NEG_X);
    pub const RIGHT: Self = Self(Vec2::X);
    pub const TOP: Self = Self(Vec2::NEG_Y);
    pub const BOTTOM: Self = Self(Vec2::Y);
    pub const TOP_LEFT: Self = Self(Vec2::NEG_ONE);
    pub const TOP_RIGHT: Self = Self(vec2(1.0, -1.0));
    pub const BOTTOM_RIGHT: Self = Self(Vec2::ONE);
}

pub trait Arrange: Sized {
    /// The point that is `inset` in from an anchor's edges.
    fn at(self, anchor: Anchor, inset: f32) -> Vec2;
    /// A box of this size, `inset` in from an anchor's edges.
    fn place(self, anchor: Anchor, inset: f32, size: [f32; 2]) -> Self;
    /// The same box with another width, about the same centre.
    fn wide(self, width: f32) -> Self;
    fn padded(self, across: f32, down: f32) -> Self;
    /// Takes `width` off its left, and returns that.
    fn cut_left(&mut self, width: f32) -> Self;
    fn cut_right(&mut self, width: f32) -> Self;
    fn cut_top(&mut self, height: f32) -> Self;
    /// Equal columns, left to right.
    fn columns<const N: usize>(self, gap: f32) -> [Self; N];
    /// The middles of `count` things in a centred row, `pitch` apart.
    fn spread(self, count: usize, pitch: f32) -> impl Iterator<Item = Vec2>;
}

impl Arrange for Rect {
    fn at(self, anchor: Anchor, inset: f32) -> Vec2 {
        self.center() + anchor.0 * (self.half_size() - inset)
    }

    fn place(self, anchor: Anchor, inset: f32, size: [f32; 2]) -> Self {
        let size = Vec2::from(size);
        Self::from_center_size(self.at(anchor, inset) - anchor.0 * size / 2.0, size)
    }

    fn wide(self, width: f32) -> Self {
        self.place(Anchor::CENTRE, 0.0, [width, self.height()])
    }

    fn padded(self, across: f32, down: f32) -> Self {
        Self { min: self.min + vec2(across, down), max: self.max - vec2(across, down) }
    }

    fn cut_left(&mut self, width: f32) -> Self {
        let part = self.place(Anchor::LEFT, 0.0, [width, self.height()]);
        self.min.x += width;
        part
    }

    fn cut_right(&mut self, width: f32) -> Self {
        let part = self.place(Anchor::RIGHT, 0.0, [width, self.height()]);
        self.max.x -= width;
        part
    }

    fn cut_top(&mut self, height: f32) -> Self {
        let part = self.place(Anchor::TOP, 0.0, [self.width(), height]);
        self.min.y += height;
        part
    }

    fn columns<const N: usize>(mut self, gap: f32) -> [Self; N] {
        let width = (self.width() + gap) / N as f32 - gap;
        std::array::from_fn(|_| {
            self.cut_left(width + gap).place(Anchor::LEFT, 0.0, [width, self.height()])
        })
    }

    fn spread(self, count: usize, pitch: f32) -> impl Iterator<Item = Vec2> {
        (0..count).map(move |place| {
            self.center() + Vec2::X * pitch * (place as f32 - (count - 1) as f32 / 2.0)
        })
    }
}

/// Hands out centred rows, from the top down.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    /// Where the next row starts.
    pub top: f32,
    width: f32,
    x: f32,
    gap: f32,
}

impl Column {
    pub const fn new(top: f32, width: f32, gap: f32) -> Self {
        Self { top, width, gap, x: 0.0 }
    }

    /// The same rows, hanging from another point.
    pub fn moved(self, to: Vec2) -> Self {
        Self { x: to.x, top: to.y, ..self }
    }

    pub fn row(&mut self, height: f32) -> Rect {
        self.sized([self.width, height])
    }

    /// A row with a width of its own.
    pub fn sized(&mut self, [width, height]: [f32; 2]) -> Rect {
        let row = area(self.x, self.top + height / 2.0, width, height);
        self.top += height + self.gap;
        row
    }

    /// Leaves this much more room than the usual gap.
    pub fn skip(&mut self, height: f32) -> &mut Self {
        self.top += height;
        self
    }
}

/// Equal cells in centred rows. A list is a grid with one column.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub top: f32,
    pub columns: usize,
    pub cell: [f32; 2],
    pub gap: [f32; 2],
}

impl Grid {
    pub const fn list(top: f32, cell: [f32; 2], gap: f32) -> Self {
        Self { top, columns: 1, cell, gap: [0.0, gap] }
    }

    fn pitch(self) -> Vec2 {
        Vec2::from(self.cell) + Vec2::from(self.gap)
    }

    pub fn cell(self, number: usize) -> Rect {
        let column = (number % self.columns) as f32 - (self.columns - 1) as f32 / 2.0;
        let offset = vec2(column, (number / self.columns) as f32) * self.pitch();
        area(offset.x, self.top + self.cell[1] / 2.0 + offset.y, self.cell[0], self.cell[1])
    }

    /// Where `count` cells end, with the gap after them.
    pub fn bottom(self, count: usize) -> f32 {
        self.top + count.div_ceil(self.columns) as f32 * self.pitch().y
    }

    /// Which of `count` cells reach into `window`.
    pub fn within(self, window: Rect, count: usize) -> std::ops::Range<usize> {
        let row = |y: f32| ((y - self.top) / self.pitch().y).max(0.0);
        let [first, last] = [row(window.min.y).floor(), row(window.max.y).ceil()];
        (first as usize * self.columns).min(count)..(last as usize * self.columns).min(count)
    }
}

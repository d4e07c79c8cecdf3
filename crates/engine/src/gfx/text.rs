//! Text as sprites from the atlas, with the outline that the look calls for.

use std::fmt::{Display, Write};

use bevy::prelude::*;

use super::Canvas;
use super::art::{Font, Glyph};
use super::colour::Colour;

/// A thirtieth of the screen's width.
const SMALLEST: f32 = 12.8;
const LINE_SPACING: f32 = 1.25;

#[derive(Debug)]
pub struct Typeface {
    pub text: &'static Font,
    /// Sharper, for large numbers.
    pub digits: &'static Font,
}

#[derive(Clone, Copy, Debug)]
pub struct Type {
    face: &'static Typeface,
    size: f32,
    fill: Colour,
    outline: Option<Colour>,
    /// How much of the text lies left of its position.
    align: f32,
    room: f32,
}

impl Type {
    pub const fn new(face: &'static Typeface, size: f32, fill: Colour) -> Self {
        Self { face, size, fill, outline: None, align: 0.5, room: 360.0 }
    }

    pub const fn coloured(self, fill: Colour) -> Self {
        Self { fill, ..self }
    }

    pub const fn outlined(self, outline: Colour) -> Self {
        Self { outline: Some(outline), ..self }
    }

    pub const fn left(self) -> Self {
        Self { align: 0.0, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// Text shrinks to fit this width.
    pub const fn within(self, room: f32) -> Self {
        Self { room, ..self }
    }

    pub fn width_of(self, text: &str) -> f32 {
        (self.face.text.width(text) * self.size).min(self.room)
    }

    pub fn wrap(self, text: &str) -> Vec<&str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            lines.extend(rest.is_empty().then_some(""));
            while !rest.is_empty() {
                let mut ends = rest.match_indices(' ').map(|(end, _)| end).chain([rest.len()]);
                let first = ends.next().unwrap_or(rest.len());
                let fitting = ends
                    .take_while(|&end| self.face.text.width(&rest[..end]) * self.size <= self.room);
                let end = fitting.last().unwrap_or(first);
                lines.push(&rest[..end]);
                rest = rest[end..].trim_start();
            }
        }
        lines
    }

    /// As much of someone's text as fits without shrinking.
    pub fn shorten(self, text: &str) -> String {
        let mut short: String = text.chars().take(200).collect();
        while self.face.text.width(&short) * self.size > self.room && short.chars().nth(1).is_some()
        {
            short.pop();
            short.pop();
            short.push('…');
        }
        short
    }
}

impl Font {
    fn glyph(&self, letter: char) -> Option<&'static Glyph> {
        self.glyphs
            .binary_search_by_key(&letter, |glyph| glyph.letter)
            .ok()
            .map(|place| &self.glyphs[place])
    }

    /// Each glyph with its distance from the start, in ems. Unknown letters show as `?`.
    fn lay_out(&self, text: &str) -> impl Iterator<Item = (&'static Glyph, f32)> {
        let (mut pen, mut kerning): (f32, &[(char, f32)]) = (0.0, &[]);
        text.chars().filter_map(|letter| self.glyph(letter).or_else(|| self.glyph('?'))).map(
            move |glyph| {
                let kern = kerning.binary_search_by_key(&glyph.letter, |&(next, _)| next);
                let at = pen + kern.map_or(0.0, |place| kerning[place].1);
                (pen, kerning) = (at + glyph.advance, glyph.kerning);
                (glyph, at)
            },
        )
    }

    fn width(&self, text: &str) -> f32 {
        self.lay_out(text).last().map_or(0.0, |(glyph, at)| at + glyph.advance)
    }

    fn has(&self, text: &str) -> bool {
        text.chars().all(|letter| self.glyph(letter).is_some())
    }
}

impl Canvas {
    /// One line, with the middle of its capitals at `at.y`.
    pub fn text(&mut self, words: impl Display, at: Vec2, style: Type) {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        write!(text, "{words}").expect("writing to memory cannot fail");
        let font = if style.size > 28.0 && style.face.digits.has(&text) {
            style.face.digits
        } else {
            style.face.text
        };
        let width = font.width(&text);
        let size = style.size.min(style.room / width);
        if size < SMALLEST || !font.has(&text) {
            self.unreadable.push(text.clone());
        }
        let pen = at + vec2(-width * style.align, font.cap_height / 2.0) * size;
        let outlines =
            style.outline.into_iter().flat_map(|colour| [(0, 0.06, colour), (0, 0.0, colour)]);
        for (shape, drop, colour) in outlines.chain([(1, 0.0, style.fill)]) {
            for (glyph, along) in font.lay_out(&text) {
                if let Some(shapes) = glyph.shapes {
                    self.place(shapes[shape], pen + vec2(along, drop) * size)
                        .scale(size)
                        .tint(colour);
                }
            }
        }
        self.scratch = text;
    }

    /// Wraps to `rect`, shrinking if it must, and centres the lines in its height.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Type) {
        let mut style = style.within(rect.width());
        let mut lines = style.wrap(text);
        while lines.len() as f32 * style.size * LINE_SPACING > rect.height() && style.size > 8.0 {
            style.size -= 0.5;
            lines = style.wrap(text);
        }
        let (spacing, x) = (style.size * LINE_SPACING, rect.min.x + rect.width() * style.align);
        let top = rect.center().y - (lines.len() as f32 - 1.0) * spacing / 2.0;
        for (row, line) in lines.into_iter().enumerate() {
            self.text(line, vec2(x, top + row as f32 * spacing), style);
        }
    }
}

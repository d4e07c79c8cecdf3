//! Breaks a donut's picture into ragged wedges, for when it bursts.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::art::{self, DONUT_RADIUS, DONUT_RADIUS_PIXELS};
use super::pictures;
use donut_engine::gfx::motion::heading;
use donut_engine::gfx::{Art, Pictures, Pixels, Sheet};

pub const PIECES: usize = 7;
/// The side of one piece's square, in pixels of the full-size picture.
const CELL: usize = 384;
const CRUMB: [f32; 3] = [255.0, 224.0, 168.0];

/// Where a piece's middle lies on the donut, in donut radii.
fn middle(piece: usize) -> Vec2 {
    heading((piece as f32 + 0.5) * TAU / PIECES as f32) * 0.62
}

pub(super) const PICTURES: Pictures = Pictures {
    count: 2 * art::PICTURES.len(),
    decode,
    has_arrived: |sheet| pictures::has_arrived(file_of(sheet)),
};

fn file_of(sheet: Sheet) -> Sheet {
    Sheet(sheet.0 % art::PICTURES.len())
}

fn decode(sheet: Sheet, half_size: bool) -> Pixels {
    let whole = Pixels::of(pictures::whole(file_of(sheet)));
    match (sheet.0 >= art::PICTURES.len(), half_size) {
        // Pieces fly too fast to need every pixel.
        (true, _) => shatter(&whole.halved()),
        (false, true) => whole.halved(),
        (false, false) => whole,
    }
}

/// One piece of a donut, centred, and where its centre lies on the whole.
pub fn piece(donut: Art, piece: usize) -> (Art, Vec2) {
    let (cell, size) = (CELL as f32, CELL as f32 / DONUT_RADIUS_PIXELS * DONUT_RADIUS);
    let art = Art::new(
        art::in_pieces(donut.sheet),
        [0.0, piece as f32 * cell, cell, cell],
        [0.0, 0.0, size, size],
    );
    (art.centred(), middle(piece) * DONUT_RADIUS)
}

/// The pieces in a column, at the same scale as `donut`.
fn shatter(donut: &Pixels) -> Pixels {
    let (cell, radius) =
        (CELL >> donut.halvings, DONUT_RADIUS_PIXELS / (1 << donut.halvings) as f32);
    let mut rgba = Vec::with_capacity(PIECES * cell * cell * 4);
    for (piece, row, column) in
        (0..PIECES * cell * cell).map(|n| (n / (cell * cell), n / cell % cell, n % cell))
    {
        let at =
            (middle(piece) * radius + vec2(column as f32, row as f32) - cell as f32 / 2.0).round();
        let source = (at + donut.width as f32 / 2.0)
            .clamp(Vec2::ZERO, Vec2::splat(donut.width as f32 - 1.0));
        let mut pixel = donut.pixel(source.x as usize, source.y as usize);
        if pixel[3] > 0 {
            let distance = at.length() / radius;
            let wander = 0.045 * (distance * 21.0).sin() + 0.03 * (distance * 47.0).cos();
            let off_middle = (middle(piece).angle_to(at) + wander).abs();
            let inside = (TAU / PIECES as f32 / 2.0 - off_middle) * distance * radius;
            let crumb = (1.5 - inside / (radius * 0.035)).clamp(0.0, 1.0);
            for (channel, dough) in pixel.iter_mut().zip(CRUMB) {
                *channel = f32::from(*channel).lerp(dough, crumb) as u8;
            }
            pixel[3] = (f32::from(pixel[3]) * inside.clamp(0.0, 1.0)) as u8;
        }
        rgba.extend(pixel);
    }
    Pixels { rgba, width: cell, height: PIECES * cell, halvings: donut.halvings, levels: 1 }
}

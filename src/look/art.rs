//! Every sprite by name, and where its pixels are.

use bevy::prelude::*;

use donut_engine::gfx::{Art, Font, Glyph, Sheet};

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

/// The sheets are the entries of [`PICTURES`], and then each of those broken into pieces.
pub fn in_pieces(sheet: Sheet) -> Sheet {
    Sheet(sheet.0 + PICTURES.len())
}

fn sheet(folder: &str, name: &str) -> Sheet {
    let place = PICTURES.iter().position(|picture| (picture.0, picture.1) == (folder, name));
    Sheet(place.expect("tests find a picture for every flavour and boss"))
}

fn picture(folder: &str, name: &str, size: f32) -> Art {
    Art::new(
        sheet(folder, name),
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

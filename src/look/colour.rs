//! The palette.

pub use donut_engine::gfx::{Colour, rgb};

pub const WHITE: Colour = rgb(0xFFFFFF);
pub const INK: Colour = rgb(0x2B1055);
pub const NIGHT: Colour = rgb(0x160632);
pub const DUSK: Colour = rgb(0x3B1D80);
pub const DOUGH: Colour = rgb(0xFFBB5C);
pub const CRUST: Colour = rgb(0xE8923A);
pub const CREAM: Colour = rgb(0xFFF6E8);
pub const SAND: Colour = rgb(0xF3DFC4);
pub const COCOA: Colour = rgb(0x6B2F12);
pub const PINK: Colour = rgb(0xFF5FA2);
pub const BERRY: Colour = rgb(0x9C1458);
pub const GOLD: Colour = rgb(0xFFD23B);
pub const GREEN: Colour = rgb(0x7BE05A);
pub const LEAF: Colour = rgb(0x1E8A34);
pub const AQUA: Colour = rgb(0x35D6E8);
pub const VIOLET: Colour = rgb(0x8B5CF6);
pub const PLUM: Colour = rgb(0x5528B8);
pub const LILAC: Colour = rgb(0xD9C8FF);
pub const ORANGE: Colour = rgb(0xFF9A2E);
pub const RED: Colour = rgb(0xEE2440);
pub const SPRINKLES: [Colour; 6] = [WHITE, GOLD, AQUA, GREEN, VIOLET, ORANGE];
/// Party's seats and Race's racers.
pub const PLAYERS: [Colour; 6] = [PINK, AQUA, ORANGE, GREEN, GOLD, LILAC];

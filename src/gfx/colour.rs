//! The palette, in linear light.

use bevy::color::LinearRgba;

pub type Colour = LinearRgba;

pub const WHITE: Colour = rgb(0xFFFFFF);
pub const INK: Colour = rgb(0x2B1055);
pub const NIGHT: Colour = rgb(0x160632);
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

pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour::rgb(LINEAR[red as usize], LINEAR[green as usize], LINEAR[blue as usize])
}

/// sRGB to linear. `powf` is not `const`, so x^2.4 is x² times a fifth root by Newton's method.
const LINEAR: [f32; 256] = {
    let (mut table, mut byte) = ([0.0; 256], 0);
    while byte < 256 {
        let x = (byte as f32 / 255.0 + 0.055) / 1.055;
        let (mut root, mut step) = (1.0, 0);
        while step < 16 {
            root = (4.0 * root + x * x / (root * root * root * root)) / 5.0;
            step += 1;
        }
        table[byte] = if byte <= 10 { byte as f32 / 255.0 / 12.92 } else { x * x * root };
        byte += 1;
    }
    table
};

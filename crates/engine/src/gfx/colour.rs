//! Colours, in linear light.

pub type Colour = bevy::color::LinearRgba;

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

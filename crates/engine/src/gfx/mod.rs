//! Drawing. Each frame the game lists its sprites on a [`Canvas`], back to front, and one small
//! shader draws the list. There is no entity for anything on screen.

mod art;
mod canvas;
mod colour;
pub mod gpu;
pub mod motion;
mod picture;
pub mod render;
mod sprite_pass;
pub mod target;
mod text;
mod textures;

pub use art::{Art, Font, Glyph, Sheet};
pub use canvas::{Canvas, Quad, Shapes, Timing};
pub use colour::{Colour, rgb};
pub use picture::Picture;
pub use text::{Type, Typeface};
pub use textures::{Pictures, Pixels};

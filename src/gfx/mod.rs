//! Drawing. Each frame the game lists its sprites on a [`Canvas`], back to front, and one small
//! shader draws the list. There is no entity for anything on screen.

pub mod art;
mod canvas;
pub mod colour;
pub mod gpu;
pub mod motion;
mod picture;
mod pieces;
pub mod render;
mod sprite_pass;
mod text;
mod textures;

pub use canvas::{Canvas, Quad, area};
pub use picture::Picture;
pub use pieces::PIECES;
pub use text::Type;

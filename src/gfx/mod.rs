//! Drawing. Each frame the game lists its sprites on a [`Canvas`], back to front, and Bevy's
//! stock sprite shader draws the list. There is no entity for anything on screen.

pub mod art;
mod canvas;
pub mod colour;
pub mod motion;
mod pieces;
pub mod render;
mod sprite_pass;
mod text;
mod textures;

pub use canvas::{Canvas, Quad, area};
pub use pieces::PIECES;
pub use text::Type;

//! The parts of the app that would serve any game: a window, a canvas of sprites, text, sound on
//! one clock, input and layout.

pub mod app;
pub mod audio;
pub mod frame;
pub mod gfx;
pub mod input;
pub mod layout;
pub mod presence;
pub mod shim;
pub mod time;
pub mod ui;
pub mod words;

pub use frame::Frame;
pub use ui::Ui;

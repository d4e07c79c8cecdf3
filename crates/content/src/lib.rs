//! Levels and their songs: from the sheet, through the files it names, to what the rules play.
//! Also the stored forms of a run: replays and share codes.

pub mod bosses;
pub mod cache;
pub mod check;
pub mod draft;
pub mod level_row;
pub mod library;
pub mod listen;
pub mod pasted;
pub mod problem;
pub mod replay_file;
pub mod share_code;
pub mod sheet;
pub mod shipped;
pub mod song;
pub mod source;

pub use library::{Content, Library};

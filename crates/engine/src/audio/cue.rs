//! What the song clock and a sound system tell each other.

use donut_content::song::Song;
use donut_host::clock::Micros;

#[derive(Clone)]
pub struct Cue {
    pub song: Song,
    /// When its first sample would play.
    pub start: Micros,
    /// When it takes over from the song before.
    pub from: Micros,
}

#[derive(Default)]
pub struct DeviceChange {
    /// It has joined the clock, and needs the cue.
    pub is_new: bool,
    pub is_lost: bool,
}

//! The sound effects.

use std::sync::mpsc::{Receiver, channel};

use donut_services::content::song::Song;
use donut_services::content::source::Blob;
use kira::sound::static_sound::StaticSoundData;

macro_rules! sounds {
    ($($sound:ident $file:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sound { $($sound,)* }

        const FILES: &[&str] = &[$(concat!("sounds/", $file, ".ogg"),)*];
    };
}

sounds! {
    Button "button", Whoosh "whoosh", Arrive "arrive", Throw "throw", Stick "stick", Fruit "fruit",
    Perfect "perfect", Clash "clash", Burst "burst", Boss "boss", Count "count", Go "go",
    GameOver "game_over", NewBest "new_best", Buy "buy", Denied "denied", Trophy "trophy",
    Gift "gift", Click "click", Fanfare "fanfare",
}

fn decode(file: &str) -> Option<StaticSoundData> {
    let (song, mut frames) = (Song::open(Blob::shipped(file)?).ok()?, Vec::new());
    song.scan(|block| {
        frames.extend(block.iter().map(|&[left, right]| kira::Frame::new(left, right)))
    })
    .ok()?;
    Some(StaticSoundData {
        sample_rate: song.sample_rate,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    })
}

/// Decodes them on a thread, in the order of [`Sound`].
pub fn decode_all() -> Receiver<StaticSoundData> {
    let (done, decoded) = channel();
    std::thread::spawn(move || {
        FILES.iter().map_while(|file| decode(file)).try_for_each(|sound| done.send(sound).ok())
    });
    decoded
}

#[test]
fn every_sound_decodes() {
    assert_eq!(decode_all().iter().count(), FILES.len());
}

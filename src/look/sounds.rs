//! The sound effects, which anything can ask for with a message.

use bevy::prelude::*;
use donut_content::source::Blob;
use donut_engine::Frame;
use donut_engine::audio::Audio;
use donut_engine::ui::Clicked;

macro_rules! sounds {
    ($($sound:ident $file:literal,)*) => {
        #[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Message, Clone, Copy)]
pub struct Pitched(Sound, f32);

impl Sound {
    pub fn pitched(self, semitones: f32) -> Pitched {
        Pitched(self, semitones)
    }
}

/// Whether the player wants them.
#[derive(Resource)]
pub struct SoundSwitch(pub bool);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sound>().add_message::<Pitched>().insert_resource(SoundSwitch(true));
    app.add_systems(Update, play.in_set(Frame::Gather));
}

pub(super) fn files() -> Vec<Blob> {
    FILES.iter().map_while(|file| Blob::shipped(file)).collect()
}

fn play(
    mut audio: NonSendMut<Audio>,
    switch: Res<SoundSwitch>,
    mut clicks: MessageReader<Clicked>,
    mut plain: MessageReader<Sound>,
    mut pitched: MessageReader<Pitched>,
) {
    let plain = clicks.read().map(|_| Sound::Button).chain(plain.read().copied());
    for Pitched(sound, semitones) in
        plain.map(|sound| sound.pitched(0.0)).chain(pitched.read().copied())
    {
        if switch.0 {
            audio.play(sound as usize, semitones, 0);
        }
    }
}

#[test]
fn every_sound_decodes() {
    assert_eq!(
        files().into_iter().filter_map(donut_engine::audio::decode_effect).count(),
        FILES.len()
    );
}

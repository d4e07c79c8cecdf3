//! The player's save while the game runs, and the picks that must not repeat.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use donut_engine::audio::Audio;
use donut_engine::layout::Layout;
use donut_engine::shim::Command;
use donut_engine::shim::Platform;
use donut_engine::words::Words;
use donut_host::tasks::Queue;
use donut_host::{Host, Storage};
use donut_liveops::analytics::Tracked;
use donut_liveops::device::DeviceState;
use donut_progress::catalogue::Unlock;
use donut_progress::save::{Picks, Save};
use donut_progress::store::{AlreadyOpen, Notice, Store};
use donut_progress::writer::Writer;
use donut_rules::random::{Random, Stream};
use donut_rules::{MILLI, Micros};

use super::Track;
use crate::look::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Prize>();
    app.add_systems(PreUpdate, apply_preferences.after(Frame::Arrive).before(Frame::Clock));
    app.add_systems(Update, (store, announce_prizes).chain().in_set(Frame::Finish));
    app.add_systems(
        Update,
        silence_haptics.in_set(Frame::Gather).after(donut_engine::shim::gather),
    );
}

/// A candy has been won.
#[derive(Message)]
pub struct Prize(pub &'static str);

#[derive(Resource)]
pub struct Profile {
    pub save: Save,
    pub device: DeviceState,
    pub folder: PathBuf,
    /// What the player has yet to be told about their save.
    pub notice: Option<Notice>,
    /// Another copy of the game has the save, so nothing here is kept.
    pub is_second_copy: bool,
    random: Random,
    storage: Arc<dyn Storage>,
    writer: Writer,
    /// What "Surprise me" has chosen for the next run.
    surprise: Option<&'static str>,
    changed: bool,
}

impl Profile {
    pub(super) fn open(
        host: &Host,
        folder: &Path,
        seed: u64,
        today: i64,
    ) -> Result<Self, AlreadyOpen> {
        let (store, save, notice) = Store::open(host.storage.clone(), folder, today)?;
        Ok(Self {
            save,
            device: DeviceState::open(&*host.storage, folder),
            folder: folder.to_owned(),
            notice,
            is_second_copy: false,
            random: Random::new(seed, Stream::Picks),
            storage: host.storage.clone(),
            writer: Writer::new(store, Queue::new(host.tasks.clone())),
            surprise: None,
            changed: notice.is_some(),
        })
    }

    pub fn fruit(&self) -> u32 {
        self.save.wallet.fruit()
    }

    /// The save, to change it. It is written at the end of the frame.
    pub fn edit(&mut self) -> &mut Save {
        self.changed = true;
        &mut self.save
    }

    pub(super) fn store_device(&self) {
        let (device, storage, folder) =
            (self.device.clone(), self.storage.clone(), self.folder.clone());
        self.writer.queue.push(move || {
            device
                .store(&*storage, &folder)
                .unwrap_or_else(|error| log::warn!("cannot keep the device state: {error}"))
        });
    }

    /// Writes the same bytes under each name, in the background.
    pub fn store_files(
        &self,
        names: Vec<String>,
        bytes: impl FnOnce() -> Vec<u8> + Send + 'static,
    ) {
        let (storage, folder) = (self.storage.clone(), self.folder.clone());
        self.writer.queue.push(move || {
            let bytes = bytes();
            for name in names {
                storage
                    .write(&folder.join(&name), &bytes)
                    .unwrap_or_else(|error| log::warn!("cannot write {name}: {error}"));
            }
        });
    }

    /// Returns once the save is on disk.
    pub fn flush(&mut self) {
        self.writer.save(&self.save);
        self.writer.queue.flush();
    }

    /// Whether every write that has been asked for is over.
    pub fn is_idle(&self) -> bool {
        self.writer.queue.is_idle()
    }

    pub fn pick(
        &mut self,
        pool: &[&'static str],
        history: fn(&mut Picks) -> &mut Vec<String>,
        avoid: u32,
    ) -> &'static str {
        self.changed = true;
        self.random
            .pick_fresh(pool, history(&mut self.save.picks), avoid as usize)
            .expect("no pool is empty")
    }

    /// The candy that the menu shows and the next run throws; none until a surprise is picked.
    pub fn candy(&self) -> Option<&'static str> {
        let equipped = self.save.equipped.as_deref();
        equipped
            .and_then(|id| self.save.wallet.owned_candies().find(|owned| *owned == id))
            .or(self.surprise)
    }

    pub(super) fn pick_candy(&mut self, avoid: u32) -> &'static str {
        self.candy().unwrap_or_else(|| {
            let owned: Vec<_> = self.save.wallet.owned_candies().collect();
            let pick = self.pick(&owned, |picks| &mut picks.candy, avoid);
            *self.surprise.insert(pick)
        })
    }

    /// The candy for a run, after which there is a new surprise.
    pub fn take_candy(&mut self, avoid: u32) -> &'static str {
        let candy = self.pick_candy(avoid);
        self.surprise = None;
        candy
    }
}

fn apply_preferences(
    profile: Res<Profile>,
    mut audio: NonSendMut<Audio>,
    mut words: NonSendMut<Words>,
    mut sound: ResMut<SoundSwitch>,
    mut canvas: ResMut<Canvas>,
    mut layout: ResMut<Layout>,
) {
    let preferences = &profile.save.preferences;
    audio.delay = Micros::from(preferences.audio_delay_ms) * MILLI;
    audio.music_on = preferences.music;
    sound.0 = preferences.sound;
    words.chosen.clone_from(&preferences.language);
    canvas.timing.reduced_motion = preferences.reduced_motion;
    layout.left_handed = preferences.left_handed;
}

fn silence_haptics(profile: Res<Profile>, mut platform: ResMut<Platform>) {
    if !profile.save.preferences.vibration {
        platform.commands.retain(|command| !matches!(command, Command::Haptic { .. }));
    }
}

pub(super) fn store(
    mut profile: ResMut<Profile>,
    words: NonSend<Words>,
    mut commands: Commands,
    mut was_failing: Local<bool>,
) {
    if std::mem::take(&mut profile.changed) {
        while let Some(trophy) = profile.save.award_trophy() {
            commands.write_message(Sound::Trophy);
            commands.write_message(Toast::new(
                art::ICON_TROPHY,
                words.with("trophy-won", &*words.name("trophy", trophy.id)),
            ));
            commands.write_message(Track(Tracked::TrophyWon { trophy: trophy.id }));
            if let Some(candy) = profile.save.wallet.win_prize(Unlock::Trophy(trophy.id)) {
                commands.write_message(Prize(candy));
            }
        }
        profile.writer.save(&profile.save);
    }
    let is_failing = profile.writer.is_failing();
    if !std::mem::replace(&mut *was_failing, is_failing) && is_failing {
        commands.write_message(Toast::new(art::ICON_WARNING, words.get("save-failed")));
    }
}

fn announce_prizes(
    mut prizes: MessageReader<Prize>,
    words: NonSend<Words>,
    mut toasts: MessageWriter<Toast>,
) {
    for &Prize(candy) in prizes.read() {
        toasts.write(Toast::new(
            art::candy(candy),
            words.with("candy-won", &*words.name("candy", candy)),
        ));
    }
}

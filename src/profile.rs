//! The player's save while the game runs, and the picks that must not repeat.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use donut_rules::random::{Random, Stream};
use donut_services::analytics::Tracked;
use donut_services::device::DeviceState;
use donut_services::progress::catalogue::Unlock;
use donut_services::save::store::{Notice, Store};
use donut_services::save::writer::Writer;
use donut_services::save::{Picks, Save};

use crate::Frame;
use crate::audio::Sound;
use crate::gfx::art;
use crate::ui::Ui;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, store.in_set(Frame::Finish));
}

#[derive(Resource)]
pub struct Profile {
    pub save: Save,
    pub device: DeviceState,
    pub folder: PathBuf,
    /// What the player has yet to be told about their save.
    pub notice: Option<Notice>,
    pub writer: Writer,
    pub random: Random,
    /// False while a bot plays, so that it earns nothing.
    pub earning: bool,
    /// What "Surprise me" has chosen for the next run.
    surprise: Option<&'static str>,
    changed: bool,
}

impl Profile {
    pub fn open(folder: &Path, seed: u64) -> Self {
        let (store, save, notice) = Store::open(folder);
        let (writer, random) = (Writer::new(store), Random::new(seed, Stream::Picks));
        Self {
            save,
            device: DeviceState::open(folder),
            folder: folder.to_owned(),
            notice,
            writer,
            random,
            earning: true,
            surprise: None,
            changed: false,
        }
    }

    /// For the Content Tool, which keeps nothing.
    pub fn unsaved() -> Self {
        let (device, writer, random) =
            (DeviceState::fresh(), Writer::nowhere(), Random::new(0, Stream::Picks));
        Self {
            save: default(),
            device,
            folder: default(),
            notice: None,
            writer,
            random,
            earning: false,
            surprise: None,
            changed: false,
        }
    }

    /// The save, to change it. It is written at the end of the frame.
    pub fn edit(&mut self) -> &mut Save {
        self.changed = true;
        &mut self.save
    }

    pub fn store_device(&self) {
        self.writer.write_file(
            DeviceState::path(&self.folder),
            serde_json::to_vec(&self.device).expect("it is plain data"),
        );
    }

    /// Returns once the save is on disk.
    pub fn flush(&mut self) {
        self.writer.save(&self.save);
        self.writer.flush();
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

    /// The candy that the menu shows and the next run throws.
    pub fn candy(&mut self, avoid: u32) -> &'static str {
        let equipped = self
            .save
            .equipped
            .as_deref()
            .and_then(|id| self.save.owned_candies().find(|owned| *owned == id));
        equipped.or(self.surprise).unwrap_or_else(|| {
            let pick = self.pick(
                &self.save.owned_candies().collect::<Vec<_>>(),
                |picks| &mut picks.candy,
                avoid,
            );
            *self.surprise.insert(pick)
        })
    }

    /// As [`Self::candy`], after which there is a new surprise.
    pub fn take_candy(&mut self, avoid: u32) -> &'static str {
        let candy = self.candy(avoid);
        self.surprise = None;
        candy
    }
}

impl Ui<'_> {
    pub fn earn(&mut self, amount: u32, source: &'static str) {
        if amount > 0 {
            self.profile.edit().earn(amount);
            self.track(Tracked::FruitEarned { amount, source });
        }
    }

    pub fn give_prize(&mut self, feat: Unlock) {
        if let Some(candy) = self.profile.edit().win_prize(feat) {
            self.toasts.show(
                art::candy(candy),
                self.words.with("candy-won", &*self.words.name("candy", candy)),
            );
        }
    }
}

fn store(mut ui: Ui, mut was_failing: Local<bool>) {
    if ui.profile.changed {
        while let Some(trophy) = ui.profile.save.award_trophy() {
            ui.audio.play(Sound::Trophy);
            ui.toasts.show(
                art::ICON_TROPHY,
                ui.words.with("trophy-won", &*ui.words.name("trophy", trophy.id)),
            );
            ui.track(Tracked::TrophyWon { trophy: trophy.id });
            ui.give_prize(Unlock::Trophy(trophy.id));
        }
        ui.profile.changed = false;
        ui.profile.writer.save(&ui.profile.save);
    }
    let failing = ui.profile.writer.is_failing();
    if !std::mem::replace(&mut *was_failing, failing) && failing {
        ui.toasts.show(art::ICON_WARNING, ui.words.get("save-failed"));
    }
}

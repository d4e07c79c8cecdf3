//! What a screen can ask to have changed in the save.

use bevy::prelude::*;
use donut_engine::time::WallClock;
use donut_liveops::analytics::Tracked;
use donut_progress::catalogue::MENU_SKIES;
use donut_progress::save::{Preferences, Save};

use super::{Live, Profile, Track};
use crate::look::{Frame, Sound};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Change>().add_systems(Update, apply.in_set(Frame::Act));
}

#[derive(Message, Clone)]
pub enum Change {
    Preferences(Preferences),
    /// None is "Surprise me".
    Equip(Option<&'static str>),
    Buy(&'static str),
    ClaimGift {
        day: i64,
    },
    /// The answer about analytics and personalised ads.
    Consent(bool),
    SaveNoticeRead,
    UpdatePromptRead,
    /// The run that was killed is not wanted back.
    GiveUpUnfinished,
    /// Progress from another device.
    Import(Box<Save>),
    PickMenuSky,
    PickCandy,
}

fn apply(
    mut changes: MessageReader<Change>,
    mut profile: ResMut<Profile>,
    mut live: ResMut<Live>,
    wall: Res<WallClock>,
    mut commands: Commands,
) {
    for change in changes.read() {
        let economy = live.config.economy();
        match *change {
            Change::Preferences(ref preferences) => {
                profile.edit().preferences.clone_from(preferences)
            }
            Change::Equip(candy) => profile.edit().equip(candy),
            Change::Buy(item) => {
                if let Some(amount) = profile.edit().buy(item, &economy) {
                    commands.write_message(Sound::Buy);
                    commands.write_message(Track(Tracked::FruitSpent { amount, item }));
                }
            }
            Change::ClaimGift { day } => {
                if let Some(amount) = profile.edit().claim_gift(day, &economy) {
                    commands.write_message(Sound::Gift);
                    commands.write_message(Track(Tracked::FruitEarned { amount, source: "gift" }));
                }
            }
            Change::Consent(accepted) => {
                profile.device.answer(accepted);
                profile.store_device();
            }
            Change::Import(ref other) => profile.edit().take_best_of(other, &economy, wall.today()),
            Change::SaveNoticeRead => profile.notice = None,
            Change::UpdatePromptRead => live.update_prompt_seen = true,
            Change::GiveUpUnfinished => profile.edit().give_up_unfinished(wall.today()),
            Change::PickMenuSky => {
                _ = profile.pick(&MENU_SKIES, |picks| &mut picks.menu_colour, live.config.no_repeat)
            }
            Change::PickCandy => _ = profile.pick_candy(live.config.no_repeat),
        }
    }
}

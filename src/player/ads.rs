//! Connects the ad policy to the shim, the player's answer and the rewards.

use bevy::prelude::*;
use donut_engine::input::Input;
use donut_engine::presence::Presence;
use donut_engine::shim::Command;
use donut_engine::shim::{Event, Platform};
use donut_engine::time::WallClock;
use donut_engine::words::Words;
use donut_host::protocol::AdFormat;
use donut_liveops::ad_report::{self, Seen};
use donut_liveops::ads::{AdPolicy, Permission, Reward};
use donut_liveops::analytics::Tracked;
use donut_progress::Receipt;
use donut_progress::trophies::Stat;
use donut_rules::{Micros, SECOND};

use super::live::CHILD_DIRECTED;
use super::{Live, Profile, Track, Upkeep};
use crate::look::{Frame, Sound, ToShim, Toast, art};
use crate::nav::Screen;

/// A shim that has not answered about tracking by now never will.
const TRACKING_TIMEOUT: Micros = 60 * SECOND;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<AdRequest>().add_message::<ContinueEarned>().add_message::<AdFruit>();
    app.add_systems(PreUpdate, (hear, tick).chain().in_set(Upkeep::Ads));
    app.add_systems(Update, (show, pay).in_set(Frame::Act));
}

#[derive(Message, Clone, Copy)]
pub enum AdRequest {
    Rewarded(Reward),
    /// Send it as the results come up, and never after a tap on Play or Retry.
    RunEnded,
}

/// An ad was watched to continue the run with this id.
#[derive(Message)]
pub struct ContinueEarned {
    pub run: u64,
    /// For paying it in fruit, if it has come too late.
    pub receipt: Receipt<'static>,
}

#[derive(Message)]
pub struct AdFruit(pub Receipt<'static>, pub u32);

#[derive(Resource, Default)]
pub struct Ads {
    pub policy: AdPolicy,
    /// The answer to Apple's prompt, which follows only an accept.
    pub tracking_allowed: Option<bool>,
    tracking_asked: Option<Micros>,
    /// The last few ads, oldest first, for reporting one.
    pub seen: Vec<Seen>,
    rewards: u32,
}

impl Ads {
    fn permission(
        &mut self,
        accepted: bool,
        now: Micros,
        commands: &mut Commands,
    ) -> Option<Permission> {
        if CHILD_DIRECTED {
            self.tracking_allowed = Some(false);
        } else if accepted && self.tracking_allowed.is_none() {
            let asked = *self.tracking_asked.get_or_insert_with(|| {
                commands.write_message(ToShim(Command::AskTracking));
                now
            });
            self.tracking_allowed = (now - asked > TRACKING_TIMEOUT).then_some(false);
        }
        Some(Permission { personalised: accepted && self.tracking_allowed?, child: CHILD_DIRECTED })
    }

    fn tracked(&self, event: &Event) -> Option<Tracked> {
        let showing = |ticket| self.policy.format_of(ticket).unwrap_or(AdFormat::Rewarded);
        let (format, step) = match *event {
            Event::AdLoaded { format } => (format, "loaded"),
            Event::AdLoadFailed { format, .. } => (format, "load_failed"),
            Event::AdOpened { ticket } => (showing(ticket), "opened"),
            Event::AdShowFailed { ticket, .. } => (showing(ticket), "show_failed"),
            Event::AdClosed { ticket } => (self.policy.format_of(ticket)?, "closed"),
            Event::AdClicked { format } => return Some(Tracked::AdTap { format }),
            Event::AdRevenue { format, ref network, usd } => {
                return Some(Tracked::AdRevenue { format, network: network.clone(), usd });
            }
            _ => return None,
        };
        Some(Tracked::AdStep { format, step })
    }
}

fn hear(
    mut ads: ResMut<Ads>,
    platform: Res<Platform>,
    mut input: ResMut<Input>,
    wall: Res<WallClock>,
    mut events: MessageWriter<Track>,
) {
    if ads.policy.is_showing() {
        if !cfg!(test_ad) && (input.back || input.is_anything_held()) {
            ads.policy.touched();
        }
        // Nothing under an ad may be pressed.
        input.ignore_presses();
    }
    for event in &platform.events {
        events.write_batch(ads.tracked(event).map(Track));
        ads.policy.hear(event);
        match *event {
            Event::TrackingAnswered { allowed } => ads.tracking_allowed = Some(allowed),
            Event::AdRevenue { format, ref network, .. } => ad_report::remember(
                &mut ads.seen,
                Seen { format, network: network.clone(), unix_seconds: wall.unix_seconds() },
            ),
            _ => {}
        }
    }
}

fn tick(
    mut ads: ResMut<Ads>,
    mut presence: ResMut<Presence>,
    profile: Res<Profile>,
    live: Res<Live>,
    screen: Res<State<Screen>>,
    platform: Res<Platform>,
    wall: Res<WallClock>,
    mut commands: Commands,
) {
    let ads = &mut *ads;
    let answer = profile.device.consent.or(platform.hello.no_vendors.then_some(false));
    let permission = answer.and_then(|accepted| ads.permission(accepted, wall.now, &mut commands));
    ads.policy.tick(wall.now, !presence.is_away(), permission, &live.config, screen.allows_banner);
    presence.is_covered = ads.policy.is_showing();
    for command in ads.policy.commands.drain(..) {
        if let Command::AdShow { format, .. } = command {
            commands.write_message(Track(Tracked::AdStep { format, step: "requested" }));
        }
        commands.write_message(ToShim(command));
    }
    for reward in ads.policy.rewards.drain(..) {
        ads.rewards += 1;
        commands
            .write_message(Track(Tracked::AdStep { format: AdFormat::Rewarded, step: "rewarded" }));
        match reward {
            Reward::Continue { run } => commands.write_message(ContinueEarned {
                run,
                receipt: Receipt::LateReward { run, ticket: ads.rewards },
            }),
            Reward::Gift { day, fruit } => {
                commands.write_message(AdFruit(Receipt::GiftDoubled { day }, fruit))
            }
        };
    }
}

fn show(
    mut requests: MessageReader<AdRequest>,
    mut ads: ResMut<Ads>,
    mut profile: ResMut<Profile>,
    live: Res<Live>,
    wall: Res<WallClock>,
) {
    for &request in requests.read() {
        match request {
            AdRequest::Rewarded(reward) => _ = ads.policy.show_rewarded(reward),
            AdRequest::RunEnded => {
                let played = profile.save.stat(Stat::SecondsPlayed);
                ads.policy.run_ended(&live.config, played, wall.today(), &mut profile.device.ads);
                if ads.policy.is_showing() {
                    profile.store_device();
                }
            }
        }
    }
}

fn pay(
    mut owed: MessageReader<AdFruit>,
    mut profile: ResMut<Profile>,
    words: NonSend<Words>,
    mut commands: Commands,
) {
    for &AdFruit(receipt, amount) in owed.read() {
        if profile.edit().wallet.earn(receipt, amount) {
            commands.write_message(Track(Tracked::FruitEarned { amount, source: "ad" }));
            commands.write_message(Sound::Gift);
            commands.write_message(Toast::new(
                art::FRUIT_STRAWBERRY,
                words.with("reward-paid", amount),
            ));
        }
    }
}

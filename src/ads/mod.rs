//! Connects the ad policy to the shim, the player's answer and the rewards.

#[cfg(test_ad)]
pub mod test_ad;

use bevy::prelude::*;
use donut_rules::{Micros, SECOND};
use donut_services::ad_report::{self as report, Seen};
use donut_services::ads::{AdPolicy, Permission, Reward};
use donut_services::analytics::Tracked;
use donut_services::protocol::AdFormat;

use crate::Frame;
use crate::audio::Sound;
use crate::gfx::art;
use crate::lifecycle::Presence;
use crate::live::CHILD_DIRECTED;
use crate::platform::{Command, Event};
use crate::screens::Screen;
use crate::session::Session;
use crate::ui::Ui;

/// A shim that has not answered about tracking by now never will.
const TRACKING_TIMEOUT: Micros = 60 * SECOND;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow.in_set(Frame::Lifecycle).after(crate::live::follow));
    #[cfg(test_ad)]
    app.add_plugins(test_ad::plugin);
}

#[derive(Resource, Default)]
pub struct Ads {
    pub policy: AdPolicy,
    /// The answer to Apple's prompt, which follows only an accept.
    pub tracking_allowed: Option<bool>,
    tracking_asked: Option<Micros>,
    /// The last few ads, oldest first, for reporting one.
    pub seen: Vec<Seen>,
}

impl Ads {
    /// Call as the results come up, and never after a tap on Play or Retry.
    pub fn run_ended(&mut self, ui: &mut Ui) {
        let played = ui.profile.save.stat(donut_services::progress::trophies::Stat::SecondsPlayed);
        self.policy.run_ended(&ui.live.config, played, ui.wall.today(), &mut ui.profile.device.ads);
        if self.policy.is_showing() {
            ui.profile.store_device();
        }
    }

    fn permission(&mut self, ui: &mut Ui) -> Option<Permission> {
        let accepted = ui.profile.device.consent?;
        if CHILD_DIRECTED {
            self.tracking_allowed = Some(false);
        } else if accepted && self.tracking_allowed.is_none() {
            let asked = *self.tracking_asked.get_or_insert_with(|| {
                ui.platform.send(Command::AskTracking);
                ui.wall.now
            });
            self.tracking_allowed = (ui.wall.now - asked > TRACKING_TIMEOUT).then_some(false);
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

pub(crate) fn follow(
    mut ui: Ui,
    mut ads: ResMut<Ads>,
    presence: Res<Presence>,
    mut session: Option<ResMut<Session>>,
) {
    for event in ui.platform.events.clone() {
        if let Event::TrackingAnswered { allowed } = event {
            ads.tracking_allowed = Some(allowed);
        }
        ads.tracked(&event).into_iter().for_each(|event| ui.track(event));
        ads.policy.hear(&event);
        if let Event::AdRevenue { format, network, .. } = event {
            report::remember(
                &mut ads.seen,
                Seen { format, network, unix_seconds: ui.wall.unix_seconds() },
            );
        }
    }
    if !cfg!(test_ad) && (ui.input.back || ui.input.is_anything_held()) {
        ads.policy.touched();
    }
    let permission = ads.permission(&mut ui);
    let wants_banner = session.is_none()
        && ui.nav.start.is_none()
        && !matches!(ui.nav.screen, Screen::Splash | Screen::Calibrate);
    ads.policy.tick(ui.wall.now, !presence.is_away(), permission, &ui.live.config, wants_banner);
    for command in ads.policy.commands.drain(..) {
        if let Command::AdShow { format, .. } = command {
            ui.track(Tracked::AdStep { format, step: "requested" });
        }
        ui.platform.send(command);
    }
    for reward in ads.policy.rewards.drain(..) {
        ui.track(Tracked::AdStep { format: AdFormat::Rewarded, step: "rewarded" });
        pay(reward, &mut ui, session.as_deref_mut());
    }
}

fn pay(reward: Reward, ui: &mut Ui, session: Option<&mut Session>) {
    let offer_stands = ui.nav.screen == Screen::Continue && ui.nav.start.is_none();
    let fruit = match (reward, session) {
        (Reward::Continue { run }, Some(session))
            if offer_stands && session.number == run && session.outcome.is_some() =>
        {
            ui.track(Tracked::ContinueTaken { level: session.game.stage() + 1, paid_with: "ad" });
            return session.revive(ui);
        }
        (Reward::Continue { .. }, _) => ui.live.config.continue_fruit_cost,
        (Reward::Fruit(fruit), _) => fruit,
    };
    ui.earn(fruit, "ad");
    ui.audio.play(Sound::Gift);
    ui.toasts.show(art::FRUIT_STRAWBERRY, ui.words.with("reward-paid", fruit));
}

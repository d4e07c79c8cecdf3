//! Gives analytics the player's answer, and the events that anything asks for.

use std::collections::BTreeMap;
use std::path::Path;

use bevy::prelude::*;
use donut_engine::Frame;
use donut_engine::presence::Presence;
use donut_engine::shim::ToShim;
use donut_engine::time::WallClock;
use donut_host::Host;
use donut_host::links::secure_url;
use donut_liveops::analytics::funnel::EXPERIMENT_PREFIX;
use donut_liveops::analytics::posthog::PostHog;
use donut_liveops::analytics::{Analytics, Consent, Sinks, Tracked};
use donut_liveops::config::resolve::Install;

use super::frame_times::FrameTimes;
use super::live::CHILD_DIRECTED;
use super::{Ads, Live, Profile, Upkeep, crashes};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Track>();
    app.add_systems(PreUpdate, (pass_on_answer, note_openings).chain().in_set(Upkeep::Rest));
    app.add_systems(Update, track.in_set(Frame::Finish).after(super::profile::store));
}

#[derive(Message, Clone)]
pub struct Track(pub Tracked);

#[derive(Resource)]
pub struct Tracking {
    pub analytics: Analytics,
    /// Of the run in progress.
    pub frames: FrameTimes,
    /// The player's answer and the config's switch, as last passed on.
    allowed: (Option<bool>, bool),
    /// None before the first frame.
    experiments: Option<BTreeMap<String, String>>,
    last_panic: Option<String>,
}

pub fn built_in_posthog(folder: &Path) -> Option<PostHog> {
    Some(PostHog {
        host: secure_url(option_env!("DONUT_POSTHOG_HOST")?).ok()?,
        api_key: option_env!("DONUT_POSTHOG_KEY")?.to_owned(),
        queue_file: folder.join("device/queue.jsonl"),
        interval: 30 * donut_rules::SECOND,
    })
}

impl Tracking {
    /// `events.jsonl` is for desktop and testers; a store build on a phone keeps no log.
    pub(super) fn open(host: &Host, folder: &Path, posthog: Option<PostHog>) -> Self {
        let mut analytics = Analytics::new(Sinks::start(
            host,
            cfg!(test_ad).then(|| folder.join("events.jsonl")),
            posthog,
        ));
        let install = Install::here("");
        analytics.context.insert("platform".to_owned(), install.platform.into());
        analytics.context.insert("version".to_owned(), install.version.to_string().into());
        Self {
            analytics,
            frames: default(),
            allowed: (None, true),
            experiments: None,
            last_panic: crashes::take_last_panic(host, folder),
        }
    }

    /// Sums up the frames so far, and starts again.
    pub fn take_frame_times(&mut self) -> Tracked {
        let [median_ms, p99_ms, worst_ms] = self.frames.percentiles([50, 99, 100]);
        Tracked::FrameTimes { frames: self.frames.clear(), median_ms, p99_ms, worst_ms }
    }
}

fn pass_on_answer(
    mut tracking: ResMut<Tracking>,
    mut profile: ResMut<Profile>,
    live: Res<Live>,
    ads: Res<Ads>,
    mut events: MessageWriter<Track>,
) {
    // An accept counts only once Apple's prompt is answered, which comes before any SDK starts.
    let answer =
        profile.device.consent.filter(|&accepted| !accepted || ads.tracking_allowed.is_some());
    let allowed = (answer, live.config.analytics_enabled);
    if std::mem::replace(&mut tracking.allowed, allowed) == allowed {
        return;
    }
    tracking.analytics.set_consent(match allowed {
        (Some(false), _) => Consent::Declined,
        (_, false) => Consent::SwitchedOff,
        (None, true) => Consent::Unanswered,
        (Some(true), true) => {
            Consent::Given { id: profile.device.analytics_id.clone().filter(|_| !CHILD_DIRECTED) }
        }
    });
    if allowed == (Some(true), true)
        && !std::mem::replace(&mut profile.device.first_launch_sent, true)
    {
        profile.store_device();
        events.write(Track(Tracked::FirstLaunch {}));
    }
}

fn note_openings(
    mut tracking: ResMut<Tracking>,
    live: Res<Live>,
    presence: Res<Presence>,
    mut events: MessageWriter<Track>,
) {
    let is_launch = tracking.experiments.is_none();
    let groups = &live.applied.resolved.experiments;
    if tracking.experiments.as_ref() != Some(groups) {
        let before = tracking.experiments.replace(groups.clone()).unwrap_or_default();
        let context = &mut tracking.analytics.context;
        context.retain(|key, _| !key.starts_with(EXPERIMENT_PREFIX));
        for (experiment, group) in groups.clone() {
            context.insert(format!("{EXPERIMENT_PREFIX}{experiment}"), group.clone().into());
            if before.get(&experiment) != Some(&group) {
                events.write(Track(Tracked::Exposure { experiment, group }));
            }
        }
    }
    if is_launch || presence.returned && presence.had_left_app {
        events.write(Track(Tracked::AppOpen { cold: is_launch }));
    }
    if let Some(place) = tracking.last_panic.take() {
        events.write(Track(Tracked::Panicked { place }));
    }
}

fn track(
    mut tracking: ResMut<Tracking>,
    wall: Res<WallClock>,
    mut events: MessageReader<Track>,
    mut shim: MessageWriter<ToShim>,
) {
    for Track(event) in events.read() {
        tracking.analytics.track(event.clone(), wall.unix_seconds());
    }
    shim.write_batch(tracking.analytics.commands.drain(..).map(ToShim));
}

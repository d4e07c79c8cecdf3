//! Gives analytics the player's answer, and the events that belong to no screen.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use donut_rules::Micros;
use donut_services::analytics::funnel::EXPERIMENT_PREFIX;
use donut_services::analytics::posthog::PostHog;
use donut_services::analytics::{Analytics, Consent, Sinks, Tracked};
use donut_services::config::resolve::Install;
use donut_services::net::secure_url;

use crate::Frame;
use crate::ads::Ads;
use crate::lifecycle::Presence;
use crate::live::CHILD_DIRECTED;
use crate::screens::Screen;
use crate::ui::Ui;

const FRAMES_KEPT: usize = 8_192;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow.in_set(Frame::Lifecycle).after(crate::live::follow));
}

/// The latest frame times.
pub struct FrameTimes(VecDeque<Micros>);

impl Default for FrameTimes {
    fn default() -> Self {
        Self(VecDeque::with_capacity(FRAMES_KEPT))
    }
}

impl FrameTimes {
    pub fn add(&mut self, frame: Micros) {
        if self.0.len() == FRAMES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(frame);
    }

    /// In milliseconds.
    pub fn percentiles<const N: usize>(&self, percents: [usize; N]) -> [f32; N] {
        let mut sorted: Vec<_> = self.0.iter().copied().collect();
        sorted.sort_unstable();
        percents.map(|percent| {
            sorted
                .get(sorted.len().saturating_sub(1) * percent / 100)
                .map_or(0.0, |&frame| frame as f32 / 1e3)
        })
    }
}

#[derive(Resource)]
pub struct Tracking {
    pub analytics: Analytics,
    pub frames: FrameTimes,
    allowed: Option<bool>,
    /// None before the first frame.
    experiments: Option<BTreeMap<String, String>>,
}

fn panic_file(folder: &Path) -> PathBuf {
    folder.join("device/panic.txt")
}

/// Keeps only where a panic happened: its message could hold a path or a player's text.
pub fn record_panics(folder: &Path) {
    let (file, print) = (panic_file(folder), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(place) = panic.location() {
            let names: Vec<_> = place.file().rsplit(['/', '\\']).take(2).collect();
            std::fs::write(
                &file,
                format!("{}/{}:{}", names.get(1).unwrap_or(&""), names[0], place.line()),
            )
            .ok();
        }
        print(panic);
    }));
}

pub fn built_in_posthog(folder: &Path) -> Option<PostHog> {
    Some(PostHog {
        host: secure_url(option_env!("DONUT_POSTHOG_HOST")?).ok()?,
        api_key: option_env!("DONUT_POSTHOG_KEY")?.to_owned(),
        queue_file: folder.join("device/queue.jsonl"),
        client: default(),
        interval: Duration::from_secs(30),
    })
}

impl Tracking {
    /// `events.jsonl` is for desktop and testers; a store build on a phone keeps no log.
    pub fn open(folder: &Path, posthog: Option<PostHog>) -> Self {
        let mut analytics = Analytics::new(Sinks::start(
            cfg!(test_ad).then(|| folder.join("events.jsonl")),
            posthog,
        ));
        let install = Install::here("");
        analytics.context.insert("platform".to_owned(), install.platform.into());
        analytics.context.insert("version".to_owned(), install.version.to_string().into());
        Self { analytics, frames: default(), allowed: None, experiments: None }
    }
}

impl Ui<'_> {
    /// A bot's play is left out.
    pub fn track(&mut self, event: Tracked) {
        if self.profile.earning {
            self.tracking.analytics.track(event, self.wall.unix_seconds());
        }
    }

    pub fn track_frame_times(&mut self) {
        let [median_ms, p99_ms, worst_ms] = self.tracking.frames.percentiles([50, 99, 100]);
        let frames = self.tracking.frames.0.drain(..).len();
        self.track(Tracked::FrameTimes { frames, median_ms, p99_ms, worst_ms });
    }
}

/// None until the player has answered.
fn pass_on_answer(ui: &mut Ui, allowed: Option<bool>) {
    if std::mem::replace(&mut ui.tracking.allowed, allowed) == allowed {
        return;
    }
    ui.tracking.analytics.set_consent(match allowed {
        Some(true) => Consent::Given {
            id: ui.profile.device.analytics_id.clone().filter(|_| !CHILD_DIRECTED),
        },
        Some(false) => Consent::Withheld,
        None => Consent::Unanswered,
    });
    if allowed == Some(true) && !std::mem::replace(&mut ui.profile.device.first_launch_sent, true) {
        ui.profile.store_device();
        ui.track(Tracked::FirstLaunch {});
    }
}

fn follow(mut ui: Ui, presence: Res<Presence>, ads: Res<Ads>) {
    // An accept counts only once Apple's prompt is answered, which comes before any SDK starts.
    let answer =
        ui.profile.device.consent.filter(|&accepted| !accepted || ads.tracking_allowed.is_some());
    let allowed = if ui.live.config.analytics_enabled { answer } else { Some(false) };
    pass_on_answer(&mut ui, allowed);

    let is_launch = ui.tracking.experiments.is_none();
    if ui.tracking.experiments.as_ref() != Some(&ui.live.applied.resolved.experiments) {
        note_experiments(&mut ui);
    }
    if is_launch || presence.returned && presence.had_left_app {
        ui.track(Tracked::AppOpen { cold: is_launch });
    }
    if is_launch && let Ok(place) = std::fs::read_to_string(panic_file(&ui.profile.folder)) {
        std::fs::remove_file(panic_file(&ui.profile.folder)).ok();
        ui.track(Tracked::Panicked { place });
    }
    if ui.nav.screen == Screen::Play {
        ui.tracking.frames.add(ui.wall.delta);
    }
    ui.platform.commands.append(&mut ui.tracking.analytics.commands);
}

fn note_experiments(ui: &mut Ui) {
    let groups = ui.live.applied.resolved.experiments.clone();
    let before = ui.tracking.experiments.replace(groups.clone()).unwrap_or_default();
    let context = &mut ui.tracking.analytics.context;
    context.retain(|key, _| !key.starts_with(EXPERIMENT_PREFIX));
    context.extend(
        groups
            .iter()
            .map(|(name, group)| (format!("{EXPERIMENT_PREFIX}{name}"), group.clone().into())),
    );
    for (experiment, group) in
        groups.into_iter().filter(|(name, group)| before.get(name) != Some(group))
    {
        ui.track(Tracked::Exposure { experiment, group });
    }
}

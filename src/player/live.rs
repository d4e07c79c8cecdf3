//! The config and levels in use. New ones wait for the gap between runs.

use std::collections::BTreeMap;

use bevy::prelude::*;
use donut_content::Library;
use donut_engine::presence::Presence;
use donut_engine::time::WallClock;
use donut_host::Host;
use donut_host::tasks::lock;
use donut_liveops::analytics::Tracked;
use donut_liveops::config::Config;
use donut_liveops::config::fetcher::Update;
use donut_liveops::config::remote::{Driver, Remote};
use donut_liveops::config::resolve::Install;
use donut_liveops::config::source::Source;

use super::crashes::CONFIG_CRASHES;
use super::{Profile, Track, Upkeep};
use crate::nav::Screen;

/// A child-directed build uses no identifiers and no personalised ads.
pub const CHILD_DIRECTED: bool = match option_env!("DONUT_CHILD_DIRECTED") {
    Some(setting) => matches!(setting.as_bytes(), b"1"),
    None => false,
};

/// The pages that the stores want linked. A store build for a phone has both.
#[derive(Clone, Copy)]
pub struct Links {
    pub privacy: Option<&'static str>,
    pub report_ad: Option<&'static str>,
}

impl Default for Links {
    fn default() -> Self {
        let given = |link: Option<&'static str>| link.filter(|link| !link.is_empty());
        let privacy = given(option_env!("DONUT_PRIVACY_URL"));
        Self { privacy, report_ad: given(option_env!("DONUT_REPORT_AD_URL")).or(privacy) }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, follow.in_set(Upkeep::Config));
}

#[derive(Resource)]
pub struct Live {
    pub config: Config,
    pub library: Library,
    pub remote: Remote,
    pub source: Option<String>,
    /// What `config` was made from.
    pub applied: Update,
    /// The GM panel's values, which win over the source's.
    pub overrides: BTreeMap<&'static str, String>,
    pub update_prompt_seen: bool,
    pub links: Links,
    waiting: Option<Update>,
    /// None before the first frame.
    was_in_run: Option<bool>,
}

impl Live {
    pub(super) fn open(
        host: &Host,
        profile: &Profile,
        source: Option<&str>,
        shipped: Library,
        now: i64,
    ) -> Self {
        let defaults = Update {
            resolved: default(),
            library: shipped.clone(),
            edition: 0,
            fetched_at: None,
            trouble: None,
        };
        let driver = source.map(|source| {
            let token = std::env::var("DONUT_CONFIG_TOKEN")
                .ok()
                .or(option_env!("DONUT_CONFIG_TOKEN").map(str::to_owned));
            let source = Source::new(source, token.filter(|token| !token.is_empty()));
            // Only a flag service is told the id; a file's rollouts are worked out on the device.
            let anonymous = CHILD_DIRECTED && matches!(source, Source::Ofrep { .. });
            let install =
                Install::here(if anonymous { "anonymous" } else { &profile.device.install_id });
            let mut driver =
                Driver::open(host, &profile.folder.join("cache"), source, install, shipped);
            *lock(&CONFIG_CRASHES) = Some(driver.crashes.clone());
            driver.load(now);
            driver
        });
        let applied = driver.as_ref().map_or(defaults, Driver::current);
        Self {
            config: applied.resolved.config(),
            library: applied.library.clone(),
            remote: driver.map(Driver::start).unwrap_or_default(),
            source: source.map(str::to_owned),
            applied,
            overrides: BTreeMap::new(),
            update_prompt_seen: false,
            links: default(),
            waiting: None,
            was_in_run: None,
        }
    }

    /// Makes the config again between runs, after the overrides have changed.
    pub fn reapply(&mut self) {
        self.waiting.get_or_insert_with(|| self.applied.clone());
    }

    /// Brings any config that is waiting into use. Gives the event to track if that changed anything.
    pub fn take_up_waiting(&mut self) -> Option<Track> {
        let update = self.waiting.take()?;
        let mut config = update.resolved.config();
        for (key, value) in &self.overrides {
            config.set(key, value, false).ok();
        }
        let has_changed = config != self.config
            || !std::sync::Arc::ptr_eq(&update.library.levels(), &self.library.levels());
        let event = Tracked::ConfigApplied {
            keys_set: update.resolved.values.len(),
            problems: update.resolved.problems.len(),
            levels: update.library.contents().len(),
        };
        self.config = config;
        self.library = update.library.clone();
        self.applied = update;
        has_changed.then_some(Track(event))
    }
}

fn follow(
    mut live: ResMut<Live>,
    screen: Res<State<Screen>>,
    presence: Res<Presence>,
    wall: Res<WallClock>,
    mut events: MessageWriter<Track>,
) {
    let in_run = !screen.allows_config_change;
    if live.was_in_run.replace(in_run).is_none_or(|was| was && !in_run) || presence.returned {
        live.remote.refresh(wall.unix_seconds(), false);
    }
    if let Some(update) = live.remote.latest() {
        live.config.switch_off_as(&update.resolved.config());
        for problem in update
            .trouble
            .iter()
            .cloned()
            .chain(update.resolved.problems.iter().map(ToString::to_string))
        {
            log::warn!("config: {problem}");
        }
        live.waiting = Some(update);
    }
    if !in_run {
        events.write_batch(live.take_up_waiting());
    }
}

//! The config and levels in use. New ones wait for the gap between runs.

use std::collections::BTreeMap;

use bevy::prelude::*;
use donut_services::analytics::Tracked;
use donut_services::config::Config;
use donut_services::config::fetcher::{Fetcher, Update};
use donut_services::config::remote::Remote;
use donut_services::config::resolve::Install;
use donut_services::config::source::Source;
use donut_services::content::Library;
use donut_services::net::Client;

use crate::Frame;
use crate::lifecycle::Presence;
use crate::profile::Profile;
use crate::screens::Screen;
use crate::ui::Ui;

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

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow.in_set(Frame::Lifecycle));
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
    pub fn open(profile: &Profile, source: Option<&str>, shipped: Library) -> Self {
        let defaults = Update {
            resolved: default(),
            library: shipped.clone(),
            edition: 0,
            fetched_at: None,
            trouble: None,
        };
        let fetcher = source.map(|source| {
            let token = std::env::var("DONUT_CONFIG_TOKEN")
                .ok()
                .or(option_env!("DONUT_CONFIG_TOKEN").map(str::to_owned));
            let source = Source::new(source, token.filter(|token| !token.is_empty()));
            // Only a flag service is told the id; a file's rollouts are worked out on the device.
            let anonymous = CHILD_DIRECTED && matches!(source, Source::Ofrep { .. });
            let install =
                Install::here(if anonymous { "anonymous" } else { &profile.device.install_id });
            let is_local = matches!(source, Source::File(_));
            let mut fetcher = Fetcher::open(
                &profile.folder.join("cache"),
                source,
                install,
                Client::default(),
                shipped,
            );
            if is_local {
                fetcher.read_values_now();
            }
            fetcher
        });
        let applied = fetcher.as_ref().map_or(defaults, Fetcher::current);
        Self {
            config: applied.resolved.config(),
            library: applied.library.clone(),
            remote: fetcher.map(Remote::start).unwrap_or_default(),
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

    /// Whether anything changed.
    fn apply(&mut self, update: Update) -> bool {
        let mut config = update.resolved.config();
        for (key, value) in &self.overrides {
            config.set(key, value, false).ok();
        }
        let changed = config != self.config
            || !std::sync::Arc::ptr_eq(&update.library.levels(), &self.library.levels());
        (self.config, self.library, self.applied) = (config, update.library.clone(), update);
        changed
    }
}

pub(crate) fn follow(mut ui: Ui, presence: Res<Presence>) {
    let (now, live) = (ui.wall.unix_seconds(), &mut *ui.live);
    let in_run = matches!(ui.nav.screen, Screen::Play | Screen::Pause | Screen::Continue)
        && ui.nav.start.is_none();
    if live.was_in_run.replace(in_run).is_none_or(|was| was && !in_run) || presence.returned {
        live.remote.refresh(now, false);
    }
    if let Some(update) = live.remote.latest() {
        let wanted = update.resolved.config();
        live.config.ads_enabled &= wanted.ads_enabled;
        live.config.rewarded_enabled &= wanted.rewarded_enabled;
        live.config.interstitial_enabled &= wanted.interstitial_enabled;
        live.config.banner_enabled &= wanted.banner_enabled;
        live.config.analytics_enabled &= wanted.analytics_enabled;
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
    if live.waiting.take_if(|_| !in_run).is_some_and(|update| live.apply(update)) {
        let (resolved, levels) = (&live.applied.resolved, live.library.contents().len());
        let event = Tracked::ConfigApplied {
            keys_set: resolved.values.len(),
            problems: resolved.problems.len(),
            levels,
        };
        ui.track(event);
    }
}

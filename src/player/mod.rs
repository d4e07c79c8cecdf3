//! The player's save, config, ads and analytics, joined to the frame. Screens read these, and
//! change them only by message.

pub mod ads;
pub mod changes;
mod crashes;
pub mod frame_times;
pub mod live;
pub mod profile;
pub mod tracking;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_window::ExitSystems;
use donut_content::Library;
use donut_engine::Frame;
use donut_engine::presence::Presence;
use donut_engine::time::{Machine, WallClock};
use donut_host::memory::Memory;
use donut_liveops::analytics::posthog::PostHog;
use donut_rules::random::{Random, Stream};

pub use ads::Ads;
pub use changes::Change;
pub use crashes::record_panics;
pub use live::Live;
pub use profile::Profile;
pub use tracking::{Track, Tracking};

/// Where the game keeps its files, unless a smoke scenario has swapped in a scratch folder.
#[derive(Resource)]
pub struct DataDir(pub PathBuf);

/// For each run's plan.
#[derive(Resource)]
pub struct Seeds(pub Random);

/// The steps of [`Frame::Lifecycle`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Upkeep {
    Config,
    Ads,
    /// All that follows from those.
    Rest,
}

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (Upkeep::Config, Upkeep::Ads, Upkeep::Rest).chain().in_set(Frame::Lifecycle),
    );
    app.add_plugins((
        profile::plugin,
        changes::plugin,
        live::plugin,
        tracking::plugin,
        ads::plugin,
    ));
    let has_left = |presence: Res<Presence>| presence.left;
    app.add_systems(Update, put_away.in_set(Frame::Gather).run_if(has_left));
    app.add_systems(Last, put_away.after(ExitSystems).run_if(on_message::<AppExit>));
}

/// Returns once everything is on disk, as there may be no other frame.
fn put_away(mut profile: ResMut<Profile>, tracking: Res<Tracking>) {
    profile.flush();
    tracking.analytics.flush();
}

pub struct Data<'a> {
    pub folder: &'a Path,
    pub config: Option<&'a str>,
    pub shipped: Library,
    pub posthog: Option<PostHog>,
    pub seed: u64,
}

/// Starts afresh from what is on disk, as a launch does.
pub fn open(world: &mut World, data: Data) {
    world.remove_resource::<Profile>();
    let wall = world.resource::<WallClock>();
    let (now, today) = (wall.unix_seconds(), wall.today());
    let mut host = world.resource::<Machine>().0.clone();
    let mut config = data.config;
    let mut profile = Profile::open(&host, data.folder, data.seed, today);
    let is_second_copy = profile.is_err();
    if is_second_copy {
        // This copy only says so. It touches nothing in the folder.
        log::warn!("another copy of the game is already open on {}", data.folder.display());
        host.storage = std::sync::Arc::new(Memory::default());
        config = None;
        profile = Profile::open(&host, data.folder, data.seed, today);
    }
    let mut profile = profile.expect("nothing else has this memory");
    profile.is_second_copy = is_second_copy;
    profile.store_device();
    world.insert_resource(Live::open(&host, &profile, config, data.shipped, now));
    world.insert_resource(Tracking::open(&host, data.folder, data.posthog));
    world.insert_resource(Ads::default());
    world.insert_resource(Seeds(Random::new(!data.seed, Stream::Picks)));
    world.insert_resource(profile);
}

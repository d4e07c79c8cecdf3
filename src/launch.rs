//! Putting the app together, and opening the player's data.

use std::path::Path;

use bevy::prelude::*;
use donut_rules::bot::{Bot, Skill};
use donut_services::content::Library;
use donut_services::device::fresh_seed;

use crate::ads::Ads;
use crate::audio::Audio;
use crate::audio::device::Output;
use crate::live::Live;
use crate::options::Options;
use crate::platform::{Host, Platform};
use crate::profile::Profile;
use crate::screens::Nav;
use crate::session::{Autoplay, Session};
use crate::tracking::{self, Tracking};
use crate::ui::Toasts;
use crate::wall::{self, Simulated, Wall};
use crate::{engine, smoke};

pub fn run(host: Host, options: Options) -> AppExit {
    wall::monotonic();
    let library = std::thread::spawn(Library::shipped);
    let mut app = engine::windowed("Hit The Donut", options.size);
    add_core(&mut app, host, &options, Output::system(), None);
    add_game(&mut app, options, library.join().expect("tests load the shipped levels"));
    tracking::record_panics(&app.world().resource::<Profile>().folder);
    app.run()
}

#[cfg(not(desktop))]
pub fn run_on_phone(host: Host) {
    #[cfg(studio)]
    crate::studio::run(host, default());
    #[cfg(not(studio))]
    {
        let options = Options::from_launch(&host.hello.args);
        run(host, options);
    }
    // Android may start the activity again in this process, which winit cannot survive.
    std::process::exit(0);
}

/// The whole game without a screen, on a simulated clock; call `update` for each frame.
pub fn headless(host: Host, options: Options, output: Output, clock: Simulated) -> App {
    let mut app = engine::headless(options.size);
    add_core(&mut app, host, &options, output, Some(clock));
    add_game(&mut app, options, Library::shipped());
    app
}

/// Where the game keeps its files, unless a smoke scenario has swapped in a scratch folder.
#[derive(Resource)]
pub struct DataDir(pub std::path::PathBuf);

pub(crate) fn add_core(
    app: &mut App,
    host: Host,
    options: &Options,
    output: Output,
    simulated: Option<Simulated>,
) {
    let Host { shim, mut hello, data_dir } = host;
    hello.locale = options.locale.clone().unwrap_or(hello.locale);
    app.insert_resource(Wall { simulated, ..default() })
        .insert_resource(Platform { hello, ..default() });
    app.insert_resource(DataDir(options.data_dir.clone().unwrap_or(data_dir)));
    app.insert_non_send(shim).insert_non_send(Audio::new(output)).add_plugins(crate::core_plugin);
}

fn add_game(app: &mut App, options: Options, library: Library) {
    app.insert_resource(options.clone()).add_plugins(crate::game_plugin);
    let world = app.world_mut();
    if options.smoke.is_some() {
        return smoke::start(world, options, library);
    }
    let folder = world.resource::<DataDir>().0.clone();
    let source = options
        .config
        .as_deref()
        .or(option_env!("DONUT_CONFIG_URL"))
        .filter(|source| !source.is_empty());
    open_data(world, &folder, source, library, tracking::built_in_posthog(&folder));
    world
        .resource_mut::<Autoplay>()
        .set(options.autoplay.then(|| Bot::new(Skill::Skilled, options.seed.unwrap_or(0))));
}

/// Starts afresh from what is in `folder`, as a launch does.
pub fn open_data(
    world: &mut World,
    folder: &Path,
    config: Option<&str>,
    shipped: Library,
    posthog: Option<donut_services::analytics::posthog::PostHog>,
) {
    world.remove_resource::<Session>();
    // Dropping the old profile waits for its writes.
    world.remove_resource::<Profile>();
    let profile =
        Profile::open(folder, world.resource::<Options>().seed.unwrap_or_else(fresh_seed));
    profile.store_device();
    world.insert_resource(Live::open(&profile, config, shipped));
    world.insert_resource(Tracking::open(folder, posthog));
    world.insert_resource(profile);
    world.insert_resource(Ads::default());
    world.insert_resource(Toasts::default());
    world.insert_resource(Nav::default());
}

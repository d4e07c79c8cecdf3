//! Putting the game together, and opening the player's data.

use std::path::PathBuf;

use bevy::prelude::*;
use donut_content::Library;
use donut_engine::app::{self, Surroundings};
use donut_engine::time::{Machine, Simulated};
use donut_rules::bot::{Bot, Skill};

use crate::options::Options;
use crate::player::{self, Data, DataDir, tracking};
use crate::session::{self, Autoplay};
use crate::tools::{playable, smoke};
use crate::{look, modes, screens};

/// What a platform's entry point hands over.
pub struct Device {
    pub surroundings: Surroundings,
    pub data_dir: PathBuf,
}

impl Device {
    fn with(mut self, options: &Options) -> Self {
        self.data_dir = options.data_dir.clone().unwrap_or(self.data_dir);
        let hello = &mut self.surroundings.hello;
        hello.locale = options.locale.clone().unwrap_or(hello.locale.clone());
        self
    }
}

#[cfg(not(web))]
pub fn run(device: Device, options: Options) -> AppExit {
    let Device { surroundings, data_dir } = device.with(&options);
    // The levels load while the window opens.
    let (loaded, library) = async_channel::bounded(1);
    surroundings.host.tasks.spawn(Box::pin(async move { _ = loaded.try_send(Library::shipped()) }));
    let mut app = app::windowed("Hit The Donut", options.size, look::assets(), surroundings);
    if options.smoke.is_none() {
        player::record_panics(app.world().resource::<Machine>(), &data_dir);
    }

    add_game(
        &mut app,
        options,
        data_dir,
        library.recv_blocking().expect("tests load the shipped levels"),
    );
    app.run()
}

#[cfg(phone)]
pub fn run_on_phone(device: Device) {
    #[cfg(studio)]
    crate::tools::studio::run(device.surroundings, device.data_dir, default());
    #[cfg(not(studio))]
    {
        let options = Options::from_launch(&device.surroundings.hello.args);
        run(device, options);
    }
    // Android may start the activity again in this process, which winit cannot survive.
    std::process::exit(0);
}

/// `size` is the canvas's, in physical pixels.
#[cfg(web)]
pub fn on_page(
    device: Device,
    options: Options,
    canvas: web_sys::HtmlCanvasElement,
    size: UVec2,
) -> App {
    let Device { surroundings, data_dir } = device.with(&options);
    let mut app = app::on_page(canvas, size, look::assets(), surroundings);
    if options.smoke.is_none() {
        player::record_panics(app.world().resource::<Machine>(), &data_dir);
    }
    add_game(&mut app, options, data_dir, Library::shipped());
    app.finish();
    app.cleanup();
    app
}

/// The whole game without a screen, on a simulated clock; call `update` for each frame.
pub fn headless(device: Device, options: Options, clock: Simulated) -> App {
    let Device { surroundings, data_dir } = device.with(&options);
    let mut app = app::headless(options.size, look::assets(), surroundings, clock);
    add_game(&mut app, options, data_dir, Library::shipped());
    app
}

fn add_game(app: &mut App, options: Options, folder: PathBuf, shipped: Library) {
    app.insert_resource(options.clone()).insert_resource(DataDir(folder.clone()));
    app.add_plugins((
        look::plugin,
        player::plugin,
        session::plugin,
        screens::plugin,
        modes::plugin,
        smoke::plugin,
    ));
    #[cfg(feature = "adhoc")]
    app.add_plugins(crate::tools::gm::plugin);
    if options.playable {
        return playable::start(app, &shipped);
    }
    let world = app.world_mut();
    if options.smoke.is_some() {
        return smoke::start(world, options, shipped);
    }
    let config = options
        .config
        .as_deref()
        .or(option_env!("DONUT_CONFIG_URL"))
        .filter(|source| !source.is_empty());
    let seed = options.seed.unwrap_or_else(donut_host::fresh_seed);
    player::open(
        world,
        Data {
            folder: &folder,
            config,
            shipped,
            posthog: tracking::built_in_posthog(&folder),
            seed,
        },
    );
    world
        .resource_mut::<Autoplay>()
        .set(options.autoplay.then(|| Bot::new(Skill::Skilled, options.seed.unwrap_or(0))));
}

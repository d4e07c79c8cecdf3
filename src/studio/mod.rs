//! The Content Tool: a level sheet's songs and charts on the game's own stage. It has no save,
//! ads or analytics, and is in English only.

mod editor;
mod list;
mod loader;
pub mod player;
pub mod shelf;
mod timeline;
mod viewer;

use std::path::PathBuf;

use bevy::prelude::*;
use donut_services::content::Library;
use donut_services::content::source::Place;

use crate::audio::device::Output;
use crate::launch::{self, DataDir};
use crate::lifecycle::Presence;
use crate::live::Live;
use crate::options::Options;
use crate::platform::Host;
use crate::profile::Profile;
use crate::screens::{Nav, Screen};
use crate::stage::Stage;
use crate::tracking::Tracking;
use crate::wall::Simulated;
use crate::{Frame, engine};
use player::Player;
use shelf::Shelf;

/// Shows a level sheet's songs and charts in the real game.
#[derive(clap::Parser, Clone, Debug, Default)]
#[command(name = "donut-studio", version)]
pub struct Arguments {
    /// A level sheet: a file, a URL or a share link [default: the shipped levels]
    pub sheet: Option<String>,
    /// Keep downloads here
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// The window's size, such as 450x975
    #[arg(long, value_name = "WxH", value_parser = crate::options::size)]
    pub size: Option<UVec2>,
}

pub fn run(host: Host, arguments: Arguments) -> AppExit {
    assemble(
        engine::windowed("Donut Studio", arguments.size),
        host,
        arguments,
        Output::system(),
        None,
    )
    .run()
}

/// The whole tool without a screen, on a simulated clock.
pub fn headless(host: Host, arguments: Arguments, clock: Simulated) -> App {
    assemble(engine::headless(arguments.size), host, arguments, Output::none(), Some(clock))
}

fn assemble(
    mut app: App,
    host: Host,
    arguments: Arguments,
    output: Output,
    clock: Option<Simulated>,
) -> App {
    launch::add_core(
        &mut app,
        host,
        &Options { data_dir: arguments.data_dir, ..default() },
        output,
        clock,
    );
    let world = app.world_mut();
    let (folder, profile) =
        (world.resource::<DataDir>().0.join("cache/studio"), Profile::unsaved());
    world.insert_resource(Live::open(&profile, None, Library::shipped()));
    // It never gets consent, so it never writes or sends.
    world.insert_resource(Tracking::open(&folder, None));
    world.insert_resource(profile);
    world.insert_resource(Stage::new(0));
    world.insert_resource(Shelf::open(
        arguments.sheet.as_deref().map_or_else(Place::shipped_levels, Place::typed),
        folder,
    ));
    world.resource_mut::<Nav>().screen = Screen::Studio;
    // The chart is being edited in another window, and the tool must play on meanwhile.
    world.resource_mut::<Presence>().ignores_focus = cfg!(desktop);
    app.add_systems(Update, shelf::keep_up.in_set(Frame::Lifecycle));
    app.add_systems(Update, player::advance.run_if(resource_exists::<Player>).in_set(Frame::Play));
    let screens = (
        list::screen.run_if(not(resource_exists::<Player>)),
        viewer::screen.run_if(resource_exists::<Player>),
    );
    app.add_systems(Update, screens.in_set(Frame::Draw));
    app
}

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
use donut_content::source::Place;
use donut_engine::Frame;
use donut_engine::app::{self, Surroundings};
use donut_engine::layout::Layout;
use donut_engine::presence::Presence;
use donut_engine::time::{Machine, Simulated};

use crate::look;
use crate::stage::Stage;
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

pub fn run(surroundings: Surroundings, data_dir: PathBuf, arguments: Arguments) -> AppExit {
    assemble(
        app::windowed("Donut Studio", arguments.size, look::assets(), surroundings),
        data_dir,
        arguments,
    )
    .run()
}

/// The whole tool without a screen, on a simulated clock.
pub fn headless(
    surroundings: Surroundings,
    data_dir: PathBuf,
    arguments: Arguments,
    clock: Simulated,
) -> App {
    assemble(
        app::headless(arguments.size, look::assets(), surroundings, clock),
        data_dir,
        arguments,
    )
}

fn assemble(mut app: App, data_dir: PathBuf, arguments: Arguments) -> App {
    let downloads = arguments.data_dir.unwrap_or(data_dir).join("cache/studio");
    let sheet = arguments.sheet.as_deref().map_or_else(Place::shipped_levels, Place::typed);
    let shelf = Shelf::open(app.world().resource::<Machine>(), sheet, downloads);
    app.add_plugins(look::plugin).insert_resource(Stage::new(0)).insert_resource(shelf);
    app.world_mut().resource_mut::<Layout>().keeps_to_column = true;
    // The chart is being edited in another window, and the tool must play on meanwhile.
    app.world_mut().resource_mut::<Presence>().ignores_focus = cfg!(desktop);
    let is_playing = resource_exists::<Player>;
    app.add_systems(
        Update,
        (shelf::keep_up, player::advance.run_if(is_playing)).chain().in_set(Frame::Play),
    );
    app.add_systems(
        Update,
        (list::screen.run_if(not(is_playing)), viewer::screen.run_if(is_playing))
            .chain_ignore_deferred()
            .in_set(Frame::Draw),
    );
    app
}

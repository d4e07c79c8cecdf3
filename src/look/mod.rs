//! The game's art, colours, sounds and widgets, with all else that drawing code needs in scope.

pub mod art;
mod beat;
mod colour;
mod frames;
pub mod level_map;
pub mod pictures;
mod pieces;
mod share;
pub mod sky;
mod sounds;
mod toast;
mod widgets;

use bevy::prelude::*;
use donut_engine::app::Assets;
pub use donut_engine::gfx::motion::{heading, pop, scatter, seconds, spring};
use donut_engine::gfx::render::Graphics;
pub use donut_engine::gfx::{Art, Canvas, Type};
use donut_engine::gfx::{Shapes, Typeface};
pub use donut_engine::input::Id;
pub use donut_engine::layout::{Anchor, Arrange, Column, Grid, HEIGHT, Layout, TOP_BAR, area};
use donut_engine::shim::Command;
pub use donut_engine::shim::ToShim;
use donut_engine::words::Language;
pub use donut_engine::{Frame, Ui};

pub use beat::{Pulse, radians};
pub use colour::*;
pub use frames::{Frames, PAGE_BOTTOM, PAGE_WIDTH, main_button};
pub use pieces::{PIECES, piece};
pub use share::Share;
pub use sounds::{Sound, SoundSwitch};
pub use toast::{Toast, Toasts};
pub use widgets::{CHOICES, Face, Tone, Widgets};

pub static LANGUAGES: [Language; 4] = [
    Language { tag: "en", name: "English", text: include_str!("../../assets/text/en.ftl") },
    Language { tag: "es", name: "Español", text: include_str!("../../assets/text/es.ftl") },
    Language { tag: "pt", name: "Português", text: include_str!("../../assets/text/pt.ftl") },
    Language { tag: "id", name: "Indonesia", text: include_str!("../../assets/text/id.ftl") },
];
static TYPEFACE: Typeface = Typeface { text: &art::FONT_TEXT, digits: &art::FONT_DIGITS };

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((share::plugin, sounds::plugin, toast::plugin));
    app.add_systems(
        Update,
        explain_no_gpu.in_set(Frame::Finish).run_if(resource_exists_and_changed::<Graphics>),
    );
}

fn explain_no_gpu(mut ui: Ui, graphics: Res<Graphics>) {
    if matches!(*graphics, Graphics::Failed(_)) {
        ui.ask(ToShim(Command::Fatal { text: ui.words.get("no-gpu").to_string() }));
        // A phone's dialog needs the process.
        if cfg!(desktop) {
            ui.ask(AppExit::error());
        }
    }
}

pub fn assets() -> Assets {
    let shapes = Shapes { solid: art::WHITE, ramp: art::RAMP, disc: art::DISC };
    Assets { shapes, pictures: pieces::PICTURES, effects: sounds::files(), languages: &LANGUAGES }
}

pub const fn plain(size: f32, fill: Colour) -> Type {
    Type::new(&TYPEFACE, size, fill)
}

/// Light with a dark outline.
pub const fn display(size: f32) -> Type {
    plain(size, WHITE).outlined(INK)
}

//! What every screen is made with: layout, input, words and widgets.

mod frames;
pub mod input;
mod layout;
mod toast;
mod widgets;
pub mod words;

use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;
use bevy::prelude::*;

use crate::audio::Audio;
use crate::gfx::Canvas;
use crate::live::Live;
use crate::platform::Platform;
use crate::profile::Profile;
use crate::screens::Nav;
use crate::tracking::Tracking;
use crate::wall::Wall;
pub use input::{Id, Input};
pub use layout::{HEIGHT, Layout, TOP_BAR, WIDTH};
pub use toast::Toasts;
pub use widgets::{Face, Tone};
pub use words::Words;

pub fn plugin(app: &mut App) {
    app.add_plugins((layout::plugin, input::plugin, words::plugin, toast::plugin));
    app.add_systems(Update, wipe.after(crate::Frame::React).before(crate::Frame::Draw));
}

/// Each frame is drawn from nothing.
fn wipe(mut canvas: ResMut<Canvas>, mut input: ResMut<Input>) {
    canvas.clear();
    input.forget_controls();
}

/// A screen is one system that takes this, draws itself and acts on what was pressed.
#[derive(SystemParam)]
pub struct Ui<'w> {
    pub canvas: ResMut<'w, Canvas>,
    pub input: ResMut<'w, Input>,
    pub layout: Res<'w, Layout>,
    pub words: NonSend<'w, Words>,
    pub audio: NonSendMut<'w, Audio>,
    pub nav: ResMut<'w, Nav>,
    pub wall: Res<'w, Wall>,
    pub profile: ResMut<'w, Profile>,
    pub live: ResMut<'w, Live>,
    pub tracking: ResMut<'w, Tracking>,
    pub platform: ResMut<'w, Platform>,
    pub toasts: ResMut<'w, Toasts>,
}

impl Ui<'_> {
    /// Draws with everything, buttons included, moved by `frame`.
    pub fn within<R>(&mut self, frame: Affine2, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.canvas.frame;
        self.canvas.frame = outer * frame;
        let result = draw(self);
        self.canvas.frame = outer;
        result
    }

    /// Seconds since this screen came up.
    pub fn age(&self) -> f32 {
        crate::gfx::motion::seconds(self.wall.now - self.nav.since)
    }

    /// Whether the player asked for less motion.
    pub fn calm(&self) -> bool {
        self.profile.save.preferences.reduced_motion
    }
}

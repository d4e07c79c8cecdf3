//! Short news that slides over the top bar and takes no taps.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;

use super::TOP_BAR;
use crate::Frame;
use crate::gfx::art::Art;
use crate::gfx::colour::{CREAM, GOLD, INK};
use crate::gfx::motion::{pop, seconds};
use crate::gfx::{Canvas, Type, area};
use crate::wall::Wall;

const SHOWN_FOR: f32 = 2.8;
const MOST_WAITING: usize = 8;

pub fn plugin(app: &mut App) {
    app.init_resource::<Toasts>().add_systems(Update, draw.in_set(Frame::Overlay));
}

#[derive(Resource, Default)]
pub struct Toasts {
    waiting: VecDeque<(Art, Arc<str>)>,
    age: f32,
}

impl Toasts {
    pub fn show(&mut self, icon: Art, text: Arc<str>) {
        if self.waiting.len() < MOST_WAITING
            && self.waiting.iter().all(|(_, waiting)| *waiting != text)
        {
            self.waiting.push_back((icon, text));
        }
    }

    pub fn current(&self) -> Option<&str> {
        self.waiting.front().map(|(_, text)| &**text)
    }
}

fn draw(mut toasts: ResMut<Toasts>, mut canvas: ResMut<Canvas>, wall: Res<Wall>) {
    let Some((icon, text)) = toasts.waiting.front() else { return };
    let y = (-140.0).lerp(TOP_BAR - 4.0, pop(toasts.age.min(SHOWN_FOR - toasts.age), 0.3));
    // Narrow enough to leave the pause and back buttons in view on either side.
    canvas.rounded(area(0.0, y + 2.0, 254.0, 66.0), 22.0, GOLD);
    canvas.rounded(area(0.0, y, 248.0, 58.0), 19.0, CREAM);
    canvas.put(*icon, vec2(-97.0, y)).scale(40.0 / icon.view.size().max_element());
    canvas.paragraph(text, area(23.0, y, 190.0, 52.0), Type::plain(16.0, INK));
    toasts.age += seconds(wall.delta).min(0.1);
    if toasts.age > SHOWN_FOR {
        toasts.age = 0.0;
        toasts.waiting.pop_front();
    }
}

//! Short news that slides over the top bar and takes no taps.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;
use donut_engine::presence::Presence;

use super::*;

const SHOWN_FOR: f32 = 2.8;
const MOST_WAITING: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Toast>().init_resource::<Toasts>();
    app.add_systems(Update, (draw.in_set(Frame::Overlay), queue.in_set(Frame::Gather)));
}

#[derive(Message, Clone)]
pub struct Toast {
    icon: Art,
    text: Arc<str>,
}

impl Toast {
    pub fn new(icon: Art, text: Arc<str>) -> Self {
        Self { icon, text }
    }
}

#[derive(Resource, Default)]
pub struct Toasts {
    waiting: VecDeque<Toast>,
    age: f32,
}

impl Toasts {
    pub fn current(&self) -> Option<&str> {
        self.waiting.front().map(|toast| &*toast.text)
    }
}

fn queue(
    mut toasts: ResMut<Toasts>,
    mut asked: MessageReader<Toast>,
    mut presence: ResMut<Presence>,
) {
    for toast in asked.read() {
        if toasts.waiting.len() < MOST_WAITING
            && toasts.waiting.iter().all(|waiting| waiting.text != toast.text)
        {
            toasts.waiting.push_back(toast.clone());
        }
    }
    presence.busy |= !toasts.waiting.is_empty();
}

fn draw(mut toasts: ResMut<Toasts>, mut canvas: ResMut<Canvas>) {
    let Some(Toast { icon, text }) = toasts.waiting.front() else { return };
    let y = (-140.0).lerp(TOP_BAR - 4.0, pop(toasts.age.min(SHOWN_FOR - toasts.age), 0.3));
    // Narrow enough to leave the pause and back buttons in view on either side.
    canvas.rounded(area(0.0, y + 2.0, 254.0, 66.0), 22.0, GOLD);
    canvas.rounded(area(0.0, y, 248.0, 58.0), 19.0, CREAM);
    canvas.put(*icon, vec2(-97.0, y)).scale(40.0 / icon.view.size().max_element());
    canvas.paragraph(text, area(23.0, y, 190.0, 52.0), plain(16.0, INK));
    toasts.age += seconds(canvas.timing.delta).min(0.1);
    if toasts.age > SHOWN_FOR {
        toasts.age = 0.0;
        toasts.waiting.pop_front();
    }
}

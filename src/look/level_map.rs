//! A page with a winding path of levels, which climbs from the bottom.

use std::sync::Arc;

use bevy::prelude::*;

use super::*;

const ACROSS: usize = 3;
const PITCH: Vec2 = vec2(116.0, 98.0);
const STOP: f32 = 74.0;
/// The path scrolls above this, where the first level stands on a path that fits.
const BOTTOM: f32 = 690.0;
const FIRST_Y: f32 = 640.0;
const ROWS_THAT_FIT: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Cleared,
    Open,
    Locked,
}

#[derive(Clone, Copy)]
pub struct Stop {
    pub progress: Progress,
    pub is_boss: bool,
}

pub struct LevelMap<'a> {
    pub title: Arc<str>,
    /// A line above the last level.
    pub heading: Option<Arc<str>>,
    pub fruit: u32,
    pub stops: &'a [Stop],
    pub current: Option<usize>,
}

impl LevelMap<'_> {
    /// Gives the stage that was chosen.
    pub fn show(self, ui: &mut Ui) -> Option<u32> {
        let overflow =
            self.stops.len().div_ceil(ACROSS).saturating_sub(ROWS_THAT_FIT) as f32 * PITCH.y;
        let place = |stage: usize| {
            let row = stage / ACROSS;
            let step = (stage % ACROSS) as f32 - 1.0;
            vec2(
                if row.is_multiple_of(2) { step } else { -step } * PITCH.x,
                FIRST_Y + overflow - row as f32 * PITCH.y,
            )
        };
        if ui.age() == 0.0 {
            ui.input.scroll.offset = place(self.current.unwrap_or(0)).y - ui.layout.middle().y;
        }
        let mut chosen = None;
        ui.list_page(
            self.title,
            self.fruit,
            ui.layout.either(BOTTOM, PAGE_BOTTOM),
            BOTTOM + overflow,
            |ui, in_view| {
                if let Some(heading) = self.heading {
                    ui.canvas.text(heading, vec2(0.0, 166.0), plain(20.0, GOLD));
                }
                let near = in_view.inflate(2.0 * PITCH.y);
                let shown = || {
                    self.stops.iter().enumerate().filter(|&(stage, _)| near.contains(place(stage)))
                };
                for (stage, stop) in shown().filter(|&(stage, _)| stage > 0) {
                    let road = Rect::from_corners(place(stage - 1), place(stage)).inflate(7.0);
                    ui.canvas
                        .fill(road, if stop.progress == Progress::Locked { INK } else { GOLD });
                }
                for (stage, &stop) in shown() {
                    let rect = Rect::from_center_size(place(stage), Vec2::splat(STOP));
                    match ui.control(Id("level", stage), rect, |ui, _| {
                        draw(ui, stage, stop, self.current == Some(stage))
                    }) {
                        true if stop.progress == Progress::Locked => ui.ask(Sound::Denied),
                        true => chosen = Some(stage as u32),
                        false => {}
                    }
                }
            },
        );
        chosen
    }
}

fn draw(ui: &mut Ui, stage: usize, Stop { progress, is_boss }: Stop, is_current: bool) {
    let is_locked = progress == Progress::Locked;
    if is_current {
        ui.canvas.put(art::GLOW, Vec2::ZERO).width(150.0).tint(GOLD);
    }
    let glaze = match progress {
        Progress::Locked => DUSK,
        _ if is_boss => RED,
        Progress::Cleared => VIOLET,
        Progress::Open => PINK,
    };
    ui.canvas.disc(Vec2::ZERO, STOP, if is_locked { INK } else { DOUGH });
    ui.canvas.disc(Vec2::ZERO, 61.0, glaze);
    if !is_locked {
        ui.canvas.place(art::DONUT_LIGHT, Vec2::ZERO).scale(0.37).alpha(0.6);
    }
    ui.canvas.text(
        stage + 1,
        Vec2::ZERO,
        display(27.0).coloured(if is_locked { VIOLET } else { WHITE }).within(50.0),
    );
    if is_boss {
        ui.canvas.put(art::ICON_CROWN, vec2(0.0, -38.0)).width(38.0);
    }
    if progress != Progress::Open {
        ui.canvas
            .put(if is_locked { art::ICON_LOCK } else { art::ICON_TICK }, vec2(27.0, 25.0))
            .width(27.0);
    }
}

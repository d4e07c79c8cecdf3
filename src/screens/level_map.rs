//! A winding path of levels, for Challenge and for Practice.

use bevy::prelude::*;
use donut_rules::mode::challenge_range;
use donut_rules::{Mode, Plan};

use crate::audio::Sound;
use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::ui::{Id, Tone, Ui};

const PER_PAGE: usize = 15;

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Cleared,
    Open,
    Locked,
}

/// Draws the path through content levels `first..`, and gives the stage that was chosen.
fn path(ui: &mut Ui, first: usize, stops: &[Stop], current: Option<usize>) -> Option<u32> {
    if ui.nav.is_new {
        ui.nav.page = current.unwrap_or(0) / PER_PAGE;
    }
    let shown = ui.pager(806.0, stops.len(), PER_PAGE);
    let place = |stage: usize| {
        let (row, step) = (stage % PER_PAGE / 3, (stage % 3) as f32 - 1.0);
        vec2(if row % 2 == 0 { step } else { -step } * 116.0, 640.0 - row as f32 * 98.0)
    };
    for stage in shown.clone().skip(1) {
        let road = Rect::from_corners(place(stage - 1), place(stage)).inflate(7.0);
        ui.canvas.fill(road, if stops[stage] == Stop::Locked { INK } else { GOLD });
    }
    let mut chosen = None;
    for stage in shown {
        let (stop, at, is_boss) = (
            stops[stage],
            place(stage),
            ui.live.library.contents()[first + stage].row.boss.is_some(),
        );
        let pressed = ui.control(Id("level", stage), area(at.x, at.y, 74.0, 74.0), |ui, _| {
            if current == Some(stage) {
                ui.canvas.put(art::GLOW, Vec2::ZERO).width(150.0).tint(GOLD);
            }
            let (dough, glaze) = match stop {
                Stop::Locked => (INK, rgb(0x3B1D80)),
                _ => (
                    rgb(0xFFBB5C),
                    if is_boss {
                        RED
                    } else if stop == Stop::Cleared {
                        VIOLET
                    } else {
                        PINK
                    },
                ),
            };
            ui.canvas.disc(Vec2::ZERO, 74.0, dough);
            ui.canvas.disc(Vec2::ZERO, 61.0, glaze);
            if stop != Stop::Locked {
                ui.canvas.place(art::DONUT_LIGHT, Vec2::ZERO).scale(0.37).alpha(0.6);
            }
            ui.canvas.text(
                stage + 1,
                Vec2::ZERO,
                Type::display(27.0)
                    .coloured(if stop == Stop::Locked { VIOLET } else { WHITE })
                    .within(50.0),
            );
            if is_boss {
                ui.canvas.put(art::ICON_CROWN, vec2(0.0, -38.0)).width(38.0);
            }
            if stop != Stop::Open {
                ui.canvas
                    .put(
                        if stop == Stop::Locked { art::ICON_LOCK } else { art::ICON_TICK },
                        vec2(27.0, 25.0),
                    )
                    .width(27.0);
            }
        });
        if pressed && stop == Stop::Locked {
            ui.audio.play(Sound::Denied);
        } else if pressed {
            chosen = Some(stage as u32);
        }
    }
    chosen
}

fn start(ui: &mut Ui, mode: Mode, stage: Option<u32>) {
    if let Some(stage) = stage {
        ui.nav.start = Some(Plan { stage, ..ui.plan(mode) }.into());
    }
}

pub(super) fn challenge(mut ui: Ui) {
    ui.page(ui.words.get("mode-challenge"));
    let levels = challenge_range(&ui.live.config.settings(), ui.live.library.contents().len());
    let (cleared, current) =
        (ui.profile.save.challenge.cleared as usize, ui.profile.save.challenge_stage(levels.len()));
    let stop = |stage: usize| {
        [Stop::Cleared, Stop::Open, Stop::Locked][(stage.cmp(&cleared) as isize + 1) as usize]
    };
    let stops: Vec<_> = (0..levels.len()).map(stop).collect();
    ui.canvas.text(
        ui.words.with("best-run", ui.profile.save.best(Mode::Challenge)),
        vec2(0.0, 166.0),
        Type::plain(20.0, GOLD),
    );
    let chosen = path(&mut ui, levels.start, &stops, Some(current as usize));
    let go = ui.button(
        "play",
        area(0.0, 734.0, 280.0, 70.0),
        Tone::Go,
        (art::ICON_PLAY, ui.words.with("level", current + 1)),
    );
    start(&mut ui, Mode::Challenge, chosen.or(go.then_some(current)));
}

pub(super) fn practice(mut ui: Ui) {
    ui.page(ui.words.get("mode-practice"));
    let contents = ui.live.library.contents().iter().enumerate();
    let reached = contents.map(|(place, content)| {
        place == 0 || ui.profile.save.songs_reached.contains(&content.row.song)
    });
    let stops: Vec<_> =
        reached.map(|reached| if reached { Stop::Open } else { Stop::Locked }).collect();
    ui.canvas.paragraph(
        &ui.words.get("about-practice"),
        area(0.0, 730.0, 330.0, 56.0),
        Type::plain(18.0, LILAC),
    );
    let chosen = path(&mut ui, 0, &stops, None);
    start(&mut ui, Mode::Practice, chosen);
}

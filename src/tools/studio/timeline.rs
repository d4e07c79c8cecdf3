//! Two strips: a few seconds round the playhead, and the whole song, which scrubs.

use bevy::prelude::*;
use donut_engine::audio::Audio;
use donut_engine::input::Hotspot;
use donut_rules::chart::Action;
use donut_rules::{Micros, SECOND};

use super::player::Player;
use crate::look::*;

const CLOSE_UP: Micros = 6 * SECOND;
const COLUMNS: i64 = 120;
const ACTIONS: [(Action, Colour); 5] = [
    (Action::Slow, AQUA),
    (Action::Medium, GREEN),
    (Action::Fast, ORANGE),
    (Action::Reverse, PINK),
    (Action::Hop, GOLD),
];

pub(super) fn draw(ui: &mut Ui, player: &mut Player, audio: &mut Audio) {
    for (place, (action, colour)) in ACTIONS.into_iter().enumerate() {
        let x = -172.0 + [0.0, 62.0, 146.0, 206.0, 290.0][place];
        ui.canvas.disc(vec2(x, 611.0), 11.0, colour);
        ui.canvas.text(action.name(), vec2(x + 10.0, 611.0), plain(14.0, LILAC).left());
    }
    let (position, whole) = (player.position(), area(0.0, 748.0, 360.0, 48.0));
    strip(
        &mut ui.canvas,
        player,
        area(0.0, 672.0, 360.0, 92.0),
        position - CLOSE_UP / 3,
        CLOSE_UP,
        true,
    );
    strip(&mut ui.canvas, player, whole, 0, player.length(), false);
    ui.input.hotspots.push(Hotspot {
        id: Id("scrub", 0),
        rect: whole,
        hidden_by: 0.0,
        is_waiting: false,
    });
    if let Some(finger) = ui.input.held(Id("scrub", 0)).filter(|_| ui.input.active) {
        player.seek(
            (f64::from((finger.x - whole.min.x) / whole.width()) * player.length() as f64)
                as Micros,
            audio,
        );
    }
}

fn strip(
    canvas: &mut Canvas,
    player: &Player,
    rect: Rect,
    from: Micros,
    span: Micros,
    is_close_up: bool,
) {
    let (content, analysis) = (&player.loaded.content, &player.loaded.analysis);
    let x = |time: Micros| {
        rect.min.x + rect.width() * ((time - from) as f32 / span as f32).clamp(0.0, 1.0)
    };
    let line = |canvas: &mut Canvas, time, width, colour| {
        canvas.fill(area(x(time), rect.center().y, width, rect.height()), colour)
    };
    canvas.fill(rect, INK);
    if let Some((start, end)) = player.section {
        canvas.fill(
            Rect::new(x(start), rect.min.y, x(end.unwrap_or(player.position())), rect.max.y),
            GOLD.with_alpha(0.12),
        );
    }
    // Columns are fixed to the song, not the strip, so that the outline slides without flicker.
    let step = span / COLUMNS;
    for start in (from.max(0) / step..=(from + span) / step).map(|column| column * step) {
        let moments =
            (start..start + step).step_by((analysis.step as usize).max(step as usize / 16));
        let peak = moments.map(|time| analysis.at(time).peak).fold(0.0, f32::max).min(1.0);
        canvas.fill(
            area(
                x(start).midpoint(x(start + step)),
                rect.center().y,
                x(start + step) - x(start),
                peak * rect.height(),
            ),
            PLUM,
        );
    }
    let (track, end) = (&content.level.track, (from + span).min(player.length()));
    let beats = std::iter::successors(Some(track.beat(from.max(0) - 1).end), |&beat| {
        Some(track.beat(beat).end)
    });
    for beat in beats.take_while(|&beat| is_close_up && beat < end).take(200) {
        line(canvas, beat, 1.0, LILAC.with_alpha(0.3));
    }
    let notes = &content.chart.notes;
    let notes = &notes[notes.partition_point(|note| note.time < from)
        ..notes
            .partition_point(|note| note.time < end)
            .max(notes.partition_point(|note| note.time < from))];
    for note in notes.iter().step_by(notes.len() / 600 + 1) {
        // Each action has its own height too, so that colour is not the only sign.
        let lane = ACTIONS.iter().position(|(action, _)| Some(*action) == note.action());
        let y = rect.min.y + rect.height() * (lane.unwrap_or(5) as f32 + 0.6) / 6.2;
        canvas.disc(
            vec2(x(note.time), y),
            if is_close_up { 13.0 } else { 6.0 },
            lane.map_or(rgb(0x8A8496), |lane| ACTIONS[lane].1),
        );
    }
    line(canvas, player.position(), 2.0, WHITE);
}

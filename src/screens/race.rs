//! Race: choosing a course, the HUD and the lap times.

use std::sync::Arc;

use bevy::prelude::*;
use donut_rules::race::{COURSES, Character, DONUTS_A_LAP, LAPS, Race, Racer};
use donut_rules::{MILLI, Micros, Mode, Plan};
use donut_services::progress::records::Board;
use donut_services::progress::trophies::Stat;

use super::modes::choice;
use crate::audio::Sound;
use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::session::Session;
use crate::ui::{Id, TOP_BAR, Ui};

/// Minutes, seconds and tenths.
pub(super) struct Stopwatch(pub Micros);

impl std::fmt::Display for Stopwatch {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let tenths = self.0.max(0) / (100 * MILLI);
        write!(out, "{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}

pub(super) fn courses(mut ui: Ui) {
    ui.page(ui.words.get("mode-race"));
    let won = ui.profile.save.stat(Stat::Courses) as usize;
    for (course, (flavour, colour)) in
        (0..COURSES.len()).zip([("strawberry", AQUA), ("caramel", GREEN), ("galaxy", ORANGE)])
    {
        let best = ui.profile.save.best(Board { mode: Mode::Race, course: course as u8 });
        let about = match best {
            _ if course > won => ui.words.get("course-locked"),
            0 => ui.words.get("about-race"),
            best => ui.words.with("best-time", Stopwatch(Micros::from(best) * MILLI).to_string()),
        };
        let words = [ui.words.get(["course-1", "course-2", "course-3"][course]), about];
        match choice(
            &mut ui,
            Id("course", course),
            course,
            (art::donut(flavour), colour),
            words,
            course <= won,
        ) {
            true if course <= won => {
                ui.nav.start = Some(Plan { course: course as u8, ..ui.plan(Mode::Race) }.into())
            }
            true => ui.audio.play(Sound::Denied),
            false => {}
        }
    }
    ui.canvas.paragraph(
        &ui.words.get("rivals-are-computers"),
        area(0.0, 660.0, 330.0, 90.0),
        Type::plain(18.0, LILAC),
    );
}

fn name(ui: &Ui, racer: &Racer) -> Arc<str> {
    ui.words.get(match racer.rival.as_ref().map(|rival| rival.character) {
        None => "you",
        Some(Character::Cautious) => "rival-cautious",
        Some(Character::Reckless) => "rival-reckless",
        Some(Character::Collector) => "rival-collector",
    })
}

pub(super) fn hud(ui: &mut Ui, session: &Session, race: &Race) {
    let (player, hand) = (&race.racers()[0], ui.hand());
    ui.canvas.pill(area(-6.0 * hand, TOP_BAR, 216.0, 35.0), INK.with_alpha(0.92));
    let lap = ui.words.with("lap", format!("{}/{LAPS}", player.run().stage() / DONUTS_A_LAP + 1));
    ui.canvas.text(
        lap,
        vec2(-6.0 * hand - 94.0, TOP_BAR),
        Type::plain(18.0, GOLD).left().within(108.0),
    );
    ui.canvas.text(
        Stopwatch(session.time),
        vec2(-6.0 * hand + 28.0, TOP_BAR),
        Type::plain(20.0, WHITE).left(),
    );
    ui.canvas.text(
        ui.words.with("rank", race.rank(0)),
        vec2(146.0 * hand, TOP_BAR),
        Type::display(34.0).coloured(GOLD).within(68.0),
    );

    let x = |progress: u32| (-148.0).lerp(124.0, progress as f32 / 1_000.0);
    ui.canvas.rounded(Rect::new(-179.0, 104.0, 179.0, 170.0), 16.0, NIGHT.with_alpha(0.55));
    ui.canvas.fill(area(x(500), 137.0, 2.0, 62.0), VIOLET);
    ui.canvas.put(art::ICON_FLAG, vec2(162.0, 137.0)).width(28.0);
    for (place, racer) in race.racers().iter().enumerate() {
        let at = vec2(x(racer.progress()), 114.5 + 15.0 * place as f32);
        let stunned =
            session.time < racer.run().thrower().opens && session.time > racer.run().round().start;
        ui.canvas.fill(Rect::new(x(0) - 22.0, at.y - 1.5, at.x, at.y + 1.5), PLAYERS[place]);
        ui.canvas.pill(
            area(at.x, at.y, 44.0, 14.0),
            if stunned {
                RED
            } else if place == 0 {
                WHITE
            } else {
                PLAYERS[place]
            },
        );
        ui.canvas.text(
            ui.words.get(if place == 0 { "you" } else { "cpu" }),
            at,
            Type::plain(13.0, INK),
        );
    }

    let (boost, bar) =
        (player.boost(session.time) as f32 / 1_000.0, area(100.0 * hand, 722.0, 112.0, 16.0));
    ui.bar(bar, boost, NIGHT.with_alpha(0.7), if boost >= 1.0 { GOLD } else { ORANGE });
    ui.canvas.put(art::ICON_BOLT, vec2(bar.min.x - 2.0, bar.center().y)).width(if boost >= 1.0 {
        42.0
    } else {
        28.0
    });
    let label = ui.words.get(if boost >= 1.0 { "boost-ready" } else { "boost" });
    ui.canvas.text(label, bar.center() + vec2(6.0, -20.0), Type::display(15.0).within(96.0));
    if player.shield {
        ui.canvas.put(art::ICON_SHIELD, vec2(-62.0 * hand, 770.0)).width(46.0);
    }
}

pub(super) fn title(ui: &Ui, race: &Race) -> Arc<str> {
    if race.rank(0) == 1 {
        ui.words.get("you-win")
    } else {
        ui.words.with("you-came", &*ui.words.with("rank", race.rank(0)))
    }
}

pub(super) fn results(ui: &mut Ui, race: &Race) {
    let columns = [12.0, 66.0, 134.0];
    for (x, heading) in columns.into_iter().zip([
        ui.words.with("lap", 1),
        ui.words.with("lap", 2),
        ui.words.get("total"),
    ]) {
        ui.canvas.text(heading, vec2(x, 294.0), Type::plain(13.0, PLUM).right().within(52.0));
    }
    let mut order = [0, 1, 2, 3];
    order.sort_by_key(|&racer| race.rank(racer));
    for (row, place) in order.into_iter().enumerate() {
        let (racer, y) = (&race.racers()[place], 334.0 + 53.0 * row as f32);
        ui.canvas.rounded(area(0.0, y, 292.0, 48.0), 16.0, if place == 0 { GOLD } else { SAND });
        ui.canvas.disc(vec2(-126.0, y), 28.0, PLAYERS[place]);
        ui.canvas.text(race.rank(place), vec2(-126.0, y), Type::plain(18.0, INK));
        let lift = if place == 0 { 0.0 } else { 8.0 };
        let name = name(ui, racer);
        ui.canvas.text(name, vec2(-106.0, y - lift), Type::plain(16.0, INK).left().within(68.0));
        if place > 0 {
            ui.canvas.text(
                ui.words.get("cpu"),
                vec2(-106.0, y + 10.0),
                Type::plain(13.0, PLUM).left(),
            );
        }
        let first = racer.laps.first().copied();
        for (x, time) in columns.into_iter().zip([
            first,
            racer.finish().zip(first).map(|(end, lap)| end - lap),
            racer.finish(),
        ]) {
            let text = time.map_or("–".to_owned(), |time| Stopwatch(time).to_string());
            ui.canvas.text(
                text,
                vec2(x, y),
                Type::plain(if x > 100.0 { 18.0 } else { 14.0 }, INK).right(),
            );
        }
    }
}

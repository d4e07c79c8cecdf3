//! Race: choosing a course, the HUD and the lap times.

use std::sync::Arc;

use bevy::prelude::*;
use donut_engine::words::Words;
use donut_progress::Save;
use donut_progress::ledger::{Entry, RunLedger, Tally};
use donut_progress::save::Record;
use donut_progress::trophies::Stat;
use donut_rules::event::Item;
use donut_rules::modes::race::{self, Character, Course, DONUTS_A_LAP, LAPS, Racer};
use donut_rules::{Event, Game, MILLI, Micros, Mode, ModeKind};

use super::{Begin, Door, Presentation, Verdict};
use crate::look::*;
use crate::nav::*;
use crate::player::Profile;
use crate::session::lessons::{Lesson, lesson};
use crate::session::{Conduct, Session};
use crate::stage::Staging;
use crate::stage::hud::{self, Hud};

pub const LOBBY: Screen = Screen {
    name: "courses",
    back: Back::Opener,
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
const LESSONS: &[Lesson] = &[
    lesson("race", 2, |event| matches!(event, Event::Stuck { .. })),
    lesson(
        "pickup",
        1,
        |event| matches!(event, Event::PickedUp(pickup) if pickup.item != Item::Syrup),
    ),
    lesson("boost", 1, |event| matches!(event, Event::KnockedOff(_))),
];
/// A flavour and a colour for each course's card, in turn.
const COVERS: [(&str, Colour); 3] = [("strawberry", AQUA), ("caramel", GREEN), ("galaxy", ORANGE)];

pub struct Race;

fn state(game: &Game) -> &race::Race {
    game.state().expect("it is a race")
}

impl Tally for Race {
    fn has_bosses(&self) -> bool {
        false
    }

    fn ended(&self, save: &mut Save, game: &Game, _: &RunLedger) -> Option<Entry> {
        let race = state(game);
        let finish = race.racers()[0].finish()?;
        if race.rank(0) == 1 {
            save.count(Stat::RaceWins, 1);
            save.reach(Stat::Courses, race.course.number() as u32 + 1);
        }
        Some(Entry { score: (finish / MILLI) as u32, level: race.rank(0) as u32 })
    }
}

impl Conduct for Race {
    fn lessons(&self) -> &'static [Lesson] {
        LESSONS
    }
}

impl Presentation for Race {
    fn door(&self) -> Door {
        Door::Menu("mode-race", Tone::Blue, art::ICON_FLAG)
    }

    fn lobby(&self) -> Option<Screen> {
        Some(LOBBY)
    }

    fn add_screens(&self, app: &mut App) {
        app.add_screen(LOBBY, lobby);
    }

    fn staging<'a>(&self, game: &'a Game, layout: &Layout) -> Staging<'a> {
        let player = &state(game).racers()[0];
        Staging {
            shows_perfects: false,
            is_over: player.finish().is_some(),
            pickups: &player.pickups,
            ..Staging::solo(game, layout)
        }
    }

    fn hud(&self, ui: &mut Ui, run: Hud) {
        let race = state(&run.session.game);
        top_bar(ui, race, run.session.time());
        track(ui, race, run.session.time());
        boost(ui, &race.racers()[0], run.session.time());
        hud::ammo(ui, run.session);
    }

    fn verdict(&self, words: &Words, session: &Session) -> Verdict {
        match state(&session.game).rank(0) {
            1 => Verdict { title: words.get("you-win"), is_win: true },
            rank => {
                Verdict { title: words.with("you-came", &*words.with("rank", rank)), is_win: false }
            }
        }
    }

    fn results(&self, ui: &mut Ui, session: &Session, _: &Save) {
        lap_times(ui, state(&session.game));
    }

    fn boast(&self, words: &Words, session: &Session) -> Arc<str> {
        let race = state(&session.game);
        format!(
            "{} · {}",
            words.with("rank", race.rank(0)),
            Stopwatch(race.racers()[0].finish().unwrap_or(0))
        )
        .into()
    }

    fn boards(&self, _: ModeKind, words: &Words) -> Vec<(Mode, Arc<str>)> {
        Course::all().map(|course| (Mode::Race(course), course_name(words, course))).collect()
    }

    fn describe(&self, words: &Words, record: &Record) -> (String, Arc<str>) {
        (
            Stopwatch(Micros::from(record.score) * MILLI).to_string(),
            words.with("rank", record.level),
        )
    }
}

/// Minutes, seconds and tenths.
struct Stopwatch(Micros);

impl std::fmt::Display for Stopwatch {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let tenths = self.0.max(0) / (100 * MILLI);
        write!(out, "{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}

fn course_name(words: &Words, course: Course) -> Arc<str> {
    words.get(&format!("course-{}", course.number() + 1))
}

fn lobby(mut ui: Ui, profile: Res<Profile>) {
    ui.page(ui.words.get("mode-race"), profile.fruit());
    for (course, (flavour, colour)) in Course::all().zip(COVERS.into_iter().cycle()) {
        let number = course.number();
        let is_open = number <= profile.save.stat(Stat::Courses) as usize;
        let about = match profile.save.best(Mode::Race(course)) {
            _ if !is_open => ui.words.get("course-locked"),
            0 => ui.words.get("about-race"),
            best => ui.words.with("best-time", Stopwatch(Micros::from(best) * MILLI).to_string()),
        };
        let words = [course_name(&ui.words, course), about];
        match ui.choice(Id("course", number), number, (art::donut(flavour), colour), words, is_open)
        {
            true if is_open => ui.ask(Begin::mode(Mode::Race(course))),
            true => ui.ask(Sound::Denied),
            false => {}
        }
    }
    ui.canvas.paragraph(
        &ui.words.get("rivals-are-computers"),
        ui.layout.either(
            area(0.0, 660.0, 330.0, 90.0),
            ui.layout.filled(CHOICES).cell(3).padded(14.0, 20.0),
        ),
        plain(18.0, LILAC),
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

fn top_bar(ui: &mut Ui, race: &race::Race, time: Micros) {
    let pill = area(hud::bar_middle(ui) - 6.0 * ui.hand(), TOP_BAR, 216.0, 35.0);
    ui.canvas.pill(pill, INK.with_alpha(0.92));
    let lap = ui
        .words
        .with("lap", format!("{}/{LAPS}", race.racers()[0].run().stage() / DONUTS_A_LAP + 1));
    ui.canvas.text(lap, pill.at(Anchor::LEFT, 14.0), plain(18.0, GOLD).left().within(108.0));
    ui.canvas.text(Stopwatch(time), pill.at(Anchor::RIGHT, 80.0), plain(20.0, WHITE).left());
    let corner = vec2(ui.layout.to_side(146.0 * ui.hand()), TOP_BAR);
    ui.canvas.text(
        ui.words.with("rank", race.rank(0)),
        corner,
        display(34.0).coloured(GOLD).within(68.0),
    );
}

fn track(ui: &mut Ui, race: &race::Race, time: Micros) {
    let panel = ui.layout.either(
        area(0.0, 137.0, PAGE_WIDTH, 66.0),
        area(216.0 * ui.hand(), 518.0, PAGE_WIDTH, 66.0),
    );
    let x = |progress: u32| panel.center().x + (-148.0).lerp(124.0, progress as f32 / 1_000.0);
    ui.canvas.rounded(panel, 16.0, NIGHT.with_alpha(0.55));
    ui.canvas.fill(area(x(500), panel.center().y, 2.0, 62.0), VIOLET);
    ui.canvas.put(art::ICON_FLAG, panel.at(Anchor::RIGHT, 17.0)).width(28.0);
    let lanes = Grid::list(panel.min.y + 3.5, [44.0, 14.0], 1.0);
    for (place, racer) in race.racers().iter().enumerate() {
        let marker = lanes.cell(place).translate(Vec2::X * x(racer.progress()));
        let at = marker.center();
        let is_stunned = time < racer.run().thrower().opens && time > racer.run().round().start;
        let (label, colour) = if place == 0 { ("you", WHITE) } else { ("cpu", PLAYERS[place]) };
        ui.canvas.fill(
            Rect::new(x(0) - marker.half_size().x, at.y - 1.5, at.x, at.y + 1.5),
            PLAYERS[place],
        );
        ui.canvas.pill(marker, if is_stunned { RED } else { colour });
        ui.canvas.text(ui.words.get(label), at, plain(13.0, INK));
    }
}

fn boost(ui: &mut Ui, player: &Racer, time: Micros) {
    let hand = ui.hand();
    let charge = player.boost(time) as f32 / 1_000.0;
    let bar = area(ui.layout.to_side(100.0 * hand), ui.layout.to_bottom(722.0), 112.0, 16.0);
    let (label, colour, bolt) =
        if charge >= 1.0 { ("boost-ready", GOLD, 42.0) } else { ("boost", ORANGE, 28.0) };
    ui.bar(bar, charge, NIGHT.with_alpha(0.7), colour);
    ui.canvas.put(art::ICON_BOLT, bar.at(Anchor::LEFT, -2.0)).width(bolt);
    ui.canvas.text(
        ui.words.get(label),
        bar.center() + vec2(6.0, -20.0),
        display(15.0).within(96.0),
    );
    if player.shield {
        ui.canvas.put(art::ICON_SHIELD, vec2(-62.0 * hand, ui.layout.to_bottom(770.0))).width(46.0);
    }
}

fn lap_times(ui: &mut Ui, race: &race::Race) {
    /// How far each column ends from the row's right, and its type size.
    const COLUMNS: [(f32, f32); 3] = [(134.0, 14.0), (80.0, 14.0), (12.0, 18.0)];
    let mut rows = Column::new(283.0, 292.0, 5.0);
    let header = rows.row(22.0);
    for ((inset, _), heading) in COLUMNS.into_iter().zip([
        ui.words.with("lap", 1),
        ui.words.with("lap", 2),
        ui.words.get("total"),
    ]) {
        ui.canvas.text(
            heading,
            header.at(Anchor::RIGHT, inset),
            plain(13.0, PLUM).right().within(52.0),
        );
    }
    let mut order = [0, 1, 2, 3];
    order.sort_by_key(|&racer| race.rank(racer));
    for place in order {
        let racer = &race.racers()[place];
        let row = rows.row(48.0);
        let (medal, label) = (row.at(Anchor::LEFT, 20.0), row.at(Anchor::LEFT, 40.0));
        ui.canvas.rounded(row, 16.0, if place == 0 { GOLD } else { SAND });
        ui.canvas.disc(medal, 28.0, PLAYERS[place]);
        ui.canvas.text(race.rank(place), medal, plain(18.0, INK));
        let name = name(ui, racer);
        ui.canvas.text(
            name,
            label - Vec2::Y * if place == 0 { 0.0 } else { 8.0 },
            plain(16.0, INK).left().within(68.0),
        );
        if place > 0 {
            ui.canvas.text(ui.words.get("cpu"), label + Vec2::Y * 10.0, plain(13.0, PLUM).left());
        }
        let first = racer.laps.first().copied();
        let times = [first, racer.finish().zip(first).map(|(end, lap)| end - lap), racer.finish()];
        for ((inset, size), time) in COLUMNS.into_iter().zip(times) {
            let text = time.map_or("–".to_owned(), |time| Stopwatch(time).to_string());
            ui.canvas.text(text, row.at(Anchor::RIGHT, inset), plain(size, INK).right());
        }
    }
}

//! The tutorial: each mode's lessons, in order, each finished by doing it.

use bevy::prelude::*;
use donut_rules::party::Sitter;
use donut_rules::race::Item;
use donut_rules::{Event, Mode};
use donut_services::analytics::Tracked;

use super::Session;
use crate::ui::Ui;

#[derive(Clone, Copy)]
pub struct Lesson {
    /// Names its text and its entry in the save.
    pub id: &'static str,
    done_by: fn(&Event) -> bool,
    times: u32,
}

const fn lesson(id: &'static str, times: u32, done_by: fn(&Event) -> bool) -> Lesson {
    Lesson { id, done_by, times }
}

const BASICS: &[Lesson] = &[
    lesson("throw", 1, |event| matches!(event, Event::Stuck { .. })),
    lesson("fruit", 1, |event| matches!(event, Event::FruitHit { .. })),
    lesson("perfect", 1, |event| matches!(event, Event::Stuck { perfect: true, .. })),
    lesson("streak", 2, |event| matches!(event, Event::Stuck { .. })),
];
const RACE: &[Lesson] = &[
    lesson("race", 2, |event| matches!(event, Event::Stuck { .. })),
    lesson(
        "pickup",
        1,
        |event| matches!(event, Event::PickedUp(pickup) if pickup.item != Item::Syrup),
    ),
    lesson("boost", 1, |event| matches!(event, Event::KnockedOff(_))),
];
const PARTY: &[Lesson] = &[
    lesson("corner", 2, |event| matches!(event, Event::Stuck { .. })),
    lesson("last_in", 3, |event| matches!(event, Event::Stuck { .. })),
];
const TIME_ATTACK: &[Lesson] =
    &[lesson("time_attack", 4, |event| matches!(event, Event::Stuck { .. }))];

fn lessons(mode: Mode) -> &'static [Lesson] {
    match mode {
        Mode::Race => RACE,
        Mode::Party => PARTY,
        Mode::TimeAttack => TIME_ATTACK,
        Mode::Endless | Mode::Challenge | Mode::Daily | Mode::Practice => BASICS,
    }
}

pub fn current(session: &Session, ui: &Ui) -> Option<Lesson> {
    let teaching =
        ui.live.config.tutorial_enabled && ui.profile.earning && session.game.ended().is_none();
    let unlearnt = lessons(session.mode())
        .iter()
        .filter(|lesson| teaching && !ui.profile.save.lessons.contains(lesson.id));
    // With no fruit left to hit, that lesson waits for the next donut.
    unlearnt.copied().find(|lesson| lesson.id != "fruit" || !session.game.round().fruits.is_empty())
}

pub fn skip(session: &Session, ui: &mut Ui) {
    ui.profile
        .edit()
        .lessons
        .extend(lessons(session.mode()).iter().map(|lesson| lesson.id.to_owned()));
    ui.track(Tracked::TutorialDone { mode: session.mode().name(), skipped: true });
}

pub(super) fn follow(mut session: ResMut<Session>, mut ui: Ui, mut shown: Local<Option<Lesson>>) {
    // The lesson on screen when the throw was made, which that throw may have moved on from.
    if let Some(lesson) = shown.filter(|lesson| !ui.profile.save.lessons.contains(lesson.id)) {
        let by_person = |seat: u8| session.game.plan.seats[usize::from(seat)] != Sitter::Computer;
        let hits = session
            .happenings
            .iter()
            .filter(|it| by_person(it.seat) && (lesson.done_by)(&it.event))
            .count();
        session.lesson_hits += hits as u32;
        if session.lesson_hits >= lesson.times {
            session.lesson_hits = 0;
            let learnt = &mut ui.profile.edit().lessons;
            learnt.insert(lesson.id.to_owned());
            let all_learnt =
                lessons(session.mode()).iter().all(|lesson| learnt.contains(lesson.id));
            ui.track(Tracked::TutorialStep { step: lesson.id });
            if all_learnt {
                ui.track(Tracked::TutorialDone { mode: session.mode().name(), skipped: false });
            }
        }
    }
    *shown = current(&session, &ui);
}

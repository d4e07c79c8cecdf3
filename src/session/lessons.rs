//! The tutorial: a mode's lessons, in order, each finished by doing it.

use bevy::prelude::*;
use donut_liveops::analytics::Tracked;
use donut_rules::Event;

use super::Session;
use super::earnings::Accounts;

#[derive(Clone, Copy)]
pub struct Lesson {
    /// Names its text and its entry in the save.
    pub id: &'static str,
    done_by: fn(&Event) -> bool,
    times: u32,
}

pub const fn lesson(id: &'static str, times: u32, done_by: fn(&Event) -> bool) -> Lesson {
    Lesson { id, done_by, times }
}

pub(super) const BASICS: &[Lesson] = &[
    lesson("throw", 1, |event| matches!(event, Event::Stuck { .. })),
    lesson("fruit", 1, |event| matches!(event, Event::FruitHit { .. })),
    lesson("perfect", 1, |event| matches!(event, Event::Stuck { perfect: true, .. })),
    lesson("streak", 2, |event| matches!(event, Event::Stuck { .. })),
];

fn current(session: &Session, accounts: &Accounts) -> Option<Lesson> {
    let is_teaching = accounts.live.config.tutorial_enabled
        && session.by_person
        && session.game.ended().is_none();
    let lessons = session.start.conduct.lessons().iter();
    let unlearnt =
        lessons.filter(|lesson| is_teaching && !accounts.profile.save.lessons.contains(lesson.id));
    // With no fruit left to hit, that lesson waits for the next donut.
    unlearnt.copied().find(|lesson| lesson.id != "fruit" || !session.game.round().fruits.is_empty())
}

pub(super) fn skip(session: &mut Session, accounts: &mut Accounts) {
    accounts
        .profile
        .edit()
        .lessons
        .extend(session.start.conduct.lessons().iter().map(|lesson| lesson.id.to_owned()));
    accounts.track(session, Tracked::TutorialDone { mode: session.mode().name(), skipped: true });
    session.lesson = None;
}

pub(super) fn follow(mut session: ResMut<Session>, mut accounts: Accounts) {
    let conduct = session.start.conduct;
    // The lesson on screen when the throw was made, which that throw may have moved on from.
    if let Some(lesson) = session.lesson {
        let hits = session
            .happenings
            .iter()
            .filter(|it| conduct.is_person(&session.game, it.seat) && (lesson.done_by)(&it.event))
            .count();
        session.lesson_hits += hits as u32;
        if session.lesson_hits >= lesson.times {
            session.lesson_hits = 0;
            let learnt = &mut accounts.profile.edit().lessons;
            learnt.insert(lesson.id.to_owned());
            let all_learnt = conduct.lessons().iter().all(|lesson| learnt.contains(lesson.id));
            accounts.track(&session, Tracked::TutorialStep { step: lesson.id });
            if all_learnt {
                accounts.track(
                    &session,
                    Tracked::TutorialDone { mode: session.mode().name(), skipped: false },
                );
            }
        }
    }
    session.lesson = current(&session, &accounts);
}

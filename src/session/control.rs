//! Pausing, going on and leaving: when a screen asks, and when the world does.

use bevy::prelude::*;
use donut_engine::audio::Audio;
use donut_engine::presence::Presence;
use donut_engine::shim::{Command, Event, Platform, ToShim};
use donut_liveops::analytics::Tracked;
use donut_rules::{Ending, Input, Micros, SECOND};

use super::earnings::Accounts;
use super::{Session, lessons};
use crate::nav::{Scenery, Screen};
use crate::player::ads::{AdFruit, ContinueEarned};

/// A run with no clock of its own would otherwise keep the screen awake for ever.
const UNATTENDED: Micros = 45 * SECOND;

#[derive(Message, Clone, Copy)]
pub enum Control {
    /// With how many gamepads must be plugged in to go on, if one was pulled out.
    Pause {
        awaits_pad: Option<usize>,
    },
    Resume,
    ContinueForFruit,
    SkipLessons,
    /// The run will not be continued.
    Close,
}

pub(super) fn obey(
    mut asked: MessageReader<Control>,
    mut session: ResMut<Session>,
    mut audio: NonSendMut<Audio>,
    presence: Res<Presence>,
    mut accounts: Accounts,
) {
    for &control in asked.read() {
        match control {
            Control::Pause { awaits_pad } => {
                session.awaits_pad = awaits_pad;
                session.pause(&mut audio);
            }
            Control::Resume if session.is_paused() && presence.is_in_view() => {
                session.resume(&mut audio)
            }
            Control::Resume => {}
            Control::ContinueForFruit => {
                let amount = accounts.live.config.continue_fruit_cost;
                if revive(&mut session, &mut audio, &mut accounts, amount, "fruit") {
                    accounts.track(&session, Tracked::FruitSpent { amount, item: "continue" });
                }
            }
            Control::SkipLessons => lessons::skip(&mut session, &mut accounts),
            Control::Close => session.is_closed = true,
        }
    }
}

/// Goes on after a clash, if the run can and `cost` can be paid.
fn revive(
    session: &mut Session,
    audio: &mut Audio,
    accounts: &mut Accounts,
    cost: u32,
    paid_with: &'static str,
) -> bool {
    let can_go_on = matches!(session.game.ended(), Some((_, Ending::Clashed)))
        && !session.is_closed
        && session.ledger.continues < accounts.live.config.continue_per_run;
    if !can_go_on || !accounts.enter(session, |ledger, books| ledger.reopen(books, cost)) {
        return false;
    }
    accounts.track(session, Tracked::ContinueTaken { level: session.game.stage() + 1, paid_with });
    session.game.input(session.time(), Input::Revive);
    session.ended_at = None;
    session.resume(audio);
    true
}

pub(super) fn take_rewards(
    mut earned: MessageReader<ContinueEarned>,
    mut session: Option<ResMut<Session>>,
    mut audio: NonSendMut<Audio>,
    mut accounts: Accounts,
    mut fruit: MessageWriter<AdFruit>,
) {
    for reward in earned.read() {
        let session = session.as_deref_mut().filter(|session| session.ledger.id == reward.run);
        if !session.is_some_and(|session| revive(session, &mut audio, &mut accounts, 0, "ad")) {
            fruit.write(AdFruit(reward.receipt, accounts.live.config.continue_fruit_cost));
        }
    }
}

pub(super) fn pause_if_interrupted(
    mut session: ResMut<Session>,
    mut audio: NonSendMut<Audio>,
    presence: Res<Presence>,
    platform: Res<Platform>,
) {
    let is_unattended = session.by_person
        && session.game.series.time_limit.is_none()
        && session.time() - session.last_tap > UNATTENDED;
    if !presence.is_in_view()
        || presence.left
        || audio.device_lost
        || is_unattended
        || platform.events.contains(&Event::Interrupted)
    {
        session.pause(&mut audio);
    }
}

/// A run that is left keeps what it has earned.
pub(super) fn end_if_left(
    mut session: ResMut<Session>,
    screen: Res<State<Screen>>,
    mut audio: NonSendMut<Audio>,
    mut accounts: Accounts,
) {
    if screen.scenery != Scenery::Run {
        accounts.settle(&mut session);
        audio.stop_song();
        accounts.commands.remove_resource::<Session>();
    }
}

pub(super) fn keep_awake(
    session: Option<Res<Session>>,
    mut shim: MessageWriter<ToShim>,
    mut is_awake: Local<bool>,
) {
    let on = session.is_some_and(|session| session.playhead.is_started());
    if std::mem::replace(&mut *is_awake, on) != on {
        shim.write(ToShim(Command::KeepAwake { on }));
    }
}

//! Carries out the GM's orders.

use std::collections::VecDeque;

use bevy::prelude::*;
use donut_engine::Frame;
use donut_engine::presence::Presence;
use donut_engine::time::WallClock;
use donut_progress::{Receipt, Save};
use donut_rules::bot::{Bot, Skill};
use donut_rules::{Ending, Input, Micros, ModeKind, SECOND};

use super::script::{Order, Script, Switch};
use crate::modes::Begin;
use crate::nav::Screen;
use crate::options::Options;
use crate::player::{Live, Profile, Upkeep};
use crate::screens::SPLASH;
use crate::session::{Autoplay, Session, Tampering};

pub(super) fn plugin(app: &mut App) {
    let text = app.world().resource::<Options>().gm.as_deref().unwrap_or_default();
    let script = Script::parse(text).inspect_err(|mistake| log::warn!("--gm ignored: {mistake}"));
    app.insert_resource(Gm { running: script.unwrap_or_default().0.into(), ..default() });
    app.add_systems(PreUpdate, obey.in_set(Frame::Lifecycle).before(Upkeep::Config));
    app.add_systems(Update, forgive.in_set(Tampering));
}

#[derive(Resource, Default)]
pub(super) struct Gm {
    /// By [`Switch`].
    switches: [bool; 4],
    pub running: VecDeque<Order>,
    waits_until: Micros,
    /// The script being put together on the panel, while Queue is on.
    pub draft: Option<Vec<Order>>,
}

impl Gm {
    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches[switch as usize]
    }

    pub fn give(&mut self, order: Order) {
        match &mut self.draft {
            Some(draft) => draft.push(order),
            None => self.running.push_back(order),
        }
    }
}

/// One order a frame, so that each sees what the last did.
fn obey(
    mut gm: ResMut<Gm>,
    mut autoplay: ResMut<Autoplay>,
    mut presence: ResMut<Presence>,
    mut profile: ResMut<Profile>,
    mut live: ResMut<Live>,
    session: Option<ResMut<Session>>,
    screen: Res<State<Screen>>,
    wall: Res<WallClock>,
    mut begin: MessageWriter<Begin>,
) {
    presence.busy |= !gm.running.is_empty();
    if **screen == SPLASH || wall.now < gm.waits_until {
        return;
    }
    let Some(order) = gm.running.pop_front() else { return };
    match order {
        Order::Level(level) => _ = begin.write(Begin::at(ModeKind::Endless, level - 1)),
        Order::Fruit(fruit) => {
            _ = profile.edit().wallet.earn(Receipt::Grant(donut_host::fresh_seed()), fruit)
        }
        Order::Switch(switch, on) => {
            gm.switches[switch as usize] = on;
            if switch == Switch::Autoplay {
                autoplay.set(on.then(|| Bot::new(Skill::Skilled, 0)));
                session.filter(|_| on).into_iter().for_each(|mut session| session.hand_to_bot());
            }
        }
        Order::ResetSave => *profile.edit() = Save::default(),
        Order::Wait(seconds) => gm.waits_until = wall.now + Micros::from(seconds) * SECOND,
        Order::Set(key, value) => {
            live.overrides.insert(key, value);
            live.reapply();
        }
        Order::ClearOverrides => {
            live.overrides.clear();
            live.reapply();
        }
        Order::Fetch => live.remote.refresh(wall.unix_seconds(), true),
    }
}

/// No-clash: the candy bounces off and the run goes on.
fn forgive(gm: Res<Gm>, mut session: ResMut<Session>) {
    let time = session.time();
    if gm.is_on(Switch::NoClash) && session.is_running() {
        session.game.advance(time);
        if matches!(session.game.ended(), Some((_, Ending::Clashed))) {
            session.game.input(time, Input::Revive);
        }
    }
}

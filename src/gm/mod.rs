//! The GM panel, for testers. It is compiled only into ad-hoc builds.

mod overlay;
mod pages;
mod script;

use std::collections::VecDeque;

use bevy::prelude::*;
use donut_rules::bot::{Bot, Skill};
use donut_rules::{Ending, Input, Micros, Mode, Plan, SECOND};
use donut_services::save::Save;

use crate::Frame;
use crate::lifecycle::Presence;
use crate::options::Options;
use crate::screens::Screen;
use crate::session::{Autoplay, Session, Tampering};
use crate::ui::Ui;
pub use pages::{config_page, panel};
pub use script::Script;
use script::{Order, Switch};

pub fn plugin(app: &mut App) {
    let script = app.world().resource::<Options>().gm.clone().unwrap_or_default();
    app.insert_resource(Gm { running: script.0.into(), ..default() });
    app.add_systems(
        Update,
        (
            obey.in_set(Frame::Lifecycle),
            forgive.in_set(Tampering),
            overlay::draw.in_set(Frame::Overlay),
        ),
    );
}

#[derive(Resource, Default)]
pub struct Gm {
    /// By [`Switch`].
    switches: [bool; 4],
    running: VecDeque<Order>,
    waits_until: Micros,
    /// The script being put together on the panel, while Queue is on.
    draft: Option<Vec<Order>>,
}

impl Gm {
    fn is_on(&self, switch: Switch) -> bool {
        self.switches[switch as usize]
    }

    fn give(&mut self, order: Order) {
        match &mut self.draft {
            Some(draft) => draft.push(order),
            None => self.running.push_back(order),
        }
    }
}

/// One order a frame, so that each sees what the last did.
fn obey(
    mut ui: Ui,
    mut gm: ResMut<Gm>,
    mut autoplay: ResMut<Autoplay>,
    mut presence: ResMut<Presence>,
) {
    presence.busy |= !gm.running.is_empty();
    if ui.nav.screen == Screen::Splash || ui.wall.now < gm.waits_until {
        return;
    }
    match gm.running.pop_front() {
        Some(Order::Level(level)) => {
            ui.nav.start = Some(Plan { stage: level - 1, ..ui.plan(Mode::Endless) }.into())
        }
        Some(Order::Fruit(fruit)) => ui.profile.edit().earn(fruit),
        Some(Order::Switch(switch, on)) => {
            gm.switches[switch as usize] = on;
            if switch == Switch::Autoplay {
                autoplay.set(on.then(|| Bot::new(Skill::Skilled, 0)));
                ui.profile.earning &= !on || !ui.nav.screen.is_in_game();
            }
        }
        Some(Order::ResetSave) => *ui.profile.edit() = Save::default(),
        Some(Order::Wait(seconds)) => gm.waits_until = ui.wall.now + Micros::from(seconds) * SECOND,
        Some(Order::Set(key, value)) => {
            ui.live.overrides.insert(key, value);
            ui.live.reapply();
        }
        Some(Order::ClearOverrides) => {
            ui.live.overrides.clear();
            ui.live.reapply();
        }
        Some(Order::Fetch) => ui.live.remote.refresh(ui.wall.unix_seconds(), true),
        None => {}
    }
}

/// No-clash: the candy bounces off and the run goes on.
fn forgive(gm: Res<Gm>, mut session: ResMut<Session>) {
    let time = session.time;
    if gm.is_on(Switch::NoClash) && session.is_running() {
        session.game.advance(time);
        if matches!(session.game.ended(), Some((_, Ending::Clashed))) {
            session.game.input(time, Input::Revive);
        }
    }
}

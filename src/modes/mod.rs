//! A file a mode: its way in, its HUD, its lessons, what it counts and its results.

mod presentation;

use bevy::prelude::*;
use donut_engine::time::WallClock;
use donut_liveops::config::Config;
use donut_rules::{Mode, ModeKind, Plan};

use crate::look::sky::Sky;
use crate::look::{Share, Tone, Ui, Widgets, art};
use crate::nav::{Screen, Starting};
use crate::player::{Live, Profile, Seeds, Track};
use crate::session::{SeatLook, Session, Start};
use crate::stage::Scene;
pub use presentation::{Door, Moment, Places, Presentation, Verdict};

macro_rules! modes {
    ($($module:ident::$mode:ident,)*) => {
        $(pub mod $module;)*

        /// In the order of their doors.
        pub const ALL: &[ModeKind] = &[$(ModeKind::$mode,)*];

        pub fn of(mode: ModeKind) -> &'static dyn Presentation {
            match mode { $(ModeKind::$mode => &$module::$mode,)* }
        }
    };
}

modes! {
    endless::Endless,
    challenge::Challenge,
    race::Race,
    daily::Daily,
    time_attack::TimeAttack,
    party::Party,
    practice::Practice,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Begin>().add_systems(PreUpdate, plan.in_set(Starting::Plan));
    ALL.iter().for_each(|&mode| of(mode).add_screens(app));
}

/// What the big Play button starts.
pub fn main_mode(config: &Config) -> ModeKind {
    if config.endless_enabled { ModeKind::Endless } else { ModeKind::Challenge }
}

/// Where a friend's ghost is raced, if it can be.
pub fn ghost_lobby(config: &Config) -> Option<Screen> {
    config.offers(ModeKind::TimeAttack).then_some(time_attack::LOBBY)
}

/// Asks for a run. It begins in the next frame, on the config of that moment.
#[derive(Message, Clone)]
pub enum Begin {
    New(Choice),
    /// The last run's choices again, from wherever its mode starts now.
    Retry,
    /// The save's unfinished run.
    Unfinished,
    Exactly(Plan),
}

/// What was chosen in a lobby.
#[derive(Clone)]
pub struct Choice {
    pub mode: Mode,
    /// None leaves it to the mode.
    pub stage: Option<u32>,
    pub seats: Option<[SeatLook; 4]>,
    /// A friend's share code.
    pub ghost: Option<String>,
}

impl Choice {
    pub fn of(mode: impl Into<Mode>) -> Self {
        Self { mode: mode.into(), stage: None, seats: None, ghost: None }
    }
}

impl Begin {
    pub fn mode(mode: impl Into<Mode>) -> Self {
        Self::New(Choice::of(mode))
    }

    pub fn at(mode: ModeKind, stage: u32) -> Self {
        Self::New(Choice { stage: Some(stage), ..Choice::of(mode) })
    }
}

fn plan(
    mut asked: MessageReader<Begin>,
    session: Option<Res<Session>>,
    profile: Res<Profile>,
    mut seeds: ResMut<Seeds>,
    mut live: ResMut<Live>,
    wall: Res<WallClock>,
    mut starts: MessageWriter<Start>,
    mut events: MessageWriter<Track>,
) {
    let Some(begin) = asked.read().last().cloned() else { return };
    events.write_batch(live.take_up_waiting());
    if session.is_some() {
        live.remote.refresh(wall.unix_seconds(), false);
    }
    let exactly = |plan: Plan| Start {
        plan,
        conduct: of(plan.mode.kind()),
        seats: None,
        ghost: None,
        resumes: false,
    };
    let choice = match begin {
        Begin::New(choice) => choice,
        Begin::Retry => {
            let Some(Start { plan, seats, ghost, .. }) =
                session.map(|session| session.start.clone())
            else {
                return;
            };
            Choice { mode: plan.mode, stage: None, seats, ghost }
        }
        Begin::Unfinished => {
            let plan = profile.save.unfinished.as_ref().and_then(|run| run.plan());
            starts.write_batch(plan.map(|plan| Start { resumes: true, ..exactly(plan) }));
            return;
        }
        Begin::Exactly(plan) => {
            starts.write(exactly(plan));
            return;
        }
    };
    let mut plan = Plan::new(choice.mode, seeds.0.seed(), 0);
    of(choice.mode.kind()).adjust(
        &mut plan,
        Moment { save: &profile.save, live: &live, unix_seconds: wall.unix_seconds() },
    );
    plan.from.stage = choice.stage.unwrap_or(plan.from.stage);
    starts.write(Start { seats: choice.seats, ghost: choice.ghost, ..exactly(plan) });
}

pub fn scene<'a>(session: &'a Session, ui: &Ui) -> Scene<'a> {
    let boss = session.boss(session.game.stage());
    Scene {
        game: &session.game,
        time: session.time(),
        seats: &session.seats,
        flavour: session.flavour,
        boss,
        sky: Sky::for_play(session.sky, boss),
        reduced_motion: ui.reduced_motion(),
        staging: of(session.mode()).staging(&session.game, &ui.layout),
    }
}

pub fn share_button(ui: &mut Ui, rect: Rect, session: &Session) {
    if ui.worded("share", rect, Tone::Blue, Some(art::ICON_SHARE)) {
        let mode = of(session.mode());
        ui.ask(Share {
            mode: session.mode().name(),
            result: mode.boast(&ui.words, session),
            flavour: session.flavour,
            candy: session.seats[0].candy,
            ghost: mode.share_code(&session.game),
        });
    }
}

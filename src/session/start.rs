//! Starting a game.

use bevy::prelude::*;
use donut_engine::audio::{Audio, Playhead};
use donut_engine::input::Input;
use donut_liveops::analytics::Tracked;
use donut_progress::catalogue::{CANDIES, FLAVOURS, PLAY_SKIES};
use donut_progress::ledger::{Books, RunLedger};
use donut_rules::{Game, MILLI, Micros, Plan};

use super::earnings::Accounts;
use super::{Autoplay, Conduct, Session};
use crate::nav::Go;
use crate::player::Profile;

pub(super) const LEVELS_A_FLAVOUR: u32 = 3;
/// Time for the camera to move and the donut to arrive.
const LEAD_IN: Micros = 650 * MILLI;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatLook {
    pub candy: &'static str,
    /// Which of the players' colours.
    pub colour: usize,
}

impl SeatLook {
    pub fn usual(seat: usize) -> Self {
        Self { candy: CANDIES[seat].0, colour: seat }
    }
}

/// Begins a game, in place of any that is in progress.
#[derive(Message, Clone)]
pub struct Start {
    pub plan: Plan,
    pub conduct: &'static dyn Conduct,
    /// Without these, the player throws their own candy.
    pub seats: Option<[SeatLook; 4]>,
    /// A friend's share code.
    pub ghost: Option<String>,
    /// It takes up the save's unfinished run.
    pub resumes: bool,
}

#[derive(Message)]
pub struct RunBegan;

/// A flavour and a sky.
pub(super) fn pick_looks(profile: &mut Profile, avoid: u32) -> (&'static str, &'static str) {
    (
        profile.pick(&FLAVOURS, |picks| &mut picks.flavour, avoid),
        profile.pick(&PLAY_SKIES, |picks| &mut picks.play_colour, avoid),
    )
}

pub(super) fn begin(
    mut asked: MessageReader<Start>,
    old: Option<ResMut<Session>>,
    mut accounts: Accounts,
    mut audio: NonSendMut<Audio>,
    mut input: ResMut<Input>,
    mut autoplay: ResMut<Autoplay>,
    mut runs: Local<u32>,
) {
    let Some(start) = asked.read().last().cloned() else { return };
    if let Some(mut old) = old {
        accounts.settle(&mut old);
    }
    if !accounts.live.config.offers(start.plan.mode.kind()) {
        accounts.commands.write_message(Go::Home);
        return;
    }
    *runs += 1;
    let library = accounts.live.library.clone();
    let avoid = accounts.live.config.no_repeat;
    let game = Game::new(start.plan, accounts.live.config.settings(), library.levels());
    let ghost = start.conduct.ghost(&game, start.ghost.as_deref(), &accounts.profile.save);
    let (flavour, sky) = pick_looks(&mut accounts.profile, avoid);
    let seats = start.seats.unwrap_or_else(|| {
        let mut seats = std::array::from_fn(SeatLook::usual);
        seats[0].candy = accounts.profile.take_candy(avoid);
        seats
    });

    let by_person = !autoplay.is_on();
    let mut books =
        Books { today: accounts.wall.today(), save: accounts.profile.edit(), game: &game, time: 0 };
    let mut ledger = RunLedger::open(
        donut_host::fresh_seed(),
        start.conduct,
        library.clone(),
        by_person,
        start.resumes,
        &mut books,
    );
    ledger.rival_score = ghost.as_ref().map(|ghost| ghost.final_score());
    let lead_in = LEAD_IN + audio.delay.max(0);
    let mut playhead = Playhead::stopped_at(-lead_in);
    playhead.start(audio.now(), 1);
    let session = Session {
        game,
        library,
        start,
        ledger,
        by_person,
        happenings: Vec::new(),
        seats,
        flavour,
        sky,
        ghost,
        lesson: None,
        lesson_hits: 0,
        awaits_pad: None,
        number: *runs,
        ended_at: None,
        is_closed: false,
        playhead,
        counting_in: false,
        running_from: -lead_in,
        last_tap: 0,
    };

    accounts.track(&session, Tracked::RunStart { mode: session.mode().name() });
    accounts.track_level_start(&session);
    autoplay.forget_aim();
    audio.stop_song();
    session.cue_song(&mut audio);
    // Gaps left by unplugged pads would leave the others without a seat.
    input.pads.retain(Option::is_some);
    accounts.commands.insert_resource(session);
    accounts.commands.write_message(RunBegan);
}

//! Starting a game.

use bevy::prelude::*;
use donut_rules::mode::challenge_range;
use donut_rules::party::Sitter;
use donut_rules::{Game, MILLI, Micros, Mode, Plan};
use donut_services::progress::catalogue::{CANDIES, FLAVOURS};
use donut_services::progress::daily::daily_seed;
use donut_services::save::Unfinished;
use donut_services::share_code;

use super::{Autoplay, Session, earnings};
use crate::audio::Sound;
use crate::gfx::colour::{Colour, PLAYERS};
use crate::screens::Screen;
use crate::stage::{Stage, sky};
use crate::ui::Ui;

pub const LEVELS_A_FLAVOUR: u32 = 3;
/// Time for the camera to move and the donut to arrive.
const LEAD_IN: Micros = 650 * MILLI;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatLook {
    pub candy: &'static str,
    pub colour: Colour,
}

/// A game that has been asked for. It begins next frame, on the config of that moment.
#[derive(Clone, Debug)]
pub struct Start {
    pub plan: Plan,
    /// Party's choices; otherwise the player's own candy.
    pub seats: Option<[SeatLook; 4]>,
    /// A friend's share code; otherwise Time Attack races the player's best.
    pub ghost: Option<String>,
    /// A killed run that is being taken up again.
    pub resumed: Option<Unfinished>,
}

impl From<Plan> for Start {
    fn from(plan: Plan) -> Self {
        Self { plan, seats: None, ghost: None, resumed: None }
    }
}

impl Ui<'_> {
    /// How `mode` starts for this player now.
    pub fn plan(&mut self, mode: Mode) -> Plan {
        let plan = Plan::new(mode, self.profile.random.seed(), 0);
        match mode {
            Mode::Daily => Plan { seed: daily_seed(self.wall.unix_seconds()), ..plan },
            Mode::Challenge => {
                Plan { stage: self.profile.save.challenge_stage(self.challenge_length()), ..plan }
            }
            Mode::Party => Plan {
                seats: [Sitter::Person, Sitter::Computer, Sitter::Computer, Sitter::Computer],
                ..plan
            },
            _ => plan,
        }
    }

    pub fn challenge_length(&self) -> usize {
        challenge_range(&self.live.config.settings(), self.live.library.contents().len()).len()
    }

    pub fn play(&mut self, mode: Mode) {
        self.nav.start = Some(self.plan(mode).into());
    }

    /// The same game again; Endless from level 1, Challenge from the level that was lost.
    pub fn retry(&mut self, session: &Session) {
        let Plan { mode, course, seats, .. } = session.game.plan;
        let plan = Plan { course, seats, ..self.plan(mode) };
        self.nav.start = Some(Start { plan, resumed: None, ..session.start.clone() });
    }
}

pub(super) fn pick_looks(ui: &mut Ui) -> (&'static str, &'static str) {
    let avoid = ui.live.config.no_repeat;
    let flavour = ui.profile.pick(&FLAVOURS, |picks| &mut picks.flavour, avoid);
    (
        flavour,
        ui.profile.pick(&sky::PLAY.map(|sky| sky.name), |picks| &mut picks.play_colour, avoid),
    )
}

pub(super) fn begin(
    mut commands: Commands,
    mut ui: Ui,
    mut stage: ResMut<Stage>,
    mut autoplay: ResMut<Autoplay>,
    mut runs: Local<u32>,
    old: Option<ResMut<Session>>,
) {
    let Some(start) = ui.nav.start.take() else { return };
    if let Some(mut old) = old {
        old.abandon(&mut ui);
    }
    *runs += 1;
    if !ui.live.config.offers(start.plan.mode) {
        return ui.nav.go(Screen::Menu);
    }
    let (settings, library, avoid) =
        (ui.live.config.settings(), ui.live.library.clone(), ui.live.config.no_repeat);
    let code = start.ghost.as_deref().or(ui.profile.save.ghost(settings, &library.levels()));
    let code = code.filter(|_| start.plan.mode == Mode::TimeAttack);
    let ghost = code.and_then(|code| share_code::ghost(code, settings, &library.levels()).ok());
    let lead_in = LEAD_IN + ui.audio.delay().max(0);
    let (flavour, sky) = pick_looks(&mut ui);
    let Unfinished { continues, clash_score, fruit_paid, .. } =
        start.resumed.clone().unwrap_or_default();
    let mut session = Session {
        game: Game::new(start.plan, settings, library.levels()),
        ghost,
        library,
        time: -lead_in,
        happenings: Vec::new(),
        seats: start.seats.unwrap_or_else(|| {
            let candy = ui.profile.take_candy(avoid);
            std::array::from_fn(|seat| SeatLook {
                candy: if seat == 0 { candy } else { CANDIES[seat].0 },
                colour: PLAYERS[seat],
            })
        }),
        flavour,
        sky,
        fruit: 0,
        banked: fruit_paid,
        fruit_before_level: 0,
        clash_score,
        stuck: [0; 4],
        counted: 0,
        continues,
        number: *runs,
        awaits_pad: None,
        outcome: None,
        table_before: None,
        checkpoint: start.plan,
        origin: Some(ui.audio.now() + lead_in),
        counting_in: false,
        running_from: -lead_in,
        lesson_hits: 0,
        start,
    };
    autoplay.forget_aim();
    ui.profile.earning = !autoplay.is_on();
    earnings::open(&mut session, &mut ui);
    stage.reset(&session, ui.wall.now as u64);
    ui.audio.stop_song();
    ui.audio.play(Sound::Whoosh);
    session.cue_song(&mut ui);
    // Gaps left by unplugged pads would leave the others without a seat.
    ui.input.pads.retain(Option::is_some);
    ui.nav.go_now(Screen::Play);
    commands.insert_resource(session);
}

//! Time Attack: choosing a ghost, the clock, and sharing a run.

use bevy::prelude::*;
use donut_content::share_code::{self, CodeError};
use donut_engine::shim::Command;
use donut_engine::shim::Platform;
use donut_engine::words::Words;
use donut_progress::Save;
use donut_progress::ledger::{Entry, RunLedger, Tally};
use donut_progress::trophies::Stat;
use donut_rules::modes::time_attack::Ghost;
use donut_rules::{Event, Game, ModeKind, SECOND};

use super::{Begin, Choice, Door, Presentation, Verdict};
use crate::look::*;
use crate::nav::*;
use crate::options::Options;
use crate::player::{Live, Profile};
use crate::session::lessons::{Lesson, lesson};
use crate::session::{Conduct, Session};
use crate::stage::hud::{self, Hud};

pub const LOBBY: Screen = Screen {
    name: "time-attack",
    back: Back::Opener,
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
const LESSONS: &[Lesson] =
    &[lesson("time_attack", 4, |event| matches!(event, Event::Stuck { .. }))];

pub struct TimeAttack;

fn code_for(game: &Game) -> String {
    share_code::encode(
        game.inputs().iter().map(|&(time, _)| time),
        game.series.settings,
        &game.series.levels,
    )
}

impl Tally for TimeAttack {
    fn ended(&self, save: &mut Save, game: &Game, ledger: &RunLedger) -> Option<Entry> {
        let score = game.points();
        save.keep_ghost(code_for(game), game.series.settings, &game.series.levels);
        save.count(
            Stat::GhostsBeaten,
            u32::from(ledger.rival_score.is_some_and(|rival| score > rival)),
        );
        save.reach(Stat::TimeAttackScore, score);
        Some(Entry { score, level: game.stage() + 1 })
    }
}

impl Conduct for TimeAttack {
    fn lessons(&self) -> &'static [Lesson] {
        LESSONS
    }

    fn ghost(&self, game: &Game, code: Option<&str>, save: &Save) -> Option<Ghost> {
        let (settings, levels) = (game.series.settings, &game.series.levels);
        share_code::ghost(code.or_else(|| save.ghost(settings, levels))?, settings, levels).ok()
    }
}

impl Presentation for TimeAttack {
    fn door(&self) -> Door {
        Door::List(art::ICON_SLOW_MOTION, ORANGE)
    }

    fn lobby(&self) -> Option<Screen> {
        Some(LOBBY)
    }

    fn add_screens(&self, app: &mut App) {
        app.add_systems(OnEnter(LOBBY), find_best).add_screen(LOBBY, lobby);
    }

    fn hud(&self, ui: &mut Ui, run: Hud) {
        clock(ui, run.session);
        run.session.ghost.iter().for_each(|ghost| rival(ui, run.session, ghost));
        hud::score(ui, run, None);
        hud::ammo(ui, run.session);
    }

    fn verdict(&self, words: &Words, session: &Session) -> Verdict {
        Verdict::for_points(words, session, "time-up")
    }

    fn share_code(&self, game: &Game) -> Option<String> {
        Some(code_for(game))
    }
}

#[derive(Resource)]
struct Lobby {
    /// The player's own ghost: its score and its code.
    best: Option<(u32, String)>,
    paste_error: Option<CodeError>,
}

fn score_of(live: &Live, code: &str) -> Result<u32, CodeError> {
    Ok(share_code::ghost(code, live.config.settings(), &live.library.levels())?.final_score())
}

fn find_best(mut commands: Commands, profile: Res<Profile>, live: Res<Live>) {
    let code = profile.save.ghost(live.config.settings(), &live.library.levels());
    let best = code.and_then(|code| Some((score_of(&live, code).ok()?, code.to_owned())));
    commands.insert_resource(Lobby { best, paste_error: None });
}

fn lobby(
    mut ui: Ui,
    mut lobby: ResMut<Lobby>,
    profile: Res<Profile>,
    live: Res<Live>,
    platform: Res<Platform>,
    mut options: ResMut<Options>,
) {
    ui.page(ui.words.get("mode-time_attack"), profile.fruit());
    let mut rows = ui.layout.pane(-1.0, 180.0, Column::new(158.0, 290.0, 12.0));
    let card = rows.sized([PAGE_WIDTH, 320.0]);
    ui.card(card, true);
    ui.canvas.put(art::SUN_RAYS, card.at(Anchor::TOP, 92.0)).width(170.0).tint(GOLD);
    ui.canvas.put(art::ICON_SLOW_MOTION, card.at(Anchor::TOP, 88.0)).width(104.0);
    ui.canvas.paragraph(
        &ui.words.get("about-time_attack"),
        card.place(Anchor::BOTTOM, 82.0, [310.0, 80.0]),
        plain(19.0, INK),
    );
    let footer = card.place(Anchor::BOTTOM, 28.0, [278.0, 40.0]);
    match lobby.best {
        Some((score, _)) => ui.figure(footer, art::ICON_CROWN, "your-ghost", score),
        None => ui.canvas.text(
            ui.words.get("no-ghost"),
            footer.center(),
            plain(17.0, PLUM).within(320.0),
        ),
    }
    rows = ui.layout.pane(1.0, 168.0, rows);
    if ui.worded("play", rows.skip(12.0).row(76.0), Tone::Go, Some(art::ICON_PLAY)) {
        ui.ask(Begin::mode(ModeKind::TimeAttack));
    }
    if ui.worded("paste-code", rows.skip(5.0).row(58.0), Tone::Violet, None) {
        ui.ask(ToShim(Command::Paste));
    }
    let share = rows.row(58.0);
    if let Some((score, code)) = &lobby.best
        && ui.worded("share", share, Tone::Blue, Some(art::ICON_SHARE))
    {
        ui.ask(Share {
            mode: ModeKind::TimeAttack.name(),
            result: score.to_string().into(),
            flavour: "mascot",
            candy: profile.candy().unwrap_or("swirl_pop"),
            ghost: Some(code.clone()),
        });
    }
    if let Some(code) = options.ghost.take().as_deref().or(platform.pasted()) {
        lobby.paste_error = score_of(&live, code).err();
        match lobby.paste_error {
            None => ui.ask(Begin::New(Choice {
                ghost: Some(code.to_owned()),
                ..Choice::of(ModeKind::TimeAttack)
            })),
            Some(_) => ui.ask(Sound::Denied),
        }
    }
    if let Some(error) = lobby.paste_error {
        let why = ui.words.get(match error {
            CodeError::NotACode => "code-missing",
            CodeError::Damaged => "code-damaged",
            CodeError::OtherRules => "code-other-rules",
            CodeError::OtherLevels => "code-other-levels",
        });
        ui.canvas.paragraph(&why, rows.sized([340.0, 76.0]), plain(18.0, GOLD));
    }
}

fn clock(ui: &mut Ui, session: &Session) {
    let limit = session.game.series.settings.time_attack_limit;
    let left = (limit - session.time()).clamp(0, limit);
    let colour = if left < 10 * SECOND { ORANGE } else { WHITE };
    let pill = area(hud::bar_middle(ui) - 10.0 * ui.hand(), TOP_BAR, 196.0, 35.0);
    ui.canvas.pill(pill, INK.with_alpha(0.92));
    ui.bar(
        pill.place(Anchor::RIGHT, 11.0, [130.0, 15.0]),
        left as f32 / limit as f32,
        NIGHT,
        colour,
    );
    ui.canvas.text(
        (left + SECOND - 1) / SECOND,
        pill.at(Anchor::LEFT, 28.0),
        plain(23.0, colour).within(42.0),
    );
}

/// The ghost throws in a lane of its own, at a donut of its own.
fn rival(ui: &mut Ui, session: &Session, ghost: &Ghost) {
    let run = ghost.run();
    let x = ui.layout.to_side(146.0 * ui.hand());
    let foot = ui.layout.to_bottom(712.0);
    let flown = run.thrower().flying_since().map_or(0.0, |launch| {
        (session.time() - launch) as f32 / run.round().settings.flight as f32
    });
    ui.canvas
        .put(art::candy(session.seats[0].candy), vec2(x, foot - 50.0 * flown))
        .scale(0.45)
        .turn(std::f32::consts::PI)
        .alpha(0.5);
    let turn = radians(run.round().pose(session.time()).angle);
    ui.canvas
        .place(art::donut(session.flavour), vec2(x, foot - 80.0))
        .scale(0.28)
        .turn(turn)
        .alpha(0.5);
    let lead = i64::from(session.game.points()) - i64::from(run.score());
    let pill = ui.layout.either(
        area(-124.0 * ui.hand(), 128.0, 108.0, 44.0),
        area(x - 20.0 * ui.hand(), 284.0, 108.0, 44.0),
    );
    ui.canvas.pill(pill, NIGHT.with_alpha(0.55));
    ui.canvas.text(ui.words.get("ghost"), pill.at(Anchor::TOP, 11.0), plain(13.0, LILAC));
    ui.canvas.text(
        format_args!("{} ({lead:+})", run.score()),
        pill.at(Anchor::BOTTOM, 14.0),
        plain(17.0, if lead >= 0 { GREEN } else { ORANGE }).within(92.0),
    );
}

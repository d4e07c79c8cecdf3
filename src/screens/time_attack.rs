//! Time Attack: choosing a ghost, the clock, and sharing a run.

use bevy::prelude::*;
use donut_rules::time_attack::Ghost;
use donut_rules::{Mode, SECOND};
use donut_services::share_code::{self, CodeError};

use crate::audio::Sound;
use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::platform::Command;
use crate::session::{Session, Start};
use crate::ui::{TOP_BAR, Tone, Ui};

fn score_of(ui: &Ui, code: &str) -> Result<u32, CodeError> {
    Ok(share_code::ghost(code, ui.live.config.settings(), &ui.live.library.levels())?.final_score())
}

pub(super) fn lobby(
    mut ui: Ui,
    mut best: Local<Option<(u32, String)>>,
    mut error: Local<Option<CodeError>>,
) {
    if ui.nav.is_new {
        let code = ui.profile.save.ghost(ui.live.config.settings(), &ui.live.library.levels());
        (*best, *error) =
            (code.and_then(|code| Some((score_of(&ui, code).ok()?, code.to_owned()))), None);
    }
    ui.page(ui.words.get("mode-time_attack"));
    ui.card(area(0.0, 318.0, 358.0, 320.0), true);
    ui.canvas.put(art::SUN_RAYS, vec2(0.0, 250.0)).width(170.0).tint(GOLD);
    ui.canvas.put(art::ICON_SLOW_MOTION, vec2(0.0, 246.0)).width(104.0);
    ui.canvas.paragraph(
        &ui.words.get("about-time_attack"),
        area(0.0, 356.0, 310.0, 80.0),
        Type::plain(19.0, INK),
    );
    match *best {
        Some((score, _)) => {
            super::results::row(&mut ui, 430.0, art::ICON_CROWN, "your-ghost", score)
        }
        None => ui.canvas.text(
            ui.words.get("no-ghost"),
            vec2(0.0, 430.0),
            Type::plain(17.0, PLUM).within(320.0),
        ),
    }
    if ui.worded("play", area(0.0, 540.0, 290.0, 76.0), Tone::Go, Some(art::ICON_PLAY)) {
        ui.play(Mode::TimeAttack);
    }
    if ui.worded("paste-code", area(0.0, 624.0, 290.0, 58.0), Tone::Violet, None) {
        ui.platform.send(Command::Paste);
    }
    if let Some((score, code)) = &*best {
        share_button(&mut ui, area(0.0, 694.0, 290.0, 58.0), || code.clone(), *score);
    }
    if let Some(code) = ui.platform.pasted().map(str::to_owned) {
        *error = score_of(&ui, &code).err();
        match *error {
            None => {
                ui.nav.start = Some(Start { ghost: Some(code), ..ui.plan(Mode::TimeAttack).into() })
            }
            Some(_) => ui.audio.play(Sound::Denied),
        }
    }
    if let Some(error) = *error {
        let why = ui.words.get(match error {
            CodeError::NotACode => "code-missing",
            CodeError::Damaged => "code-damaged",
            CodeError::OtherRules => "code-other-rules",
            CodeError::OtherLevels => "code-other-levels",
        });
        ui.canvas.paragraph(&why, area(0.0, 776.0, 340.0, 76.0), Type::plain(18.0, GOLD));
    }
}

pub(super) fn share_button(ui: &mut Ui, rect: Rect, code: impl FnOnce() -> String, score: u32) {
    if ui.worded("share", rect, Tone::Blue, Some(art::ICON_SHARE)) {
        let text = format!("{}\n{}", ui.words.with("share-message", score), code());
        ui.platform.send(Command::Share { text });
        if cfg!(desktop) {
            ui.toasts.show(art::ICON_SHARE, ui.words.get("code-copied"));
        }
    }
}

pub(super) fn hud(ui: &mut Ui, session: &Session) {
    let (limit, hand) = (session.game.settings.time_attack_limit, ui.hand());
    let left = (limit - session.time).clamp(0, limit);
    let colour = if left < 10 * SECOND { ORANGE } else { WHITE };
    ui.canvas.pill(area(-10.0 * hand, TOP_BAR, 196.0, 35.0), INK.with_alpha(0.92));
    ui.bar(
        area(-10.0 * hand + 22.0, TOP_BAR, 130.0, 15.0),
        left as f32 / limit as f32,
        NIGHT,
        colour,
    );
    ui.canvas.text(
        (left + SECOND - 1) / SECOND,
        vec2(-10.0 * hand - 70.0, TOP_BAR),
        Type::plain(23.0, colour).within(42.0),
    );
    let Some(ghost) = session.ghost.as_ref().map(Ghost::run) else { return };
    // The ghost throws in a lane of its own, at a donut of its own.
    let (x, round) = (146.0 * hand, ghost.round());
    let flown = ghost
        .thrower()
        .flying_since()
        .map_or(0.0, |launch| (session.time - launch) as f32 / round.settings.flight as f32);
    ui.canvas
        .put(art::candy(session.seats[0].candy), vec2(x, 712.0 - 50.0 * flown))
        .scale(0.45)
        .turn(std::f32::consts::PI)
        .alpha(0.5);
    let turn = crate::gfx::motion::radians(round.pose(session.time).angle);
    ui.canvas.place(art::donut(session.flavour), vec2(x, 632.0)).scale(0.28).turn(turn).alpha(0.5);
    let lead = i64::from(session.game.score()) - i64::from(ghost.score());
    ui.canvas.pill(area(-124.0 * hand, 128.0, 108.0, 44.0), NIGHT.with_alpha(0.55));
    ui.canvas.text(ui.words.get("ghost"), vec2(-124.0 * hand, 117.0), Type::plain(13.0, LILAC));
    ui.canvas.text(
        format_args!("{} ({lead:+})", ghost.score()),
        vec2(-124.0 * hand, 136.0),
        Type::plain(17.0, if lead >= 0 { GREEN } else { ORANGE }).within(92.0),
    );
}

//! Play: the stage with its mode's HUD, the count-in and the lesson, and what follows the end.

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_rules::{Ending, MILLI, Micros, Mode, Play};

use super::{Screen, continue_offer, party, race, results, time_attack};
use crate::ads::Ads;
use crate::audio::Sound;
use crate::gfx::colour::*;
use crate::gfx::motion::{pop, seconds};
use crate::gfx::{Type, area, art};
use crate::session::{COUNT_IN_BEAT, Session, lessons};
use crate::stage::{Stage, hud};
use crate::ui::{HEIGHT, TOP_BAR, Tone, Ui};

/// Time to see how it ended.
const AFTERMATH: Micros = 850 * MILLI;
/// What follows also waits for the tapping to stop, so that a frantic finger cannot spend fruit
/// or give consent,
const QUIET: Micros = 400 * MILLI;
/// but not for ever.
const LONGEST_AFTERMATH: Micros = 3_000 * MILLI;

/// The scene, which also stands behind the dialogs of a game.
pub(super) fn draw(mut ui: Ui, session: Option<Res<Session>>, stage: Res<Stage>) {
    if session.is_some() {
        ui.input.forget_controls();
    }
    let (view, scene) = (ui.layout.view, session.as_ref().map(|session| session.scene(ui.calm())));
    ui.within(stage.play_frame(&ui.layout), |ui| {
        stage.draw_sky(scene, &mut ui.canvas, view);
        let (Some(session), Some(scene)) = (&session, scene) else { return };
        match &session.game.play {
            Play::Party(game) => party::hud(ui, session, game),
            Play::Race(game) => race::hud(ui, session, game),
            Play::Solo(_) if session.mode() == Mode::TimeAttack => time_attack::hud(ui, session),
            Play::Solo(_) => hud::level_track(ui, session),
        }
        if let Play::Solo(_) = session.game.play {
            hud::score(ui, session, &stage);
        }
        if session.game.run().is_some() {
            hud::ammo(ui, session);
        }
        stage.draw(scene, &mut ui.canvas);
        hud::introduction(ui, session);
    });
}

pub(super) fn screen(
    mut ui: Ui,
    mut session: ResMut<Session>,
    stage: Res<Stage>,
    mut ads: ResMut<Ads>,
    mut counted: Local<Micros>,
    mut pads: Local<usize>,
    mut tapped: Local<Micros>,
) {
    let back = std::mem::take(&mut ui.input.back);
    let plugged_in = ui.input.pads.iter().flatten().count();
    let unplugged = plugged_in < std::mem::replace(&mut *pads, plugged_in) && !ui.nav.is_new;
    ui.input.focus = None;
    ui.within(stage.play_frame(&ui.layout), |ui| {
        let at = if session.mode() == Mode::Party {
            vec2(-166.0, HEIGHT / 2.0)
        } else {
            vec2(-155.0, TOP_BAR)
        };
        let pressed = ui.button(
            "pause",
            area(at.x * ui.hand(), at.y, 48.0, 50.0),
            Tone::Violet,
            art::ICON_PAUSE,
        );
        if pressed || back || unplugged {
            session.awaits_pad = unplugged.then_some(plugged_in + 1);
            session.pause(ui);
        }
        teach(ui, &session);
    });
    count_in(&mut ui, &session, &mut counted);
    if !ui.input.taps.is_empty() {
        *tapped = ui.wall.now;
    }
    let wait = if ui.wall.now - *tapped < QUIET { LONGEST_AFTERMATH } else { AFTERMATH };
    if session.outcome.as_ref().is_some_and(|outcome| ui.wall.now - outcome.at > wait) {
        match session.game.ended() {
            Some((_, Ending::Clashed)) if continue_offer::is_due(&ui, &session, &ads) => {
                ui.nav.go(Screen::Continue)
            }
            Some((_, Ending::Finished)) if session.mode() == Mode::Challenge => {
                ui.nav.go(Screen::Congratulation)
            }
            _ => results::show(&mut ui, &mut ads),
        }
    }
}

fn count_in(ui: &mut Ui, session: &Session, counted: &mut Micros) {
    let left = session.count_in(ui.audio.now());
    let number = left.map_or(0, |left| (left - 1) / COUNT_IN_BEAT + 1);
    if std::mem::replace(counted, number) != number {
        ui.audio.play(if number == 0 { Sound::Go } else { Sound::Count });
    }
    if let Some(left) = left {
        let (size, centre) = (
            pop(seconds(number * COUNT_IN_BEAT - left) + 0.05, 0.2),
            session.scene(false).frame().translation,
        );
        ui.within(Affine2::from_scale_angle_translation(Vec2::splat(size), 0.0, centre), |ui| {
            ui.canvas.text(number, Vec2::ZERO, Type::display(96.0));
        });
    }
}

fn teach(ui: &mut Ui, session: &Session) {
    let Some(lesson) = lessons::current(session, ui) else { return };
    let (pulse, is_party) = (session.scene(false).pulse(), session.mode() == Mode::Party);
    let bubble =
        if is_party { area(0.0, 690.0, 250.0, 62.0) } else { area(0.0, 648.0, 250.0, 66.0) };
    ui.canvas.rounded(bubble, 22.0, CREAM);
    ui.canvas.paragraph(
        &ui.words.name("lesson", lesson.id),
        bubble.inflate(-7.0),
        Type::plain(20.0, INK),
    );
    let hand = ui.hand();
    match lesson.id {
        "throw" => drop(
            ui.canvas
                .put(art::ICON_HAND_POINTER, vec2(58.0 * hand, 762.0 - 12.0 * pulse.thump()))
                .width(58.0),
        ),
        // A ring closes on the candy and meets it on the beat.
        "perfect" | "streak" => drop(
            ui.canvas
                .put(art::RING_THICK, vec2(0.0, 783.0))
                .width(130.0.lerp(52.0, pulse.phase))
                .tint(GOLD)
                .alpha(0.25 + pulse.phase),
        ),
        _ => {}
    }
    let skip = if is_party {
        area(0.0, 170.0, 96.0, 44.0)
    } else {
        area(138.0 * ui.hand(), 778.0, 92.0, 44.0)
    };
    if ui.worded("skip", skip, Tone::Violet, None) {
        lessons::skip(session, ui);
    }
}

//! Play: the pause button, the count-in and the lesson, and what follows the end.

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_engine::audio::Audio;
use donut_engine::shim::Platform;
use donut_rules::{Ending, MILLI, Micros};

use super::{CONTINUE, PAUSE, continue_offer, results};
use crate::look::*;
use crate::modes::{self, Places};
use crate::nav::*;
use crate::player::{Ads, Live, Profile};
use crate::session::{COUNT_IN_BEAT, Control, RunBegan, Session};
use crate::stage::Stage;

pub const PLAY: Screen = Screen {
    name: "play",
    back: Back::Own,
    scenery: Scenery::Run,
    animates: true,
    allows_banner: false,
    allows_config_change: false,
};
/// Time to see how it ended.
const AFTERMATH: Micros = 850 * MILLI;
/// What follows also waits for the tapping to stop, so that a frantic finger cannot spend fruit
/// or give consent,
const QUIET: Micros = 400 * MILLI;
/// but not for ever.
const LONGEST_AFTERMATH: Micros = 3_000 * MILLI;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        follow_run.in_set(Starting::Follow).run_if(resource_exists::<Session>),
    );
    app.add_screen(PLAY, draw).add_screen(PLAY, move_on);
}

fn follow_run(
    session: Res<Session>,
    screen: Res<State<Screen>>,
    mut began: MessageReader<RunBegan>,
    mut go: MessageWriter<Go>,
) {
    let wanted = if session.is_paused() { PAUSE } else { PLAY };
    let is_under_way = session.ended_at.is_none() && screen.scenery == Scenery::Run;
    if began.read().count() > 0 || is_under_way && **screen != wanted {
        go.write(Go::To(wanted));
    }
}

fn draw(
    mut ui: Ui,
    session: Res<Session>,
    stage: Res<Stage>,
    audio: NonSend<Audio>,
    mut counted: Local<Micros>,
    mut pads: Local<usize>,
) {
    let places = modes::of(session.mode()).places(&ui.layout);
    let plugged_in = ui.input.pads.iter().flatten().count();
    let is_unplugged = plugged_in < std::mem::replace(&mut *pads, plugged_in) && ui.age() > 0.0;
    ui.input.focus = None;
    ui.within(stage.play_frame(&ui.layout), |ui| {
        let button = area(places.pause.x * ui.hand(), places.pause.y, 48.0, 50.0);
        if ui.button("pause", button, Tone::Violet, art::ICON_PAUSE)
            || ui.input.back
            || is_unplugged
        {
            ui.ask(Control::Pause { awaits_pad: is_unplugged.then_some(plugged_in + 1) });
        }
        teach(ui, &session, places);
    });
    count_in(&mut ui, &session, audio.now(), &mut counted);
}

fn move_on(
    mut ui: Ui,
    session: Res<Session>,
    profile: Res<Profile>,
    live: Res<Live>,
    ads: Res<Ads>,
    platform: Res<Platform>,
    mut tapped: Local<Micros>,
) {
    let now = ui.canvas.timing.now;
    if !ui.input.taps.is_empty() {
        *tapped = now;
    }
    let wait = if now - *tapped < QUIET { LONGEST_AFTERMATH } else { AFTERMATH };
    if session.ended_at.is_none_or(|ended| now - ended <= wait) {
        return;
    }
    match (session.game.ended(), modes::of(session.mode()).finale()) {
        (Some((_, Ending::Clashed)), _)
            if continue_offer::is_due(&session, &profile, &live, &ads) =>
        {
            ui.ask(Go::To(CONTINUE))
        }
        (Some((_, Ending::Finished)), Some(finale)) => ui.ask(Go::To(finale)),
        _ => results::show(&mut ui, &session, &profile, &live, &platform),
    }
}

fn count_in(ui: &mut Ui, session: &Session, now: Micros, counted: &mut Micros) {
    let left = session.count_in(now);
    let number = left.map_or(0, |left| (left - 1) / COUNT_IN_BEAT + 1);
    if std::mem::replace(counted, number) != number {
        ui.ask(if number == 0 { Sound::Go } else { Sound::Count });
    }
    if let Some(left) = left {
        let size = Vec2::splat(pop(seconds(number * COUNT_IN_BEAT - left) + 0.05, 0.2));
        let centre = modes::scene(session, ui).staging.centre;
        ui.within(Affine2::from_scale_angle_translation(size, 0.0, centre), |ui| {
            ui.canvas.text(number, Vec2::ZERO, display(96.0))
        });
    }
}

fn teach(ui: &mut Ui, session: &Session, places: Places) {
    let Some(lesson) = session.lesson else { return };
    let scene = modes::scene(session, ui);
    let pulse = scene.pulse();
    let head = scene.staging.centre + Vec2::Y * (scene.staging.waiting_distance + 82.0);
    let hand = ui.hand();
    let [bubble, skip] = [places.lesson, places.skip]
        .map(|rect| Rect::from_center_size(rect.center() * vec2(hand, 1.0), rect.size()));
    ui.canvas.rounded(bubble, 22.0, CREAM);
    ui.canvas.paragraph(
        &ui.words.name("lesson", lesson.id),
        bubble.inflate(-7.0),
        plain(20.0, INK),
    );
    match lesson.id {
        "throw" => {
            _ = ui
                .canvas
                .put(art::ICON_HAND_POINTER, head + vec2(58.0 * hand, -21.0 - 12.0 * pulse.thump()))
                .width(58.0)
        }
        // A ring closes on the candy and meets it on the beat.
        "perfect" | "streak" => {
            _ = ui
                .canvas
                .put(art::RING_THICK, head)
                .width(130.0.lerp(52.0, pulse.phase))
                .tint(GOLD)
                .alpha(0.25 + pulse.phase)
        }
        _ => {}
    }

    if ui.worded("skip", skip, Tone::Violet, None) {
        ui.ask(Control::SkipLessons);
    }
}

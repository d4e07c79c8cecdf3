//! After a clash: a countdown in which the run can go on, for an ad or for fruit.

use std::f32::consts::TAU;

use bevy::prelude::*;
use donut_engine::presence::Presence;
use donut_engine::shim::Platform;
use donut_liveops::ads::Reward;
use donut_liveops::analytics::Tracked;

use super::results;
use crate::look::*;
use crate::modes::Begin;
use crate::nav::*;
use crate::player::ads::AdRequest;
use crate::player::{Ads, Live, Profile, Track};
use crate::session::{Control, Session};

pub const CONTINUE: Screen = Screen {
    name: "continue",
    back: Back::Own,
    scenery: Scenery::Run,
    animates: true,
    allows_banner: false,
    allows_config_change: false,
};
const SEGMENTS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CONTINUE), offer).add_screen(CONTINUE, draw);
}

/// In seconds.
#[derive(Resource)]
struct Countdown {
    left: f32,
    whole: f32,
}

fn can_pay(profile: &Profile, live: &Live) -> bool {
    profile.fruit() >= live.config.continue_fruit_cost
}

pub(super) fn is_due(session: &Session, profile: &Profile, live: &Live, ads: &Ads) -> bool {
    live.config.continue_enabled
        && session.by_person
        && session.ledger.continues < live.config.continue_per_run
        && (can_pay(profile, live) || ads.policy.can_reward())
}

fn offer(mut commands: Commands, session: Res<Session>, live: Res<Live>, ads: Res<Ads>) {
    let whole = live.config.continue_countdown_seconds as f32;
    commands.insert_resource(Countdown { left: whole, whole });
    commands.write_message(Track(Tracked::ContinueOffered {
        level: session.game.stage() + 1,
        with_ad: ads.policy.can_reward(),
    }));
}

fn draw(
    mut ui: Ui,
    mut countdown: ResMut<Countdown>,
    session: Res<Session>,
    profile: Res<Profile>,
    live: Res<Live>,
    ads: Res<Ads>,
    presence: Res<Presence>,
    platform: Res<Platform>,
) {
    if presence.is_in_view() {
        let shown = countdown.left.ceil();
        countdown.left -= seconds(ui.canvas.timing.delta).min(0.25);
        if countdown.left.ceil() != shown {
            ui.ask(Sound::Count);
        }
    }
    let with_ad = ads.policy.can_reward();
    let with_fruit = can_pay(&profile, &live);
    let mut is_declined = ui.input.back || countdown.left <= 0.0;
    // High enough that a tap meant for the results' Retry never pays.
    let top = if with_ad && with_fruit { 56.0 } else { 120.0 };
    ui.dialog(ui.words.get("so-close"), [top, 566.0], |ui, panel| {
        let mut rows = Column::new(top + 112.0, 282.0, 9.0);
        ring(ui, rows.row(172.0).center(), countdown.left, countdown.whole);
        let keep = ui.words.with("keep-points", session.game.points());
        ui.canvas.text(keep, rows.row(30.0).center(), plain(20.0, INK).within(290.0));
        rows.skip(6.0);
        let face = (art::ICON_AD_BADGE, ui.words.get("continue"));
        if with_ad && ui.deliberate_button("continue-ad", rows.row(72.0), Tone::Go, face) {
            ui.ask(AdRequest::Rewarded(Reward::Continue { run: session.ledger.id }));
            is_declined = false;
        }
        let face =
            (art::FRUIT_STRAWBERRY, ui.words.with("continue-for", live.config.continue_fruit_cost));
        if with_fruit
            && ui.deliberate_button(
                "continue-fruit",
                rows.row(if with_ad { 58.0 } else { 72.0 }),
                Tone::Gold,
                face,
            )
        {
            ui.ask(Control::ContinueForFruit);
            is_declined = false;
        }
        let mut below = ui.under(panel);
        if ui.worded("retry", below.row(58.0), Tone::Blue, Some(art::ICON_RETRY)) {
            ui.ask(Begin::Retry);
            is_declined = false;
        }
        is_declined |= ui.worded("no-thanks", below.row(58.0), Tone::Violet, None);
    });
    if is_declined && !ads.policy.is_showing() {
        results::show(&mut ui, &session, &profile, &live, &platform);
    }
}

/// A donut whose glaze is eaten away as time runs out.
fn ring(ui: &mut Ui, at: Vec2, left: f32, whole: f32) {
    ui.canvas.disc(at + Vec2::Y * 3.0, 172.0, CRUST);
    ui.canvas.disc(at, 170.0, DOUGH);
    ui.canvas.disc(at, 92.0, CRUST);
    ui.canvas.disc(at + Vec2::Y * 2.0, 86.0, CREAM);
    for segment in 0..(left / whole * SEGMENTS as f32).ceil() as usize {
        let angle = (segment as f32 + 0.5) * TAU / SEGMENTS as f32;
        // Overlapping copies close the gaps between segments.
        for (scale, nudge) in [(0.85, -0.04), (0.85, 0.04), (0.71, -0.04), (0.71, 0.04)] {
            ui.canvas.place(art::RING_SEGMENT, at).scale(scale).turn(angle + nudge).tint(PINK);
        }
        let sprinkle =
            ui.canvas.put(art::SPRINKLE, at + heading(angle) * (58.0 + 6.0 * (segment % 3) as f32));
        sprinkle.turn(segment as f32 * 2.1).tint(SPRINKLES[segment % 5]);
    }
    ui.canvas.text(left.ceil().max(1.0), at + Vec2::Y * 2.0, plain(52.0, INK).within(64.0));
}

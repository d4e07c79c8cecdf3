//! After a clash: a countdown in which the run can go on, for an ad or for fruit.

use std::f32::consts::TAU;

use bevy::prelude::*;
use donut_services::ads::Reward;
use donut_services::analytics::Tracked;

use super::results;
use crate::ads::Ads;
use crate::audio::Sound;
use crate::gfx::colour::*;
use crate::gfx::motion::{heading, seconds};
use crate::gfx::{Type, area, art};
use crate::lifecycle::Presence;
use crate::session::Session;
use crate::ui::{Tone, Ui};

const SEGMENTS: usize = 12;

fn can_pay(ui: &Ui) -> bool {
    ui.profile.save.fruit >= ui.live.config.continue_fruit_cost
}

pub(super) fn is_due(ui: &Ui, session: &Session, ads: &Ads) -> bool {
    let config = &ui.live.config;
    config.continue_enabled
        && ui.profile.earning
        && session.continues < config.continue_per_run
        && (can_pay(ui) || ads.policy.can_reward())
}

pub(super) fn screen(
    mut ui: Ui,
    mut session: ResMut<Session>,
    mut ads: ResMut<Ads>,
    presence: Res<Presence>,
    mut left: Local<f32>,
) {
    let (whole, level) =
        (ui.live.config.continue_countdown_seconds as f32, session.game.stage() + 1);
    let (with_ad, cost) = (ads.policy.can_reward(), ui.live.config.continue_fruit_cost);
    if ui.nav.is_new {
        *left = whole;
        ui.track(Tracked::ContinueOffered { level, with_ad });
    } else if !ads.policy.is_showing() && !presence.is_away() {
        let shown = left.ceil();
        *left -= seconds(ui.wall.delta).min(0.25);
        if left.ceil() != shown {
            ui.audio.play(Sound::Count);
        }
    }
    let mut declined = std::mem::take(&mut ui.input.back) || *left <= 0.0;
    let both = with_ad && can_pay(&ui);
    // High enough that a tap meant for the results' Retry never pays.
    let (top, bottom) = (if both { 56.0 } else { 120.0 }, 566.0);
    ui.dialog(ui.words.get("so-close"), [top, bottom], |ui| {
        ring(ui, vec2(0.0, top + 198.0), *left, whole);
        let keep = ui.words.with("keep-points", session.game.score());
        ui.canvas.text(keep, vec2(0.0, top + 308.0), Type::plain(20.0, INK).within(290.0));
        let first = area(0.0, top + 374.0, 282.0, 72.0);
        if with_ad
            && ui.button(
                "continue-ad",
                first,
                Tone::Go,
                (art::ICON_AD_BADGE, ui.words.get("continue")),
            )
        {
            ads.policy.show_rewarded(Reward::Continue { run: session.number });
        }
        let (rect, face) = (
            if both { area(0.0, top + 448.0, 282.0, 58.0) } else { first },
            (art::FRUIT_STRAWBERRY, ui.words.with("continue-for", cost)),
        );
        if can_pay(ui)
            && ui.button("continue-fruit", rect, Tone::Gold, face)
            && session.outcome.is_some()
            && ui.profile.edit().spend(cost)
        {
            ui.track(Tracked::FruitSpent { amount: cost, item: "continue" });
            ui.track(Tracked::ContinueTaken { level, paid_with: "fruit" });
            session.revive(ui);
        }
        if ui.worded(
            "retry",
            area(0.0, bottom + 48.0, 220.0, 58.0),
            Tone::Blue,
            Some(art::ICON_RETRY),
        ) {
            ui.retry(&session);
        }
        declined |=
            ui.worded("no-thanks", area(0.0, bottom + 118.0, 220.0, 58.0), Tone::Violet, None);
    });
    if declined && session.outcome.is_some() && ui.nav.start.is_none() && !ads.policy.is_showing() {
        results::show(&mut ui, &mut ads);
    }
}

/// A donut whose glaze is eaten away as time runs out.
fn ring(ui: &mut Ui, at: Vec2, left: f32, whole: f32) {
    ui.canvas.disc(at + Vec2::Y * 3.0, 172.0, rgb(0xE8923A));
    ui.canvas.disc(at, 170.0, rgb(0xFFBB5C));
    ui.canvas.disc(at, 92.0, rgb(0xE8923A));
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
    ui.canvas.text(left.ceil().max(1.0), at + Vec2::Y * 2.0, Type::plain(52.0, INK).within(64.0));
}

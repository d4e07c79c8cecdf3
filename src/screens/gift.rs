//! The daily gift and its streak.

use bevy::prelude::*;
use donut_services::ads::Reward;
use donut_services::analytics::Tracked;
use donut_services::progress::daily::{GIFT_DAYS, gift_fruit};

use super::Screen;
use crate::ads::Ads;
use crate::audio::Sound;
use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::ui::{Tone, Ui};

pub(super) fn screen(
    mut ui: Ui,
    mut ads: ResMut<Ads>,
    mut doubles: Local<Option<u32>>,
    mut collected: Local<u32>,
) {
    // The offer stands until it pays, so an ad that fails can be tried again.
    if ui.nav.is_new || ui.profile.save.fruit > *collected {
        *doubles = None;
    }
    let today = ui.wall.today();
    let due = ui.profile.save.gift_due(today).filter(|_| ui.live.config.gift_enabled);
    let streak = due.unwrap_or(ui.profile.save.gift.streak);
    ui.dialog(ui.words.get("daily-gift"), [160.0, 640.0], |ui| {
        for day in 1..=GIFT_DAYS {
            let (row, column) = ((day - 1) / 4, (day - 1) % 4);
            let at =
                vec2((column as f32 - 1.5) * 72.0 + row as f32 * 36.0, 322.0 + row as f32 * 94.0);
            let is_today = day == streak.min(GIFT_DAYS);
            ui.canvas.rounded(
                area(at.x, at.y, 67.0, 88.0),
                16.0,
                if is_today { GOLD } else { SAND },
            );
            ui.canvas.text(
                ui.words.with("day", day),
                at - Vec2::Y * 29.0,
                Type::plain(14.0, COCOA).within(60.0),
            );
            let is_paid = day <= streak && !(is_today && due.is_some());
            ui.canvas
                .put(if is_paid { art::ICON_TICK } else { art::FRUIT_STRAWBERRY }, at)
                .width(34.0);
            ui.canvas.text(
                gift_fruit(day, &ui.live.config),
                at + Vec2::Y * 29.0,
                Type::plain(18.0, INK).within(58.0),
            );
        }
        let (words, style) =
            (ui.words.with("streak", streak), Type::plain(20.0, INK).within(230.0));
        ui.canvas
            .put(art::ICON_FLAME, vec2(-style.width_of(&words) / 2.0 - 6.0, 492.0))
            .width(30.0);
        ui.canvas.text(words, vec2(14.0, 494.0), style);
        let button = area(0.0, 570.0, 280.0, 72.0);
        if due.is_some() {
            if ui.worded("collect", button, Tone::Go, Some(art::ICON_GIFT)) {
                *doubles = ui.profile.edit().claim_gift(today, &ui.live.config);
                ui.track(Tracked::FruitEarned { amount: doubles.unwrap_or(0), source: "gift" });
                *collected = ui.profile.save.fruit;
                ui.audio.play(Sound::Gift);
            }
        } else if let Some(fruit) = doubles.filter(|_| ads.policy.can_reward()) {
            // Away from where Collect was, so that a double tap cannot start an ad.
            if ui.button(
                "double-gift",
                area(0.0, 762.0, 260.0, 60.0),
                Tone::Gold,
                (art::ICON_AD_BADGE, ui.words.get("double-gift")),
            ) {
                ads.policy.show_rewarded(Reward::Fruit(fruit));
            }
        }
        if due.is_none() {
            ui.canvas.paragraph(&ui.words.get("gift-tomorrow"), button, Type::plain(20.0, PLUM));
        }
        if ui.worded("close", area(0.0, 690.0, 220.0, 58.0), Tone::Violet, None) {
            ui.nav.go(Screen::Menu);
        }
    });
}

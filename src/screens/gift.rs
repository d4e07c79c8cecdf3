//! The daily gift and its streak.

use bevy::prelude::*;
use donut_engine::time::WallClock;
use donut_liveops::ads::Reward;
use donut_progress::Receipt;
use donut_progress::economy::GIFT_DAYS;

use super::MENU;
use crate::look::*;
use crate::nav::*;
use crate::player::ads::AdRequest;
use crate::player::{Ads, Change, Live, Profile};

pub const GIFT: Screen = Screen {
    name: "gift",
    back: Back::To(&MENU),
    scenery: Scenery::Menu,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
const DAY: [f32; 2] = [67.0, 88.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(GIFT), |mut commands: Commands| {
        commands.insert_resource(Collected(None))
    });
    app.add_screen(GIFT, draw);
}

/// The day and the fruit of a gift taken on this visit, which an ad can double.
#[derive(Resource)]
struct Collected(Option<(i64, u32)>);

fn draw(
    mut ui: Ui,
    mut collected: ResMut<Collected>,
    profile: Res<Profile>,
    live: Res<Live>,
    ads: Res<Ads>,
    wall: Res<WallClock>,
) {
    let today = wall.today();
    let economy = live.config.economy();
    let due = profile.save.gift_due(today).filter(|_| live.config.gift_enabled);
    let streak = due.unwrap_or(profile.save.gift.streak);
    // The offer stands until it pays, so an ad that fails can be tried again.
    let offer = collected.0.filter(|&(day, _)| {
        ads.policy.can_reward() && !profile.save.wallet.has(Receipt::GiftDoubled { day })
    });
    ui.dialog(ui.words.get("daily-gift"), [160.0, 640.0], |ui, panel| {
        let mut rows = Column::new(278.0, 280.0, 6.0);
        let places = [4, 3].map(|count| rows.row(DAY[1]).spread(count, 72.0));
        for (day, at) in (1..=GIFT_DAYS).zip(places.into_iter().flatten()) {
            let is_today = day == streak.min(GIFT_DAYS);
            let is_paid = day <= streak && !(is_today && due.is_some());
            let cell = Rect::from_center_size(at, DAY.into());
            ui.canvas.rounded(cell, 16.0, if is_today { GOLD } else { SAND });
            ui.canvas.text(
                ui.words.with("day", day),
                cell.at(Anchor::TOP, 15.0),
                plain(14.0, COCOA).within(60.0),
            );
            ui.canvas
                .put(if is_paid { art::ICON_TICK } else { art::FRUIT_STRAWBERRY }, at)
                .width(34.0);
            ui.canvas.text(
                economy.gift(day),
                cell.at(Anchor::BOTTOM, 15.0),
                plain(18.0, INK).within(58.0),
            );
        }
        let words = ui.words.with("streak", streak);
        let style = plain(20.0, INK).left().within(230.0);
        let line = rows.sized([style.width_of(&words) + 36.0, 54.0]);
        ui.canvas.put(art::ICON_FLAME, line.at(Anchor::LEFT, 12.0)).width(30.0);
        ui.canvas.text(words, line.at(Anchor::LEFT, 32.0), style);

        if due.is_none() {
            ui.canvas.paragraph(
                &ui.words.get("gift-tomorrow"),
                main_button(panel),
                plain(20.0, PLUM),
            );
        } else if ui.worded("collect", main_button(panel), Tone::Go, Some(art::ICON_GIFT)) {
            collected.0 = Some((today, economy.gift(streak)));
            ui.ask(Change::ClaimGift { day: today });
        }
        let mut below = ui.under(panel);
        if ui.worded("close", below.row(58.0), Tone::Violet, None) {
            ui.ask(Go::To(MENU));
        }
        // Away from where Collect was, so that a double tap cannot start an ad.
        let face = (art::ICON_AD_BADGE, ui.words.get("double-gift"));
        if let Some((day, fruit)) = offer
            && ui.button(
                "double-gift",
                below.sized([ui.layout.either(260.0, 220.0), 60.0]),
                Tone::Gold,
                face,
            )
        {
            ui.ask(AdRequest::Rewarded(Reward::Gift { day, fruit }));
        }
    });
}

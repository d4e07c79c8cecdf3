//! The menu.

use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;
use bevy::prelude::*;
use donut_engine::time::WallClock;
use donut_rules::ModeKind;

use super::{GIFT, MORE_MODES, NOTICE, RECORDS, SETTINGS, SHOP, TROPHIES, notice};
use crate::look::*;
use crate::modes::{self, Begin, Door};
use crate::nav::*;
use crate::player::{Live, Profile};
use crate::stage::menu_scene::MenuScene;

pub const MENU: Screen = Screen {
    name: "menu",
    back: Back::Leave,
    scenery: Scenery::Menu,
    animates: true,
    allows_banner: true,
    allows_config_change: true,
};
const PAGES: [(&str, Art, Screen); 5] = [
    ("modes", art::ICON_STAR, MORE_MODES),
    ("shop", art::ICON_SHOP, SHOP),
    ("trophies", art::ICON_TROPHY, TROPHIES),
    ("records", art::ICON_PODIUM, RECORDS),
    ("settings", art::ICON_SETTINGS, SETTINGS),
];

pub(super) fn plugin(app: &mut App) {
    app.add_screen(MENU, raise_notice);
}

fn raise_notice(mut go: MessageWriter<Go>, profile: Res<Profile>, live: Res<Live>) {
    if notice::is_due(&profile, &live) {
        go.write(Go::To(NOTICE));
    }
}

/// Opens a mode's lobby, or starts it if it has none.
pub(super) fn enter(ui: &mut Ui, mode: ModeKind) {
    match modes::of(mode).lobby() {
        Some(lobby) => ui.ask(Go::To(lobby)),
        None => ui.ask(Begin::mode(mode)),
    }
}

#[derive(SystemParam)]
pub(super) struct Controls<'w> {
    profile: Res<'w, Profile>,
    live: Res<'w, Live>,
    wall: Res<'w, WallClock>,
}

impl Controls<'_> {
    pub fn draw(&self, ui: &mut Ui, scene: MenuScene) {
        if scene.arrived > 0.0 {
            ui.within(Affine2::from_translation(Vec2::Y * 24.0 * (1.0 - scene.arrived)), |ui| {
                self.top_bar(ui, scene.pulse);
                self.buttons(ui);
            });
        }
    }

    fn buttons(&self, ui: &mut Ui) {
        let config = &self.live.config;
        let mut rows = ui.layout.pane(-1.0, 488.0, Column::new(527.0, PAGE_WIDTH, 4.0));
        let message = rows.row(58.0);
        rows = ui.layout.pane(1.0, 268.0, rows);
        if !config.message_text.is_empty() {
            ui.canvas.rounded(message, 18.0, INK.with_alpha(0.94));
            ui.canvas.paragraph(
                &config.message_text,
                message.padded(10.0, 3.0),
                plain(16.0, WHITE),
            );
        }
        if ui.worded("play", rows.sized([300.0, 82.0]), Tone::Go, Some(art::ICON_PLAY)) {
            ui.ask(Begin::mode(modes::main_mode(config)));
        }

        let doors = || {
            modes::ALL.iter().filter_map(|&mode| match modes::of(mode).door() {
                Door::Menu(id, tone, icon) if config.offers(mode) => Some((mode, id, tone, icon)),
                _ => None,
            })
        };
        let row = rows.skip(8.0).row(56.0);
        let count = doors().count();
        let pitch = 352.0 / count.max(2) as f32;
        for ((mode, id, tone, icon), at) in doors().zip(row.spread(count, pitch)) {
            if ui.worded(
                id,
                Rect::from_center_size(at, vec2(pitch - 10.0, row.height())),
                tone,
                Some(icon),
            ) {
                enter(ui, mode);
            }
        }

        for ((id, icon, screen), cell) in PAGES
            .into_iter()
            .zip(rows.skip(ui.layout.either(7.0, 54.0)).sized([346.0, 56.0]).columns::<5>(19.0))
        {
            if ui.button(id, cell, Tone::Cream, icon) {
                ui.ask(Go::To(screen));
            }
            ui.canvas.text(
                ui.words.get(id),
                cell.at(Anchor::BOTTOM, -14.0),
                plain(14.0, COCOA).within(70.0),
            );
        }
    }

    fn top_bar(&self, ui: &mut Ui, pulse: Pulse) {
        let pill = area(ui.layout.to_side(-112.0), TOP_BAR, 134.0, 35.0);
        let best = self.profile.save.best(modes::main_mode(&self.live.config)).min(99_999);
        ui.canvas.pill(pill, INK.with_alpha(0.92));
        ui.canvas.put(art::ICON_CROWN, pill.at(Anchor::LEFT, 21.0) - Vec2::Y).width(36.0);
        ui.canvas.text(
            ui.words.get("best-short"),
            pill.at(Anchor::LEFT, 60.0),
            plain(13.0, GOLD).within(42.0),
        );
        ui.canvas.text(best, pill.at(Anchor::RIGHT, 28.0), plain(20.0, WHITE).within(44.0));
        ui.fruit_counter(1.0, self.profile.fruit(), 0.0);
        if !self.live.config.gift_enabled {
            return;
        }
        let is_due = self.profile.save.gift_due(self.wall.today()).is_some();
        let wiggle = if is_due && !ui.reduced_motion() { 0.14 * pulse.sway() } else { 0.0 };
        let is_opened =
            ui.control("gift", area(ui.layout.to_side(52.0), TOP_BAR, 48.0, 48.0), |ui, rect| {
                ui.canvas.put(art::ICON_GIFT, Vec2::ZERO).width(44.0).turn(wiggle);
                if is_due {
                    let badge = rect.at(Anchor::TOP_RIGHT, 8.0);
                    ui.canvas.disc(badge, 19.0, RED);
                    ui.canvas.text("!", badge, plain(15.0, WHITE));
                }
            });
        if is_opened {
            ui.ask(Go::To(GIFT));
        }
    }
}

//! The splash and the menu. The splash is the menu's sky and logo, before the rest arrives.

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_rules::track::Track;
use donut_rules::{MILLI, Micros, Mode};
use donut_services::content::menu_theme;
use donut_services::content::song::Song;

use super::Screen;
use crate::gfx::colour::*;
use crate::gfx::motion::{Pulse, pop, scatter, seconds};
use crate::gfx::{Type, area, art};
use crate::options::Options;
use crate::session::Session;
use crate::stage::sky::{self, Sky};
use crate::stage::{Stage, mascot};
use crate::ui::{TOP_BAR, Tone, Ui};

const GROUND: f32 = 508.0;
const MASCOT: Vec2 = vec2(0.0, 372.0);

#[derive(Resource)]
pub(super) struct Menu {
    song: Song,
    track: Track,
    /// When the song began, on the song clock.
    began: Micros,
    sky: Option<Sky>,
    candy: &'static str,
    /// When the splash ended, on the wall clock.
    opened: Micros,
}

impl Default for Menu {
    fn default() -> Self {
        let (song, track) = menu_theme();
        Self { song, track, began: 0, sky: None, candy: "swirl_pop", opened: 0 }
    }
}

/// The theme plays under every screen outside a game, and each return gets a new sky.
pub(super) fn keep_music(
    mut ui: Ui,
    mut menu: ResMut<Menu>,
    session: Option<Res<Session>>,
    mut was_in_game: Local<bool>,
) {
    let returned = std::mem::replace(&mut *was_in_game, session.is_some()) && session.is_none();
    if returned || menu.sky.is_none() {
        let avoid = ui.live.config.no_repeat;
        let name =
            ui.profile.pick(&sky::MENU.map(|sky| sky.name), |picks| &mut picks.menu_colour, avoid);
        menu.sky = sky::MENU.into_iter().find(|sky| sky.name == name);
    }
    if session.is_none() && ui.nav.screen != Screen::Calibrate && !ui.audio.is_playing(&menu.song) {
        menu.began = ui.audio.now() + ui.audio.delay().max(0) + 200 * MILLI;
        ui.audio.play_song(&menu.song, menu.began, menu.began);
    }
}

pub(super) fn leave_splash(
    mut ui: Ui,
    mut menu: ResMut<Menu>,
    mut options: ResMut<Options>,
    mut frames: Local<u32>,
) {
    ui.canvas.preload(art::donut("mascot").sheet);
    *frames += 1;
    // By the second frame the one pipeline that everything uses has been built.
    if *frames >= 2 && !ui.canvas.is_loading() {
        menu.opened = ui.wall.now;
        ui.nav.go(Screen::Menu);
        if let Some(mode) = options.play.take().or(options.autoplay.then_some(Mode::Endless)) {
            ui.play(mode);
        }
    }
}

pub(super) fn draw(
    mut ui: Ui,
    mut menu: ResMut<Menu>,
    stage: Res<Stage>,
    session: Option<Res<Session>>,
) {
    if session.is_none() {
        let avoid = ui.live.config.no_repeat;
        menu.candy = ui.profile.candy(avoid);
    }
    let (view, calm, is_splash) = (ui.layout.view, ui.calm(), ui.nav.screen == Screen::Splash);
    let pulse = Pulse::of(&menu.track, ui.audio.now() - menu.began);
    let time = if calm { 0.0 } else { ui.wall.seconds() };
    let arrived = match (is_splash, calm) {
        (true, _) => 0.0,
        (false, true) => 1.0,
        (false, false) => pop(seconds(ui.wall.now - menu.opened), 0.35),
    };
    ui.within(stage.menu_frame(&ui.layout), |ui| {
        // The horizon rises with the ground.
        let horizon = view.max.y.lerp(GROUND + 40.0, arrived.min(1.0));
        menu.sky.unwrap_or(sky::MENU[0]).draw_base(
            &mut ui.canvas,
            view,
            horizon,
            MASCOT,
            time * 0.06,
            0.3,
        );
        if !is_splash {
            scenery(ui, time, pulse, 340.0 * (1.0 - arrived.min(1.0)));
            let frame =
                Affine2::from_scale_angle_translation(Vec2::splat(0.97 * arrived), 0.0, MASCOT);
            ui.canvas
                .within(frame, |canvas| mascot::draw(canvas, art::candy(menu.candy), pulse, calm));
            ui.within(Affine2::from_translation(vec2(0.0, 24.0 * (1.0 - arrived))), |ui| {
                controls(ui, menu.candy, pulse)
            });
        }
        let (y, thump) = (380.0.lerp(180.0, arrived), if calm { 0.0 } else { pulse.thump() });
        ui.canvas
            .put(art::LOGO, vec2(0.0, y))
            .scale(0.97 + 0.012 * thump)
            .turn(0.012 * (time * 1.3).sin());
    });
}

fn scenery(ui: &mut Ui, time: f32, pulse: Pulse, sunk: f32) {
    let (view, sides, canvas) = (ui.layout.view, ui.layout.sides(), &mut *ui.canvas);
    canvas.put(art::GLOW, MASCOT).width(330.0).alpha(0.75);
    for bit in 0..12 {
        let side = if bit % 2 == 0 { -1.0 } else { 1.0 };
        let x = side * 125.0.lerp(view.max.x - 14.0, scatter(bit));
        let at = vec2(x, 105.0 + 34.0 * bit as f32 + 6.0 * (time * 1.1 + bit as f32).sin());
        let (shape, colour) = (
            [art::SPRINKLE, art::SPARKLE, art::SPRINKLE][bit as usize % 3],
            SPRINKLES[bit as usize * 5 % 6],
        );
        canvas
            .put(shape, at)
            .width(15.0)
            .turn(bit as f32 * 1.3 + time * 0.3)
            .tint(if bit % 3 == 1 { WHITE } else { colour });
    }
    let bob = if time == 0.0 { 0.0 } else { pulse.sway() };
    canvas
        .put(art::NOTE_DOUBLE, vec2(-142.0, 303.0 + 5.0 * bob))
        .width(36.0)
        .turn(-0.2 + 0.1 * bob);
    canvas.put(art::NOTE_SINGLE, vec2(104.0, 270.0 - 5.0 * bob)).width(27.0).turn(0.15).tint(GOLD);
    let top = GROUND + sunk;
    canvas.strip(
        art::CLOUDS_LARGE.part(Vec2::ZERO, vec2(1.0, 0.8)),
        top - 40.0,
        sides,
        WHITE.with_alpha(0.5),
    );
    canvas.strip(art::WAFFLE_GROUND, top, sides, WHITE);
    // Taller screens see more of the waffle: its last rows, mirrored.
    let (bottom, rows) = (
        top + art::WAFFLE_GROUND.view.height(),
        art::WAFFLE_GROUND.part(vec2(0.0, 0.3), Vec2::ONE),
    );
    if view.max.y > bottom {
        let mirror = Affine2::from_scale_angle_translation(vec2(1.0, -1.0), 0.0, vec2(0.0, bottom));
        canvas.fill(Rect::new(view.min.x, bottom, view.max.x, view.max.y), rgb(0xF5A84E));
        canvas.within(mirror, |canvas| canvas.strip(rows, -rows.view.height(), sides, WHITE));
    }
}

fn controls(ui: &mut Ui, candy: &str, pulse: Pulse) {
    let main_mode = if ui.live.config.endless_enabled { Mode::Endless } else { Mode::Challenge };
    top_bar(ui, main_mode, pulse);
    let (name, style) = (ui.words.name("candy", candy), Type::plain(14.0, INK).within(132.0));
    let width = style.width_of(&name) + 20.0;
    let x = (186.0 - width / 2.0).min(136.0);
    ui.canvas.pill(area(x, 462.0, width, 26.0), WHITE);
    ui.canvas.text(name, vec2(x, 462.0), style);
    if !ui.live.config.message_text.is_empty() {
        ui.canvas.rounded(area(0.0, 556.0, 358.0, 58.0), 18.0, INK.with_alpha(0.94));
        ui.canvas.paragraph(
            &ui.live.config.message_text,
            area(0.0, 556.0, 338.0, 52.0),
            Type::plain(16.0, WHITE),
        );
    }

    if ui.worded("play", area(0.0, 630.0, 300.0, 82.0), Tone::Go, Some(art::ICON_PLAY)) {
        ui.play(main_mode);
    }
    let doors = [
        (Mode::Challenge, "mode-challenge", Tone::Violet, art::ICON_BOLT, Screen::Challenge),
        (Mode::Race, "mode-race", Tone::Blue, art::ICON_FLAG, Screen::Courses),
    ];
    let open = doors.iter().filter(|door| ui.live.config.offers(door.0)).count() as f32;
    let mut x = -(open - 1.0) * 88.0;
    for (mode, id, tone, icon, screen) in doors {
        if ui.live.config.offers(mode) {
            if ui.worded(id, area(x, 711.0, 166.0, 56.0), tone, Some(icon)) {
                ui.nav.go(screen);
            }
            x += 176.0;
        }
    }
    let pages = [
        ("modes", art::ICON_STAR, Screen::Modes),
        ("shop", art::ICON_SHOP, Screen::Shop),
        ("trophies", art::ICON_TROPHY, Screen::Trophies),
        ("records", art::ICON_PODIUM, Screen::Records),
        ("settings", art::ICON_SETTINGS, Screen::Settings),
    ];
    for (place, (id, icon, screen)) in pages.into_iter().enumerate() {
        let x = (place as f32 - 2.0) * 73.0;
        if ui.button(id, area(x, 778.0, 54.0, 56.0), Tone::Cream, icon) {
            ui.nav.go(screen);
        }
        ui.canvas.text(ui.words.get(id), vec2(x, 820.0), Type::plain(14.0, COCOA).within(70.0));
    }
}

fn top_bar(ui: &mut Ui, mode: Mode, pulse: Pulse) {
    ui.canvas.pill(area(-112.0, TOP_BAR, 134.0, 35.0), INK.with_alpha(0.92));
    ui.canvas.put(art::ICON_CROWN, vec2(-158.0, TOP_BAR - 1.0)).width(36.0);
    ui.canvas.text(
        ui.words.get("best-short"),
        vec2(-119.0, TOP_BAR),
        Type::plain(13.0, GOLD).within(42.0),
    );
    ui.canvas.text(
        ui.profile.save.best(mode).min(99_999),
        vec2(-73.0, TOP_BAR),
        Type::plain(20.0, WHITE).within(44.0),
    );
    ui.fruit_counter(137.0, ui.profile.save.fruit, 0.0);
    if ui.live.config.gift_enabled {
        let due = ui.profile.save.gift_due(ui.wall.today()).is_some();
        let wiggle = if due && !ui.calm() { 0.14 * pulse.sway() } else { 0.0 };
        let opened = ui.control("gift", area(52.0, TOP_BAR, 48.0, 48.0), |ui, _| {
            ui.canvas.put(art::ICON_GIFT, Vec2::ZERO).width(44.0).turn(wiggle);
            if due {
                ui.canvas.disc(vec2(17.0, -15.0), 19.0, RED);
                ui.canvas.text("!", vec2(17.0, -15.0), Type::plain(15.0, WHITE));
            }
        });
        if opened {
            ui.nav.go(Screen::Gift);
        }
    }
    #[cfg(feature = "adhoc")]
    if ui.control("gm", area(-8.0, TOP_BAR, 48.0, 48.0), |ui, _| {
        _ = ui.canvas.put(art::ICON_WRENCH, Vec2::ZERO).width(34.0)
    }) {
        ui.nav.go(Screen::Gm);
    }
}

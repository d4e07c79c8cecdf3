//! What stands behind the menu: its sky, the ground, the mascot and the logo.

use bevy::math::Affine2;
use bevy::prelude::*;

use super::mascot;
use crate::look::sky::Sky;
use crate::look::*;

/// How far above the ground the mascot's middle is.
const MASCOT_HEIGHT: f32 = 136.0;

/// Where it stands.
fn mascot_place(layout: &Layout) -> Vec2 {
    layout.either(vec2(0.0, 372.0), vec2(-205.0, 312.0))
}

#[derive(Clone, Copy)]
pub struct MenuScene {
    pub sky: Sky,
    pub candy: &'static str,
    pub pulse: Pulse,
    /// From 0, which is the splash, to 1 and a little past it as the rest arrives.
    pub arrived: f32,
}

impl MenuScene {
    pub fn draw(self, ui: &mut Ui) {
        let Self { sky, candy, pulse, arrived } = self;
        let view = ui.layout.view;
        let mascot = mascot_place(&ui.layout);
        let is_still = ui.reduced_motion();
        let time = if is_still { 0.0 } else { ui.canvas.timing.seconds() };
        // The horizon rises with the ground.
        let horizon = view.max.y.lerp(mascot.y + MASCOT_HEIGHT + 40.0, arrived.min(1.0));
        sky.draw_base(&mut ui.canvas, view, horizon, mascot, time * 0.06, 0.3);
        if arrived > 0.0 {
            scenery(ui, time, pulse, 340.0 * (1.0 - arrived.min(1.0)));
            let frame =
                Affine2::from_scale_angle_translation(Vec2::splat(0.97 * arrived), 0.0, mascot);
            ui.canvas
                .within(frame, |canvas| mascot::draw(canvas, art::candy(candy), pulse, is_still));
            name_tag(ui, candy);
        }
        let thump = if is_still { 0.0 } else { pulse.thump() };
        let [from, to] = ui
            .layout
            .either([vec2(0.0, 380.0), vec2(0.0, 180.0)], [ui.layout.middle(), vec2(195.0, 178.0)]);
        ui.canvas
            .put(art::LOGO, from.lerp(to, arrived))
            .scale(ui.layout.either(0.97, 0.86) + 0.012 * thump)
            .turn(0.012 * (time * 1.3).sin());
    }
}

fn name_tag(ui: &mut Ui, candy: &str) {
    let name = ui.words.name("candy", candy);
    let style = plain(14.0, INK).within(132.0);
    let width = style.width_of(&name) + 20.0;
    let tag = area((186.0 - width / 2.0).min(136.0), 90.0, width, 26.0)
        .translate(mascot_place(&ui.layout));
    ui.canvas.pill(tag, WHITE);
    ui.canvas.text(name, tag.center(), style);
}

fn scenery(ui: &mut Ui, time: f32, pulse: Pulse, sunk: f32) {
    let mascot = mascot_place(&ui.layout);
    let (view, sides, canvas) = (ui.layout.view, ui.layout.sides(), &mut *ui.canvas);
    canvas.put(art::GLOW, mascot).width(330.0).alpha(0.75);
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
        .put(art::NOTE_DOUBLE, mascot + vec2(-142.0, 5.0 * bob - 69.0))
        .width(36.0)
        .turn(-0.2 + 0.1 * bob);
    canvas
        .put(art::NOTE_SINGLE, mascot + vec2(104.0, -102.0 - 5.0 * bob))
        .width(27.0)
        .turn(0.15)
        .tint(GOLD);
    let top = mascot.y + MASCOT_HEIGHT + sunk;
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

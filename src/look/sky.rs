//! The backdrops. They stay soft and dark behind the candies.

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_progress::catalogue::{BOSSES, MENU_SKIES, PLAY_SKIES};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Top, middle, bottom and glow.
    colours: [Colour; 4],
}

const fn sky([top, middle, bottom, glow]: [u32; 4]) -> Sky {
    Sky { colours: [rgb(top), rgb(middle), rgb(bottom), rgb(glow)] }
}

/// In the order of [`PLAY_SKIES`].
const PLAY: [Sky; PLAY_SKIES.len()] = [
    sky([0x2C1074, 0x6227C2, 0xB840C0, 0xFF9AE0]),
    sky([0x101C6E, 0x1D4FC4, 0x1596C8, 0x8FE8FF]),
    sky([0x42095E, 0x8A1A8E, 0xD8407E, 0xFFB0C8]),
    sky([0x082C55, 0x0B6486, 0x14A08E, 0xA0FFE0]),
    sky([0x181058, 0x3A30B8, 0x8A52E0, 0xC0B0FF]),
    sky([0x24125E, 0x62269E, 0xD0587A, 0xFFC09A]),
];

/// In the order of [`MENU_SKIES`].
const MENU: [Sky; MENU_SKIES.len()] = [
    sky([0x1499E8, 0x22C8E8, 0x6FEAD8, 0xFFFFFF]),
    sky([0x7A62F0, 0xA58CFF, 0xF0B8FF, 0xFFFFFF]),
    sky([0x0CAEA8, 0x3CD8B0, 0xB8F5A8, 0xFFFFFF]),
    sky([0x3A6CF0, 0x5CA8FF, 0xB0E4FF, 0xFFFFFF]),
    sky([0x4C84F0, 0x8CBCFF, 0xFFD0D8, 0xFFFFFF]),
];

/// In the order of [`BOSSES`].
const LAIRS: [Sky; 6] = [
    sky([0x3A0A5C, 0x7A1672, 0xB8207A, 0xFFA0D0]),
    sky([0x0E1250, 0x143C90, 0x1268BC, 0x90D0FF]),
    sky([0x3C0C48, 0x861C58, 0xC84848, 0xFFC080]),
    sky([0x06202E, 0x0C4C4A, 0x2C8440, 0xC0FF90]),
    sky([0x28107A, 0x7020C8, 0xE030B0, 0x80F0FF]),
    sky([0x1C0C50, 0x48188C, 0x9C3890, 0xFFE080]),
];

impl Sky {
    pub fn for_play(name: &str, boss: Option<&str>) -> Self {
        match BOSSES.iter().position(|&known| Some(known) == boss) {
            Some(boss) => LAIRS[boss],
            None => PLAY[PLAY_SKIES.iter().position(|&known| known == name).unwrap_or(0)],
        }
    }

    pub fn for_menu(name: &str) -> Self {
        MENU[MENU_SKIES.iter().position(|&known| known == name).unwrap_or(0)]
    }

    pub fn drifted(self, towards: Self, amount: f32) -> Self {
        Self { colours: std::array::from_fn(|n| self.colours[n].mix(&towards.colours[n], amount)) }
    }

    /// The gradient between `view`'s top and `horizon`, and rays about `centre`.
    pub fn draw_base(
        self,
        canvas: &mut Canvas,
        view: Rect,
        horizon: f32,
        centre: Vec2,
        turn: f32,
        rays: f32,
    ) {
        let ([top, middle, bottom, glow], sides) = (self.colours, [view.min.x, view.max.x]);
        // Clearing to the middle colour is free; it only needs drawing while the camera moves.
        if canvas.frame.translation == Vec2::ZERO {
            canvas.background = middle;
        } else {
            canvas.fill(view, middle);
        }
        canvas.fade(sides, view.min.y, centre.y - 100.0, top);
        canvas.fade(sides, horizon, centre.y + 0.42 * (horizon - centre.y), bottom);
        canvas.put(art::SUN_RAYS, centre).width(500.0).turn(turn).tint(glow.with_alpha(rays));
    }

    pub fn draw_play(self, canvas: &mut Canvas, view: Rect, centre: Vec2, pulse: Pulse, time: f32) {
        let [top, _, bottom, glow] = self.colours;
        // Each end wanders a little, so the colour is never quite still.
        let wander = 0.12 + 0.12 * (time * 0.4).sin();
        let drifted = Self {
            colours: [
                top,
                self.colours[1].mix(&bottom, wander * 0.4),
                bottom.mix(&glow, wander * 0.15),
                glow,
            ],
        };
        drifted.draw_base(canvas, view, view.max.y, centre, time * 0.05, 0.13);
        canvas.put(art::GLOW, centre).width(290.0).tint(glow.with_alpha(0.5));

        let thump = if time == 0.0 { 0.0 } else { pulse.thump() };
        for bar in (view.min.x / 30.0) as i64..=(view.max.x / 30.0) as i64 {
            let level = scatter(bar * 31 + pulse.number - 1)
                .lerp(scatter(bar * 31 + pulse.number), (pulse.phase * 5.0).min(1.0));
            let reach = 50.0 + 26.0 * bar.abs().min(5) as f32;
            let height = 58.0
                + reach
                    * (0.35 + 0.5 * if time == 0.0 { scatter(bar) } else { level } + 0.15 * thump);
            let (x, y, colour) = (bar as f32 * 30.0, view.max.y - height, glow.with_alpha(0.1));
            canvas
                .cover(
                    art::DISC.part(Vec2::ZERO, vec2(1.0, 0.5)),
                    Rect::new(x - 11.0, y - 11.0, x + 11.0, y),
                )
                .tint(colour);
            canvas.fill(Rect::new(x - 11.0, y, x + 11.0, view.max.y - 44.0), colour);
        }
        for star in 0..9 {
            let at = vec2(
                (scatter(star) - 0.5) * view.width() * 0.94,
                130.0 + 540.0 * scatter(star + 40),
            );
            let twinkle = 0.5 + 0.5 * (time * 1.7 + star as f32 * 2.3).sin();
            canvas.put(art::SPARKLE, at).width(8.0 + 8.0 * twinkle).alpha(0.12 + 0.25 * twinkle);
        }
        let (sides, night) = ([view.min.x, view.max.x], top.mix(&bottom, 0.1));
        canvas.strip(
            art::CLOUDS_LARGE.part(Vec2::ZERO, vec2(1.0, 0.72)),
            view.max.y - 72.0,
            sides,
            night,
        );
        canvas.strip(
            art::CLOUDS_SMALL.part(Vec2::ZERO, vec2(1.0, 0.34)),
            view.max.y - 34.0,
            sides,
            top,
        );
        if canvas.frame.translation != Vec2::ZERO {
            // The underside of the cloud that play stands on.
            let flipped =
                Affine2::from_scale_angle_translation(vec2(1.0, -1.0), 0.0, vec2(0.0, view.max.y));
            let hang = (-canvas.frame.translation.y)
                .min(view.height() + canvas.frame.translation.y)
                .min(60.0);
            canvas.within(flipped, |canvas| {
                canvas.strip(art::CLOUDS_LARGE.part(Vec2::ZERO, vec2(1.0, 0.61)), -hang, sides, top)
            });
            canvas.fill(area(view.center().x, view.max.y - 1.0, view.width(), 2.0), top);
        }
    }
}

//! Hit zones and frame times, drawn over play.

use bevy::prelude::*;
use donut_rules::DEGREE;

use super::Gm;
use super::script::Switch;
use crate::gfx::colour::*;
use crate::gfx::motion::{heading, radians};
use crate::gfx::{Type, area};
use crate::screens::Screen;
use crate::session::Session;
use crate::stage::RADIUS;
use crate::ui::Ui;

pub(super) fn draw(mut ui: Ui, gm: Res<Gm>, session: Option<Res<Session>>) {
    let Some(session) = session.filter(|_| ui.nav.screen == Screen::Play) else { return };
    if gm.is_on(Switch::HitZones) {
        let round = session.game.round();
        let candies =
            round.stuck.iter().map(|candy| (candy.angle, round.settings.hit_width, RADIUS, RED));
        let fruits = round
            .fruits
            .iter()
            .map(|fruit| (fruit.angle, round.settings.fruit_width, RADIUS - 8.0, GREEN));
        ui.canvas.within(session.scene(true).frame(), |canvas| {
            for (centre, reach, radius, colour) in candies.chain(fruits) {
                for offset in (-reach..=reach).step_by(DEGREE as usize) {
                    canvas.disc(
                        heading(radians(round.pose(session.time).angle + centre + offset)) * radius,
                        6.0,
                        colour,
                    );
                }
            }
        });
    }
    if gm.is_on(Switch::FrameTimes) {
        let [median, slow, worst] = ui.tracking.frames.percentiles([50, 99, 100]);
        ui.canvas.pill(area(0.0, 30.0, 300.0, 22.0), NIGHT);
        ui.canvas.text(
            format_args!("ms: p50 {median:.1}  p99 {slow:.1}  max {worst:.1}"),
            vec2(0.0, 30.0),
            Type::plain(14.0, GREEN),
        );
    }
}

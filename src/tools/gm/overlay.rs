//! Hit zones and frame times, drawn over play.

use bevy::prelude::*;
use donut_rules::DEGREE;

use super::orders::Gm;
use super::script::Switch;
use crate::look::*;
use crate::modes;
use crate::player::Tracking;
use crate::screens::PLAY;
use crate::session::Session;
use crate::stage::RADIUS;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.in_set(Frame::Overlay).run_if(in_state(PLAY).and_then(resource_exists::<Session>)),
    );
}

fn draw(mut ui: Ui, gm: Res<Gm>, session: Res<Session>, tracking: Res<Tracking>) {
    if gm.is_on(Switch::HitZones) {
        let round = session.game.round();
        let candies =
            round.stuck.iter().map(|candy| (candy.angle, round.settings.hit_width, RADIUS, RED));
        let fruits = round
            .fruits
            .iter()
            .map(|fruit| (fruit.angle, round.settings.fruit_width, RADIUS - 8.0, GREEN));
        let frame = modes::scene(&session, &ui).frame();
        ui.canvas.within(frame, |canvas| {
            for (centre, reach, radius, colour) in candies.chain(fruits) {
                for offset in (-reach..=reach).step_by(DEGREE as usize) {
                    canvas.disc(
                        heading(radians(round.pose(session.time()).angle + centre + offset))
                            * radius,
                        6.0,
                        colour,
                    );
                }
            }
        });
    }
    if gm.is_on(Switch::FrameTimes) {
        let [median, slow, worst] = tracking.frames.percentiles([50, 99, 100]);
        ui.canvas.pill(area(0.0, 48.0, 300.0, 22.0), NIGHT);
        ui.canvas.text(
            format_args!("ms: p50 {median:.1}  p99 {slow:.1}  max {worst:.1}"),
            vec2(0.0, 48.0),
            plain(14.0, GREEN),
        );
    }
}

//! Draws the donut with everything on it, and the candies in their lanes.

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_progress::catalogue::CANDIES;
use donut_rules::event::Item;
use donut_rules::round::Round;
use donut_rules::thrower::Thrower;
use donut_rules::{MILLI, Micros};

use super::{BURIED, FRUIT_ORBIT, Look, RADIUS, Scene, Stage};
use crate::look::art::DONUT_RADIUS;
use crate::look::*;

/// A donut arrives over this long before its song starts.
pub(super) const ARRIVAL: Micros = 300 * MILLI;
pub(super) const FRUIT_WIDTH: f32 = 47.0;
const HOP_TIME: f32 = 0.34;
const HOP_HEIGHT: f32 = 16.0;

pub(super) fn fruit_art(round: &Round, number: usize) -> Art {
    art::FRUITS
        [(number + round.level.candies as usize + round.level.stuck.len()) % art::FRUITS.len()]
}

pub(super) fn item_art(item: Item) -> Art {
    match item {
        Item::Shield => art::ICON_SHIELD,
        Item::SlowMotion => art::ICON_SLOW_MOTION,
        Item::Portal => art::ICON_PORTAL,
        Item::Syrup => art::ICON_SYRUP_SPLAT,
    }
}

impl Look {
    pub(super) fn body(self) -> Art {
        art::donut(self.boss.unwrap_or(self.flavour))
    }
}

impl Scene<'_> {
    /// A level's own candies are the plain starters, and never the one that the player throws.
    pub(super) fn candy_art(&self, candy: donut_rules::round::Candy) -> Art {
        art::candy(match candy.thrown {
            Some((_, seat)) => self.seats[usize::from(seat)].candy,
            None => {
                let mut others = CANDIES[..5]
                    .iter()
                    .map(|(id, _)| *id)
                    .filter(|&id| id != self.seats[0].candy)
                    .cycle();
                others
                    .nth((candy.angle / donut_rules::DEGREE / 7 % 4) as usize)
                    .unwrap_or(CANDIES[0].0)
            }
        })
    }
}

impl Stage {
    pub(super) fn draw_game(&self, scene: Scene, canvas: &mut Canvas) {
        let (round, look) = (scene.game.round(), Look { flavour: scene.flavour, boss: scene.boss });
        canvas.preload(look.body().sheet);
        canvas.preload(art::in_pieces(look.body().sheet));
        if let Some(boss) = look.boss {
            canvas.preload(art::face(boss).sheet);
        }
        let arrived = 1.0 - (round.start - scene.time) as f32 / ARRIVAL as f32;
        let is_gone = scene.staging.is_over;
        for seat in 0..4 {
            if let Some(thrower) = scene.game.thrower(seat).filter(|_| !is_gone) {
                self.draw_lane(
                    scene,
                    thrower,
                    art::candy(scene.seats[usize::from(seat)].candy),
                    canvas,
                );
            }
        }
        if let Some(old) = &self.outgoing {
            canvas.preload(art::in_pieces(old.look.body().sheet));
            canvas.within(self.recoil(scene), |canvas| {
                self.draw_donut(scene, &old.round, old.time, old.look, canvas)
            });
        } else if arrived > 0.0 && !is_gone {
            let entrance = match look.boss {
                // A boss slams down from above.
                Some(_) if !scene.reduced_motion => {
                    Affine2::from_translation(vec2(0.0, -620.0 * (1.0 - arrived.min(1.0).powi(2))))
                }
                _ => Affine2::from_scale(Vec2::splat(pop(arrived, 1.0))),
            };
            canvas.within(entrance * self.recoil(scene), |canvas| {
                self.draw_donut(scene, round, scene.time, look, canvas)
            });
        }
    }

    /// Moves the donut and its candies as one, so that what touches on screen still touches.
    fn recoil(&self, scene: Scene) -> Affine2 {
        if scene.reduced_motion {
            return Affine2::IDENTITY;
        }
        let hit = self.hit.1 * -9.0 * spring(self.since(self.hit.0), 5.5, 11.0);
        let jolt = vec2(15.0, -15.0) * spring(self.since(self.jolted), 8.0, 7.0);
        Affine2::from_scale_angle_translation(Vec2::splat(1.0 + 0.03 * self.zoom), 0.0, hit + jolt)
    }

    fn draw_donut(
        &self,
        scene: Scene,
        round: &Round,
        time: Micros,
        look: Look,
        canvas: &mut Canvas,
    ) {
        let (turn, pulse) = (radians(round.pose(time).angle), scene.pulse());
        let thump =
            if scene.reduced_motion || scene.game.ended().is_some() { 0.0 } else { pulse.thump() };
        for (radius, strength) in [(1.2, 0.13), (1.42, 0.05)] {
            canvas.ring(
                art::RING,
                RADIUS * (radius + 0.05 * thump),
                strength * (1.0 + 1.6 * pulse.thump()),
            );
        }
        let squash = RADIUS / DONUT_RADIUS * vec2(1.0 + 0.035 * thump, 1.0 - 0.03 * thump);
        canvas.place(art::DONUT_SHADOW, Vec2::ZERO).stretch(squash);

        for &candy in &round.stuck {
            let angle = turn + radians(candy.angle);
            let since_landing = candy.thrown.map_or(9.0, |(landed, _)| seconds(time - landed));
            let quiver = if scene.game.ended().is_some() {
                0.0
            } else {
                0.075 * spring(since_landing, 13.0, 11.0)
            };
            if let Some((_, seat)) = candy.thrown.filter(|_| scene.staging.shows_owners) {
                canvas
                    .put(art::GLOW, heading(angle) * (BURIED + 82.0))
                    .width(96.0)
                    .tint(PLAYERS[scene.seats[usize::from(seat)].colour]);
            }
            canvas.place(scene.candy_art(candy), heading(angle) * BURIED).turn(angle + quiver);
        }
        for bounce in &self.bounces {
            let angle = turn + radians(bounce.angle);
            canvas
                .place(
                    art::candy(scene.seats[usize::from(bounce.seat)].candy),
                    heading(angle) * BURIED,
                )
                .turn(angle);
        }

        canvas.within(Affine2::from_scale(squash), |canvas| {
            canvas.place(look.body(), Vec2::ZERO).turn(turn);
            canvas.place(art::DONUT_LIGHT, Vec2::ZERO);
            if let Some(boss) = look.boss {
                canvas.place(art::face(boss), Vec2::ZERO).turn(turn);
            }
        });
        if look.boss.is_some() {
            self.draw_candies_over_hat(scene, round, turn, canvas);
        }

        let since_hop =
            round.level.track.since_hop(time - round.start).map_or(9.0, seconds) / HOP_TIME;
        let hop = (4.0 * since_hop * (1.0 - since_hop)).max(0.0);
        let twirl = if round.level.fruit_spin {
            EaseFunction::SmoothStep.sample_clamped(since_hop) * std::f32::consts::TAU
        } else {
            0.0
        };
        for fruit in &round.fruits {
            let angle = turn + radians(fruit.angle);
            let at = heading(angle) * (FRUIT_ORBIT + HOP_HEIGHT * hop);
            canvas
                .put(fruit_art(round, fruit.number), at)
                .width(FRUIT_WIDTH * (1.0 + 0.06 * thump))
                .turn(angle + twirl);
        }
        for pickup in scene.staging.pickups.iter().filter(|_| self.outgoing.is_none()) {
            let reach = if pickup.item == Item::Syrup {
                RADIUS - 4.0
            } else {
                FRUIT_ORBIT + HOP_HEIGHT * hop * 0.5
            };
            canvas
                .put(item_art(pickup.item), heading(turn + radians(pickup.angle)) * reach)
                .width(FRUIT_WIDTH);
        }
    }

    /// The part of each candy that stands out from the rim, where a hat or horns may be.
    fn draw_candies_over_hat(&self, scene: Scene, round: &Round, turn: f32, canvas: &mut Canvas) {
        let stuck = round.stuck.iter().map(|&candy| (candy.angle, scene.candy_art(candy)));
        let bouncing = self
            .bounces
            .iter()
            .map(|bounce| (bounce.angle, art::candy(scene.seats[usize::from(bounce.seat)].candy)));
        for (place, art) in stuck.chain(bouncing).filter(|(place, _)| radians(*place).cos() > 0.35)
        {
            let (angle, outside) =
                (turn + radians(place), 1.0 - (RADIUS - BURIED + 1.0) / art.view.height());
            canvas
                .place(art.part(Vec2::ZERO, vec2(1.0, outside)), heading(angle) * BURIED)
                .turn(angle);
        }
    }

    fn draw_lane(&self, scene: Scene, thrower: &Thrower, candy: Art, canvas: &mut Canvas) {
        let (round, lane, waiting) =
            (scene.game.round(), radians(thrower.lane), scene.staging.waiting_distance);
        canvas.within(Affine2::from_angle(lane), |canvas| {
            if let Some(launch) = thrower.flying_since() {
                // It starts a little way along, so that it has moved in the frame of the tap.
                let flown =
                    0.14 + 0.86 * (scene.time - launch) as f32 / round.settings.flight as f32;
                let tip = waiting.lerp(BURIED, flown.min(1.0));
                canvas.place(art::TRAIL, vec2(0.0, -tip - 84.0)).stretch(vec2(1.0, -0.5 - flown));
                canvas.place(candy, vec2(0.0, -tip));
            } else if scene.game.ended().is_none() {
                let ready = seconds(scene.time - thrower.resting_since());
                let recovering = ready < 0.0 && scene.time >= round.start;
                let rise = if ready < 0.0 { 1.0 } else { (0.35 + ready / 0.09).min(1.0) };
                let tip = vec2(0.0, -waiting - 46.0 * (1.0 - rise));
                if !recovering {
                    canvas
                        .put(art::GLOW, tip - Vec2::Y * 82.0)
                        .width(92.0)
                        .tint(WHITE.with_alpha(0.14 + 0.25 * scene.pulse().thump()));
                }
                canvas.place(candy, tip).alpha(if recovering { 0.25 } else { rise });
            }
        });
    }
}

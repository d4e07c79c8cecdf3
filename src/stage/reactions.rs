//! The sound, the buzz and the effect for each thing that the rules report.

use std::f32::consts::PI;

use bevy::prelude::*;
use donut_engine::shim::Command;
use donut_rules::event::Item;
use donut_rules::round::Round;
use donut_rules::{Event, Happening, MILLI};

use super::donut::{ARRIVAL, FRUIT_WIDTH, fruit_art, item_art};
use super::effects::{Particle, Popup};
use super::{BURIED, Bounce, CONTACT, FRUIT_ORBIT, Outgoing, RADIUS, Scene, Stage};
use crate::look::art::DONUT_RADIUS;
use crate::look::*;
use donut_engine::shim::Haptic;

/// A major pentatonic scale, so that a streak of Perfects climbs tunefully.
const CHIME_STEPS: [f32; 5] = [-5.0, -3.0, 0.0, 2.0, 4.0];
/// Pop-ups stand either side of the lane, below the reach of the candies.
const LEFT_OF_LANE: Vec2 = vec2(-72.0, 226.0);
const RIGHT_OF_LANE: Vec2 = vec2(104.0, 206.0);

fn buzz(kind: Haptic) -> ToShim {
    ToShim(Command::Haptic { kind })
}

impl Stage {
    pub fn react(&mut self, scene: Scene, happening: &Happening, ui: &mut Ui) {
        let (now, time, seat) = (self.now, happening.time, happening.seat);
        let lane = radians(scene.staging.lanes[usize::from(seat)]);
        match &happening.event {
            Event::Thrown => ui.ask(Sound::Throw),
            &Event::Stuck { points, perfect, multiplier, .. } => {
                ui.ask(Sound::Stick.pitched(self.effects.between(-1.0, 1.0)));
                ui.ask(buzz(Haptic::Light));
                self.hit = (now, heading(lane));
                let rim = heading(lane) * RADIUS;
                self.effects.spray(now, art::CRUMB, rim, [lane, 1.5], 9, &[WHITE]);
                self.effects.spray(now, art::SPRINKLE, rim, [lane, 1.7], 5, &SPRINKLES);
                self.effects.add(
                    now,
                    Particle::flash(
                        art::RING_THICK,
                        rim,
                        [20.0, 120.0],
                        WHITE.with_alpha(0.6),
                        0.3,
                    ),
                );
                self.score(points, LEFT_OF_LANE, WHITE);
                if perfect && scene.staging.shows_perfects {
                    self.perfect(multiplier, ui);
                }
            }
            &Event::FruitHit { fruit, points } => {
                ui.ask(Sound::Fruit.pitched(self.effects.between(-1.0, 2.0)));
                // The last candy's fruit belongs to the donut that has just gone.
                let round = self.round_at(scene, time);
                let at = round
                    .as_ref()
                    .map_or(lane, |round| radians(round.pose(time).angle + fruit.angle));
                self.split(
                    fruit_art(round.unwrap_or(scene.game.round()), fruit.number),
                    heading(at) * FRUIT_ORBIT,
                );
                self.score(
                    points,
                    LEFT_OF_LANE + vec2(-6.0, 32.0 + 26.0 * (fruit.number % 2) as f32),
                    GREEN,
                );
                self.fruit_taken = now;
            }
            &Event::Clashed { angle, against } => {
                ui.ask(Sound::Clash);
                ui.ask(buzz(Haptic::Heavy));
                self.jolted = now;
                self.bounces.push(Bounce { angle, seat, at: now });
                let contact =
                    heading(lane + radians(against - angle).sin() / 2.0) * (BURIED + 60.0);
                self.effects
                    .add(now, Particle::flash(art::RING_THICK, contact, [50.0, 150.0], RED, 0.4));
                self.effects.spray(now, art::SPARKLE, contact, [lane, PI], 12, &[GOLD, WHITE]);
            }
            Event::Cleared { round, .. } => {
                self.outgoing = self.look.map(|look| Outgoing {
                    round: (**round).clone(),
                    time,
                    look,
                    bursts: now + scene.staging.burst_delay,
                });
            }
            Event::PickedUp(pickup) => {
                let (sound, name) = match pickup.item {
                    Item::Shield => (Sound::Buy, "item-shield"),
                    Item::SlowMotion => (Sound::Buy, "item-slow_motion"),
                    Item::Portal => (Sound::Whoosh, "item-portal"),
                    Item::Syrup => (Sound::Denied, "item-syrup"),
                };
                ui.ask(sound);
                self.effects.add(
                    now,
                    Particle::flash(
                        item_art(pickup.item),
                        heading(lane) * FRUIT_ORBIT,
                        [FRUIT_WIDTH, 130.0],
                        WHITE,
                        0.45,
                    ),
                );
                self.shout(ui, name, AQUA);
            }
            Event::Shielded => {
                ui.ask(Sound::Gift);
                self.effects.add(
                    now,
                    Particle::flash(
                        art::ICON_SHIELD,
                        heading(lane) * 200.0,
                        [60.0, 160.0],
                        WHITE,
                        0.5,
                    ),
                );
                self.shout(ui, "shielded", AQUA);
            }
            &Event::KnockedOff(candy) => {
                ui.ask(Sound::Clash.pitched(7.0));
                let angle = self
                    .round_at(scene, time)
                    .map_or(lane, |round| radians(round.pose(time).angle + candy.angle));
                self.fling(scene.candy_art(candy), angle, 520.0);
                self.effects.add(
                    now,
                    Particle::flash(art::BURST, heading(angle) * 160.0, [50.0, 130.0], GOLD, 0.3),
                );
                self.shout(ui, "boosted", ORANGE);
            }
            Event::TooSlow => {
                ui.ask(Sound::Denied);
                let (at, style) = (heading(lane) * 230.0, display(36.0).within(220.0));
                self.effects
                    .say(now, Popup { text: ui.words.get("too-slow"), at, style, tilt: 0.0 });
            }
        }
    }

    fn round_at<'a>(&self, scene: Scene<'a>, time: i64) -> Option<&'a Round> {
        Some(scene.game.round()).filter(|round| round.start <= time)
    }

    fn score(&mut self, points: u32, at: Vec2, colour: Colour) {
        if points > 0 {
            self.scored = self.now;
            let style = display(26.0).coloured(colour);
            self.effects
                .say(self.now, Popup { text: format!("+{points}").into(), at, style, tilt: 0.08 });
        }
    }

    fn shout(&mut self, ui: &Ui, words: &str, colour: Colour) {
        let style = display(29.0).coloured(colour).within(146.0);
        self.effects.say(
            self.now,
            Popup { text: ui.words.get(words), at: RIGHT_OF_LANE, style, tilt: -0.14 },
        );
    }

    fn perfect(&mut self, multiplier: u32, ui: &mut Ui) {
        ui.ask(Sound::Perfect.pitched(CHIME_STEPS[(multiplier as usize).saturating_sub(2).min(4)]));
        self.shout(ui, "perfect", GOLD);
        let (at, style) = (RIGHT_OF_LANE + vec2(10.0, 36.0), display(38.0).outlined(PINK));
        self.effects
            .say(self.now, Popup { text: format!("x{multiplier}").into(), at, style, tilt: -0.14 });
        self.effects.spray(self.now, art::SPARKLE, at, [0.0, PI], 6, &[GOLD, WHITE]);
    }

    fn split(&mut self, fruit: Art, at: Vec2) {
        let scale = [FRUIT_WIDTH / fruit.view.width(); 2];
        for (side, left) in [(-1.0, 0.0), (1.0, 0.5)] {
            let half = fruit.centred().part(vec2(left, 0.0), vec2(left + 0.5, 1.0));
            let velocity =
                vec2(side * self.effects.between(110.0, 200.0), -self.effects.between(60.0, 200.0));
            self.effects.add(
                self.now,
                Particle {
                    scale,
                    spin: side * 5.0,
                    life: 0.8,
                    ..Particle::thrown(half, at, velocity)
                },
            );
        }
        self.effects.spray(self.now, art::SPLASH_DROP, at, [PI, PI], 10, &[RED, ORANGE, PINK]);
    }

    /// Sends a candy that was stuck at `angle` tumbling outwards.
    fn fling(&mut self, candy: Art, angle: f32, speed: f32) {
        let at = heading(angle) * (BURIED + candy.view.height() / 2.0);
        let velocity = heading(angle + self.effects.between(-0.5, 0.5)) * speed - Vec2::Y * 180.0;
        let spin = self.effects.between(6.0, 12.0).copysign(velocity.x);
        self.effects.add(
            self.now,
            Particle { turn: angle, spin, ..Particle::thrown(candy.centred(), at, velocity) },
        );
    }

    fn burst(&mut self, scene: Scene, old: Outgoing) {
        let (now, turn, size) =
            (self.now, radians(old.round.pose(old.time).angle), RADIUS / DONUT_RADIUS);
        for &candy in &old.round.stuck {
            let speed = self.effects.between(300.0, 520.0);
            self.fling(scene.candy_art(candy), turn + radians(candy.angle), speed);
        }
        for (art, place) in (0..PIECES).map(|number| piece(old.look.body(), number)) {
            let at = Vec2::from_angle(turn).rotate(place) * size;
            let (velocity, spin) = (
                at * self.effects.between(3.6, 5.6) - Vec2::Y * 200.0,
                self.effects.between(-4.0, 4.0),
            );
            self.effects.add(
                now,
                Particle {
                    turn,
                    spin,
                    scale: [size, size * 0.6],
                    life: 0.75,
                    ..Particle::thrown(art, at, velocity)
                },
            );
        }
        for fruit in &old.round.fruits {
            let (art, way) = (
                fruit_art(&old.round, fruit.number).centred(),
                heading(turn + radians(fruit.angle)),
            );
            let scale = [FRUIT_WIDTH / art.view.width(); 2];
            self.effects.add(
                now,
                Particle {
                    scale,
                    spin: 4.0,
                    ..Particle::thrown(art, way * FRUIT_ORBIT, way * 300.0)
                },
            );
        }
        if let Some(boss) = old.look.boss {
            let face = Particle::thrown(art::face(boss), Vec2::ZERO, vec2(60.0, -420.0));
            self.effects.add(
                now,
                Particle { turn, spin: 3.0, scale: [size, size * 0.5], life: 0.8, ..face },
            );
        }
        self.effects.add(
            now,
            Particle::flash(art::RING, Vec2::ZERO, [220.0, 440.0], WHITE.with_alpha(0.6), 0.28),
        );
        self.effects.spray(now, art::SPRINKLE, Vec2::ZERO, [0.0, PI], 26, &SPRINKLES);
        self.effects.spray(now, art::CRUMB, Vec2::ZERO, [0.0, PI], 14, &[WHITE]);
    }

    /// What follows an event after a wait: the tumble, the burst and the next arrival.
    pub(super) fn run_timers(&mut self, scene: Scene, ui: &mut Ui) {
        let (now, round) = (self.now, scene.game.round());
        while let Some(bounce) = self.bounces.pop_if(|bounce| now - bounce.at > CONTACT) {
            let turn = self
                .outgoing
                .as_ref()
                .map_or_else(|| round.pose(scene.time), |old| old.round.pose(old.time))
                .angle;
            self.fling(
                art::candy(scene.seats[usize::from(bounce.seat)].candy),
                radians(turn + bounce.angle),
                380.0,
            );
        }
        if let Some(old) = self.outgoing.take_if(|old| now >= old.bursts) {
            ui.ask(Sound::Burst);
            ui.ask(buzz(Haptic::Success));
            self.burst(scene, old);
        }
        let due = round.start - if scene.boss.is_some() { 20 * MILLI } else { ARRIVAL };
        if scene.time >= due && self.announced.replace(round.start) != Some(round.start) {
            ui.ask(if scene.boss.is_some() { Sound::Boss } else { Sound::Arrive });
            if scene.boss.is_some() {
                self.hit = (now, -Vec2::Y * 2.5);
                self.effects.spray(now, art::CRUMB, Vec2::Y * RADIUS, [0.0, 1.8], 18, &[WHITE]);
            }
        }
    }
}

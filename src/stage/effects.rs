//! Crumbs, ripples, flying pieces and pop-ups: a fixed pool, each moving as a function of its age.

use std::sync::Arc;

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_rules::random::{Random, Stream};

use crate::look::*;

const POOL: usize = 192;
const POPUP_LIFE: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Particle {
    pub art: Art,
    pub at: Vec2,
    pub velocity: Vec2,
    pub gravity: f32,
    pub turn: f32,
    pub spin: f32,
    /// At birth and at death.
    pub scale: [f32; 2],
    pub colour: Colour,
    pub life: f32,
    /// The part of its life, at the end, over which it fades.
    pub fade: f32,
}

impl Particle {
    /// One that falls.
    pub fn thrown(art: Art, at: Vec2, velocity: Vec2) -> Self {
        Self {
            art,
            at,
            velocity,
            gravity: 1_700.0,
            turn: 0.0,
            spin: 0.0,
            scale: [1.0; 2],
            colour: WHITE,
            life: 1.1,
            fade: 0.2,
        }
    }

    /// One that stays put, swells and fades.
    pub fn flash(art: Art, at: Vec2, widths: [f32; 2], colour: Colour, life: f32) -> Self {
        let scale = widths.map(|width| width / art.view.width());
        Self {
            gravity: 0.0,
            scale,
            colour,
            life,
            fade: 1.0,
            ..Self::thrown(art.centred(), at, Vec2::ZERO)
        }
    }
}

pub struct Popup {
    pub text: Arc<str>,
    pub at: Vec2,
    pub style: Type,
    pub tilt: f32,
}

pub struct Effects {
    /// With the time that each was born.
    particles: Vec<(f32, Particle)>,
    popups: Vec<(f32, Popup)>,
    random: Random,
    pub reduced_motion: bool,
}

impl Effects {
    pub fn new(seed: u64) -> Self {
        Self {
            particles: Vec::with_capacity(POOL),
            popups: Vec::with_capacity(8),
            random: Random::new(seed, Stream::Decoration),
            reduced_motion: false,
        }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low.lerp(high, self.random.below(1_000) as f32 / 1_000.0)
    }

    pub fn add(&mut self, now: f32, particle: Particle) {
        if self.particles.len() < POOL {
            self.particles.push((now, particle));
        }
    }

    /// Small bits, fanned `spread` radians either side of `way`, and coloured in turn.
    pub fn spray(
        &mut self,
        now: f32,
        art: Art,
        at: Vec2,
        [way, spread]: [f32; 2],
        count: usize,
        colours: &[Colour],
    ) {
        for &colour in
            colours.iter().cycle().take(if self.reduced_motion { count / 3 } else { count })
        {
            let velocity =
                heading(way + self.between(-spread, spread)) * self.between(110.0, 400.0);
            let size = self.between(7.0, 15.0) / art.view.size().max_element();
            let (turn, spin, life) =
                (self.between(0.0, 6.3), self.between(-9.0, 9.0), self.between(0.35, 0.65));
            let bit = Particle::thrown(art.centred(), at, velocity);
            self.add(
                now,
                Particle {
                    gravity: 700.0,
                    turn,
                    spin,
                    scale: [size, size * 0.5],
                    colour,
                    life,
                    fade: 0.3,
                    ..bit
                },
            );
        }
    }

    /// Replaces any pop-up in the same place.
    pub fn say(&mut self, now: f32, popup: Popup) {
        self.popups.retain(|(_, other)| other.at != popup.at);
        self.popups.push((now, popup));
    }

    pub fn expire(&mut self, now: f32) {
        self.particles.retain(|(born, particle)| now - born < particle.life);
        self.popups.retain(|(born, _)| now - born < POPUP_LIFE);
    }

    pub fn draw(&self, canvas: &mut Canvas, now: f32) {
        for (born, particle) in &self.particles {
            let (age, [from, to]) = (now - born, particle.scale);
            let (at, done) = (
                particle.at + (particle.velocity + Vec2::Y * particle.gravity * age / 2.0) * age,
                age / particle.life,
            );
            let quad = canvas.place(particle.art, at).scale(from.lerp(to, done * (2.0 - done)));
            quad.turn(particle.turn + particle.spin * age)
                .tint(particle.colour)
                .alpha((1.0 - done) / particle.fade);
        }
        for (born, popup) in &self.popups {
            let age = now - born;
            // Shrinks away, because outlined letters show their overlaps when they fade.
            let size = pop(age + 0.03, 0.16) * ((POPUP_LIFE - age) / 0.1).min(1.0);
            let frame = Affine2::from_scale_angle_translation(
                Vec2::splat(size),
                popup.tilt,
                popup.at - Vec2::Y * 18.0 * age,
            );
            canvas.within(frame, |canvas| canvas.text(&popup.text, Vec2::ZERO, popup.style));
        }
    }
}

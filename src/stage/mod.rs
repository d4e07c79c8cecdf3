//! The play scene: the donut, its candies and fruit, the effects and the backdrop.
//! It shows what the rules report and decides nothing.

mod donut;
mod effects;
pub mod hud;
mod mascot;
pub mod menu_scene;
mod reactions;

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_rules::round::Round;
use donut_rules::{Angle, Ending, Game, Micros, Seat};

use crate::look::sky::Sky;
use crate::look::*;
use crate::session::SeatLook;

use donut_rules::event::Pickup;
use donut_rules::thrower::LANE;
use effects::Effects;

/// The donut's radius on screen, in units.
pub const RADIUS: f32 = 113.0;
/// How far from the donut's centre a stuck candy's tip is.
pub const BURIED: f32 = RADIUS - 27.0;
const CENTRE: Vec2 = vec2(0.0, 0.42 * HEIGHT);
const WIDE_CENTRE: Vec2 = vec2(0.0, 238.0);
const FRUIT_ORBIT: f32 = RADIUS + 21.0;
const CAMERA_MOVE: f32 = 0.5;
/// A clashing candy stays against the one it hit this long, so that the contact is seen.
const CONTACT: f32 = 0.16;

/// What the stage needs to know of a game, whether a player's or the Content Tool's.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub game: &'a Game,
    pub time: Micros,
    pub seats: &'a [SeatLook; 4],
    pub flavour: &'static str,
    pub boss: Option<&'static str>,
    pub sky: Sky,
    pub reduced_motion: bool,
    pub staging: Staging<'a>,
}

/// How a mode has its donut shown.
#[derive(Clone, Copy)]
pub struct Staging<'a> {
    pub centre: Vec2,
    pub scale: f32,
    /// How far from the donut's centre a waiting candy's tip is.
    pub waiting_distance: f32,
    /// By seat.
    pub lanes: [Angle; 4],
    /// Seconds for which a finished donut is held before it bursts.
    pub burst_delay: f32,
    pub shows_perfects: bool,
    /// Whether each candy glows in the colour of whoever threw it.
    pub shows_owners: bool,
    /// The last donut has burst, and none follows.
    pub is_over: bool,
    pub pickups: &'a [Pickup],
}

impl Staging<'_> {
    /// For one player, who throws from below.
    pub fn solo(game: &Game, layout: &Layout) -> Self {
        Self {
            centre: layout.either(CENTRE, WIDE_CENTRE),
            scale: 1.0,
            waiting_distance: layout.either(346.0, 212.0),
            lanes: [LANE; 4],
            burst_delay: 0.06,
            shows_perfects: true,
            shows_owners: false,
            is_over: matches!(game.ended(), Some((_, Ending::Finished))) && game.round().left == 0,
            pickups: &[],
        }
    }
}

impl Scene<'_> {
    pub fn pulse(&self) -> Pulse {
        let round = self.game.round();
        Pulse::of(&round.level.track, self.time - round.start)
    }

    /// From the donut's own space, centred on it, to the screen.
    pub fn frame(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(
            Vec2::splat(self.staging.scale),
            0.0,
            self.staging.centre,
        )
    }
}

/// A donut as it is to be drawn.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    flavour: &'static str,
    boss: Option<&'static str>,
}

/// A finished donut, held for a moment before it bursts.
struct Outgoing {
    round: Round,
    time: Micros,
    look: Look,
    bursts: f32,
}

struct Bounce {
    angle: Angle,
    seat: Seat,
    at: f32,
}

#[derive(Resource)]
pub struct Stage {
    /// From 0 at the menu to 1 in play, before easing.
    travel: f32,
    /// Seconds of animation; it stops while paused. The times below are on it.
    now: f32,
    effects: Effects,
    sky: Sky,
    zoom: f32,
    look: Option<Look>,
    /// The start of the round whose arrival has been sounded.
    announced: Option<Micros>,
    outgoing: Option<Outgoing>,
    bounces: Vec<Bounce>,
    /// When the donut was last hit, and from which way.
    hit: (f32, Vec2),
    jolted: f32,
    pub scored: f32,
    pub fruit_taken: f32,
}

impl Stage {
    pub fn new(seed: u64) -> Self {
        const NEVER: f32 = -99.0;
        Self {
            travel: 0.0,
            now: 0.0,
            effects: Effects::new(seed),
            sky: Sky::for_play("", None),
            zoom: 0.0,
            look: None,
            announced: None,
            outgoing: None,
            bounces: Vec::new(),
            hit: (NEVER, Vec2::ZERO),
            jolted: NEVER,
            scored: NEVER,
            fruit_taken: NEVER,
        }
    }

    pub fn reset(&mut self, sky: Sky, seed: u64) {
        let sky = if self.travel > 0.0 { self.sky } else { sky };
        *self = Self { travel: self.travel, sky, ..Self::new(seed) };
    }

    /// Climbs to the run, or comes down to the menu.
    pub fn move_camera(&mut self, is_in_run: bool, canvas: &Canvas) {
        let step = if canvas.timing.reduced_motion {
            1.0
        } else {
            seconds(canvas.timing.delta).min(0.05) / CAMERA_MOVE
        };
        self.travel = (self.travel + if is_in_run { step } else { -step }).clamp(0.0, 1.0);
    }

    /// From 0 at the menu to 1 in play.
    pub fn camera(&self) -> f32 {
        EaseFunction::SmootherStep.sample_clamped(self.travel)
    }

    /// Play is in the sky above the menu; these place each as the camera climbs.
    pub fn menu_frame(&self, layout: &Layout) -> Affine2 {
        Affine2::from_translation(vec2(0.0, self.camera() * layout.view.height()))
    }

    pub fn play_frame(&self, layout: &Layout) -> Affine2 {
        Affine2::from_translation(vec2(0.0, (self.camera() - 1.0) * layout.view.height()))
    }

    pub fn since(&self, moment: f32) -> f32 {
        self.now - moment
    }

    pub fn animate(&mut self, scene: Scene, delta: f32, ui: &mut Ui) {
        self.now += delta;
        self.sky = self.sky.drifted(scene.sky, 1.0 - (-delta * 2.5).exp());
        let (round, speeds) = (scene.game.round(), scene.game.round().level.track.speeds);
        let speed = round.level.track.spin.at(scene.time - round.start).speed.abs();
        let fast =
            ((speed - speeds[1]) as f32 / (speeds[2] - speeds[1]).max(1) as f32).clamp(0.0, 1.0);
        self.zoom = self
            .zoom
            .lerp(if scene.reduced_motion { 0.0 } else { fast }, 1.0 - (-delta * 5.0).exp());
        self.effects.reduced_motion = scene.reduced_motion;
        self.run_timers(scene, ui);
        self.effects.expire(self.now);
        self.look = Some(Look { flavour: scene.flavour, boss: scene.boss });
    }

    /// Everything but the backdrop.
    pub fn draw(&self, scene: Scene, canvas: &mut Canvas) {
        canvas.within(scene.frame(), |canvas| {
            self.draw_game(scene, canvas);
            self.effects.draw(canvas, self.now);
        });
    }

    pub fn draw_sky(&self, scene: Option<Scene>, canvas: &mut Canvas, view: Rect) {
        let (pulse, reduced_motion) =
            scene.map_or((default(), true), |scene| (scene.pulse(), scene.reduced_motion));
        let centre = scene.map_or(CENTRE, |scene| scene.frame().translation);
        self.sky.draw_play(
            canvas,
            view,
            centre,
            pulse,
            if reduced_motion { 0.0 } else { self.now },
        );
    }
}

//! The play scene: the donut, its candies and fruit, the effects and the backdrop.
//! It shows what the rules report and decides nothing.

mod donut;
mod effects;
pub mod hud;
pub mod mascot;
mod reactions;
pub mod sky;

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_rules::round::Round;
use donut_rules::{Angle, Game, Micros, Mode, Seat};

use crate::Frame;
use crate::gfx::Canvas;
use crate::gfx::motion::{Pulse, seconds};
use crate::screens::Screen;
use crate::session::{SeatLook, Session};
use crate::ui::{HEIGHT, Layout, Ui};
use effects::Effects;
use sky::Sky;

/// The donut's radius on screen, in units.
pub const RADIUS: f32 = 113.0;
/// How far from the donut's centre a stuck candy's tip is.
pub const BURIED: f32 = RADIUS - 27.0;
const FRUIT_ORBIT: f32 = RADIUS + 21.0;
const CAMERA_MOVE: f32 = 0.5;
/// A clashing candy stays against the one it hit this long, so that the contact is seen.
const CONTACT: f32 = 0.16;

pub fn plugin(app: &mut App) {
    app.insert_resource(Stage::new(0));
    app.add_systems(
        Update,
        (move_camera, present.run_if(resource_exists::<Session>)).chain().in_set(Frame::React),
    );
}

/// What the stage needs to know of a game, whether a player's or the Content Tool's.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub game: &'a Game,
    pub time: Micros,
    pub seats: &'a [SeatLook; 4],
    pub flavour: &'static str,
    pub boss: Option<&'static str>,
    pub sky: Sky,
    pub calm: bool,
}

impl Session {
    pub fn scene(&self, calm: bool) -> Scene<'_> {
        let boss = self.boss(self.game.stage());
        Scene {
            game: &self.game,
            time: self.time,
            seats: &self.seats,
            flavour: self.flavour,
            boss,
            sky: Sky::for_play(self.sky, boss),
            calm,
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
        match self.game.plan.mode {
            Mode::Party => Affine2::from_scale_angle_translation(
                Vec2::splat(0.64),
                0.0,
                vec2(0.0, HEIGHT / 2.0),
            ),
            _ => Affine2::from_translation(vec2(0.0, 0.42 * HEIGHT)),
        }
    }

    /// How far from the donut's centre a waiting candy's tip is.
    pub fn waiting_distance(&self) -> f32 {
        if self.game.plan.mode == Mode::Party { 236.0 } else { 346.0 }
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
            sky: sky::PLAY[0],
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

    pub fn reset(&mut self, session: &Session, seed: u64) {
        let sky = if self.travel > 0.0 { self.sky } else { session.scene(false).sky };
        *self = Self { travel: self.travel, sky, ..Self::new(seed) };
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
        self.zoom = self.zoom.lerp(if scene.calm { 0.0 } else { fast }, 1.0 - (-delta * 5.0).exp());
        self.effects.calm = scene.calm;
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
        let (pulse, calm) = scene.map_or((default(), true), |scene| (scene.pulse(), scene.calm));
        let centre = scene.map_or(vec2(0.0, 0.42 * HEIGHT), |scene| scene.frame().translation);
        self.sky.draw_play(canvas, view, centre, pulse, if calm { 0.0 } else { self.now });
    }
}

fn move_camera(mut stage: ResMut<Stage>, session: Option<Res<Session>>, ui: Ui) {
    let step = if ui.calm() { 1.0 } else { seconds(ui.wall.delta).min(0.05) / CAMERA_MOVE };
    stage.travel = (stage.travel + if session.is_some() { step } else { -step }).clamp(0.0, 1.0);
}

fn present(mut stage: ResMut<Stage>, session: Res<Session>, mut ui: Ui) {
    let scene = session.scene(ui.calm());
    session.happenings.iter().for_each(|happening| stage.react(scene, happening, &mut ui));
    // Capped, so that a stall cannot skip the moment of a clash.
    let delta = if ui.nav.screen == Screen::Pause { 0.0 } else { seconds(ui.wall.delta).min(0.05) };
    stage.animate(scene, delta, &mut ui);
}

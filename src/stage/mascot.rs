//! The donut that dances on the menu.

use bevy::math::Affine2;
use bevy::prelude::*;

use crate::look::*;

/// Draws it with its centre at zero and a radius of 100, holding `candy`.
pub fn draw(canvas: &mut Canvas, candy: Art, pulse: Pulse, reduced_motion: bool) {
    let (sway, thump) = if reduced_motion { (0.0, 0.0) } else { (pulse.sway(), pulse.thump()) };
    let lift = if reduced_motion { 0.0 } else { 9.0 * (pulse.phase * std::f32::consts::PI).sin() };
    canvas
        .put(art::DISC, vec2(0.0, 150.0))
        .stretch(vec2(2.5 - lift * 0.03, 0.3))
        .tint(rgb(0xB07888).with_alpha(0.45));

    let limb = |canvas: &mut Canvas, art: Art, joint: Vec2, turn: f32| {
        canvas.place(art.held_by(joint), joint).turn(turn);
    };
    canvas.within(Affine2::from_translation(vec2(0.0, -lift * 0.6)), |canvas| {
        limb(canvas, art::MASCOT_LEG_LEFT, vec2(-26.0, 90.0), 0.3 * (-sway).max(0.0));
        limb(canvas, art::MASCOT_LEG_RIGHT, vec2(30.0, 88.0), 0.2 - 0.3 * sway);
    });
    let squash = vec2(1.0 + 0.035 * thump, 1.0 - 0.04 * thump);
    canvas.within(
        Affine2::from_scale_angle_translation(
            squash,
            0.06 * sway,
            vec2(4.0 * sway, 5.0 * thump - lift),
        ),
        |canvas| {
            let shoulder = vec2(88.0, 40.0);
            let arm = Affine2::from_angle_translation(-0.1 * sway - 0.04, shoulder)
                * Affine2::from_translation(-shoulder);
            limb(canvas, art::MASCOT_ARM_LEFT, vec2(-88.0, 40.0), 0.22 * sway);
            canvas.within(arm, |canvas| {
                canvas.place(art::MASCOT_ARM_RIGHT, Vec2::ZERO);
            });
            for part in
                [art::donut("mascot"), art::DONUT_LIGHT, art::MASCOT_HEADPHONES, art::MASCOT_FACE]
            {
                canvas.place(part, Vec2::ZERO);
            }
            canvas.within(arm, |canvas| {
                canvas.place(candy, vec2(130.0, 56.0)).scale(1.3).turn(0.08);
                canvas.place(art::MASCOT_FIST, Vec2::ZERO);
            });
        },
    );
}

//! Motion as functions of time, so that nothing depends on the frame rate.

use bevy::prelude::*;
use donut_host::clock::Micros;

pub fn seconds(time: Micros) -> f32 {
    (time as f64 / 1e6) as f32
}

/// The way that `angle` points: clockwise from up, with y down.
pub fn heading(angle: f32) -> Vec2 {
    let (sin, cos) = angle.sin_cos();
    vec2(sin, -cos)
}

/// From 0 to 1 over `length` seconds, with a little overshoot.
pub fn pop(age: f32, length: f32) -> f32 {
    EaseFunction::BackOut.sample_clamped(age / length)
}

/// A struck spring: swings out to about 1, then rings down to nothing.
pub fn spring(age: f32, hertz: f32, damping: f32) -> f32 {
    if (0.0..2.0).contains(&age) {
        1.5 * (age * hertz * std::f32::consts::TAU).sin() * (-age * damping).exp()
    } else {
        0.0
    }
}

/// A fixed number between 0 and 1 for each `n`, to scatter decoration that has no state.
pub fn scatter(n: i64) -> f32 {
    ((n as u64).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_pow(3) >> 40) as f32
        / (1 << 24) as f32
}

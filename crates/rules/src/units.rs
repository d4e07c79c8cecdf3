//! Integer units, so that every CPU gets the same answer.

/// Microseconds of song time.
pub type Micros = i64;
/// Millionths of a degree, clockwise from the top.
pub type Angle = i64;
/// Thousandths of a degree per second; negative is anticlockwise.
pub type Speed = i64;

/// Who threw. Outside Party, the player is seat 0.
pub type Seat = u8;

pub const MILLI: Micros = 1_000;
pub const SECOND: Micros = 1_000_000;
pub const DEGREE: Angle = 1_000_000;
pub const TURN: Angle = 360 * DEGREE;
pub const DEGREE_PER_SECOND: Speed = 1_000;

/// How far `speed` turns in `time`.
pub fn turned(speed: Speed, time: Micros) -> Angle {
    speed * time / 1_000
}

/// How long `speed` takes to turn through `angle`.
pub fn time_to_turn(angle: Angle, speed: Speed) -> Micros {
    angle * 1_000 / speed.abs().max(1)
}

/// The shorter way round between two angles that each lie in `0..TURN`.
pub fn apart(a: Angle, b: Angle) -> Angle {
    let distance = (a - b).abs();
    distance.min(TURN - distance)
}

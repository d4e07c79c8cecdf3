//! What goes into the rules and what comes out.

use crate::round::{Candy, Fruit, Round};
use crate::units::{Angle, Micros, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Tap(Seat),
    /// Go on after a clash.
    Revive,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Thrown,
    Stuck {
        angle: Angle,
        points: u32,
        perfect: bool,
        multiplier: u32,
    },
    FruitHit {
        fruit: Fruit,
        points: u32,
    },
    /// The candy would have landed at `angle`, but one is stuck at `against`.
    Clashed {
        angle: Angle,
        against: Angle,
    },
    /// `round` is the finished donut. Unless the game is over, the next has been set up.
    Cleared {
        stage: u32,
        round: Box<Round>,
    },
    PickedUp(Pickup),
    /// A shield took the clash that came just before.
    Shielded,
    KnockedOff(Candy),
    /// The seat waited too long and is out of the round.
    TooSlow,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Happening {
    pub time: Micros,
    pub seat: Seat,
    pub event: Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Clashed,
    /// The last level was cleared, the time ran out or the match was decided.
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Shield,
    SlowMotion,
    Portal,
    Syrup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pickup {
    pub item: Item,
    pub angle: Angle,
}

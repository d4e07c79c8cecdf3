//! What every mode's state can do, whoever is playing it.

use std::any::Any;
use std::fmt::Debug;
use std::vec::Drain;

use crate::event::{Ending, Happening, Input};
use crate::round::Round;
use crate::run::Run;
use crate::thrower::Thrower;
use crate::units::{Micros, Seat};

/// How a game stands, in the terms of its mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Points(u32),
    /// `rank` counts from 1; there is no `finish` short of the line.
    Placing {
        rank: usize,
        finish: Option<Micros>,
    },
    /// None until the match is decided.
    Winner(Option<Seat>),
}

pub trait Play: Any + Debug + Send + Sync {
    /// The game has been advanced to `time`, or rewound to it.
    fn input(&mut self, time: Micros, input: Input);
    /// Resolves everything due by `time`, each at its own moment.
    fn advance(&mut self, time: Micros);
    /// Goes back towards `time`, as far as nothing has happened since. Returns where it got to.
    fn rewind(&mut self, time: Micros) -> Micros;
    /// What has happened on the donut that the player sees since the last call.
    fn take_happenings(&mut self) -> Drain<'_, Happening>;
    /// The player's own run, unless the donut is shared.
    fn run(&self) -> Option<&Run>;
    fn round(&self) -> &Round;
    /// The lane of a seat that is in play.
    fn thrower(&self, seat: Seat) -> Option<&Thrower>;
    fn stage(&self) -> u32;
    fn ended(&self) -> Option<(Micros, Ending)>;
    /// The inputs that counted.
    fn inputs(&self) -> &[(Micros, Input)];
    fn outcome(&self) -> Outcome;
}

/// A mode in which the player has a donut of their own. That answers most of [`Play`].
pub trait OwnRun: Any + Debug + Send + Sync {
    fn own(&self) -> &Run;
    fn own_mut(&mut self) -> &mut Run;

    fn advance_all(&mut self, time: Micros) {
        Run::advance(self.own_mut(), time);
    }

    fn standing(&self) -> Outcome {
        Outcome::Points(self.own().score())
    }
}

impl OwnRun for Run {
    fn own(&self) -> &Run {
        self
    }

    fn own_mut(&mut self) -> &mut Run {
        self
    }
}

impl<T: OwnRun> Play for T {
    fn input(&mut self, time: Micros, input: Input) {
        match input {
            Input::Tap(_) => self.own_mut().tap(time),
            Input::Revive => self.own_mut().revive(time),
        }
    }

    fn advance(&mut self, time: Micros) {
        self.advance_all(time);
    }

    fn rewind(&mut self, time: Micros) -> Micros {
        Run::rewind(self.own_mut(), time)
    }

    fn take_happenings(&mut self) -> Drain<'_, Happening> {
        Run::take_happenings(self.own_mut())
    }

    fn run(&self) -> Option<&Run> {
        Some(self.own())
    }

    fn round(&self) -> &Round {
        self.own().round()
    }

    fn thrower(&self, seat: Seat) -> Option<&Thrower> {
        Some(self.own().thrower()).filter(|_| seat == 0)
    }

    fn stage(&self) -> u32 {
        self.own().stage()
    }

    fn ended(&self) -> Option<(Micros, Ending)> {
        self.own().ended()
    }

    fn inputs(&self) -> &[(Micros, Input)] {
        self.own().inputs()
    }

    fn outcome(&self) -> Outcome {
        self.standing()
    }
}

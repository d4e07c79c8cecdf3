//! Endless.

use donut_progress::Save;
use donut_progress::ledger::Tally;
use donut_progress::trophies::Stat;

use super::{Door, Presentation};
use crate::session::Conduct;

pub struct Endless;

impl Tally for Endless {
    fn reached(&self, save: &mut Save, stage: u32) {
        save.reach(Stat::EndlessLevel, stage + 1);
    }
}

impl Conduct for Endless {}

impl Presentation for Endless {
    fn door(&self) -> Door {
        Door::Play
    }
}

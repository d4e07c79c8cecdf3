//! The daily run.

use donut_progress::Save;
use donut_progress::daily::daily_seed;
use donut_progress::ledger::Tally;
use donut_progress::trophies::Stat;
use donut_rules::Plan;

use super::{Door, Moment, Presentation};
use crate::look::{PINK, art};
use crate::session::Conduct;

pub struct Daily;

impl Tally for Daily {
    fn begun(&self, save: &mut Save) {
        save.count(Stat::DailyRuns, 1);
    }
}

impl Conduct for Daily {}

impl Presentation for Daily {
    fn door(&self) -> Door {
        Door::List(art::ICON_CALENDAR, PINK)
    }

    fn adjust(&self, plan: &mut Plan, moment: Moment) {
        plan.seed = daily_seed(moment.unix_seconds);
    }
}

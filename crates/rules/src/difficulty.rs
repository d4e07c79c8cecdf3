//! Measures a level: can it be won, can it be blocked, and how often do bots win it?

use std::sync::Arc;

use crate::bot::{Bot, Skill};
use crate::level::{Level, Levels};
use crate::run::{Checkpoint, Run};
use crate::series::Series;
use crate::settings::Settings;
use crate::units::{Micros, TURN};

fn attempt(levels: &Levels, settings: Settings) -> Run {
    Run::new(Series::new(settings, levels.clone()), Checkpoint::default())
}

/// Taps that the rules accepted as clearing the level.
pub fn winning_taps(level: &Arc<Level>, settings: Settings) -> Option<Vec<Micros>> {
    let levels: Arc<[_]> = [level.clone()].into();
    let mut run = attempt(&levels, settings);
    Bot::new(Skill::Perfect, 0).play(&mut run, 1);
    (run.stage() == 1).then(|| run.inputs().iter().map(|&(time, _)| time).collect())
}

/// The most candies for which any sequence of legal throws leaves a gap for the next.
///
/// An arc between two candies has no gap left once every part of it is under two hit widths,
/// and the fewest throws that do that are evenly spread. The last candy needs a gap only
/// among those before it, so the limit is the fewest throws that close every arc.
pub fn most_candies(level: &Level, settings: &Settings) -> u32 {
    let to_close = |arc: i64| (arc / (2 * settings.hit_width)) as u32;
    let mut stuck = level.stuck.clone();
    stuck.sort_unstable();
    let Some(&first) = stuck.first() else {
        return 1 + to_close(TURN);
    };
    stuck.push(first + TURN);
    stuck.windows(2).map(|pair| to_close(pair[1] - pair[0])).sum()
}

/// How many of `attempts` a bot wins. The same every time.
pub fn wins(level: &Arc<Level>, settings: Settings, skill: Skill, attempts: u32) -> u32 {
    let levels: Arc<[_]> = [level.clone()].into();
    let mut bot = Bot::new(skill, 1);
    (0..attempts).map(|_| bot.play(&mut attempt(&levels, settings), 1)).sum()
}

//! Sums a log of events: the level funnel, the continue rate and ads per run, by experiment.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::Entry;

/// Each experiment's group is a property whose name starts with this.
pub const EXPERIMENT_PREFIX: &str = "exp_";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct LevelCounts {
    pub started: u64,
    pub cleared: u64,
    pub failed: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    pub runs: u64,
    pub continues_offered: u64,
    pub continues_taken: u64,
    /// Full-screen ads that opened.
    pub ads: u64,
    /// By mode, then level.
    pub funnel: BTreeMap<String, BTreeMap<u64, LevelCounts>>,
}

#[derive(Default)]
pub struct Tally {
    /// `all`, then `experiment=group`.
    pub groups: BTreeMap<String, Figures>,
    seen: HashSet<String>,
}

impl Tally {
    /// An event that was logged twice counts once.
    pub fn add(&mut self, entry: Entry) {
        let Entry { uuid, event, properties, .. } = entry;
        if !self.seen.insert(uuid) {
            return;
        }
        let text =
            |name: &str| properties.get(name).and_then(|value| value.as_str()).unwrap_or_default();
        let experiments = properties.keys().filter_map(|key| {
            Some(format!("{}={}", key.strip_prefix(EXPERIMENT_PREFIX)?, text(key)))
        });
        for group in experiments.chain(["all".to_owned()]) {
            let figures = self.groups.entry(group).or_default();
            match event.as_str() {
                "run_start" => figures.runs += 1,
                "continue_offered" => figures.continues_offered += 1,
                "continue_taken" => figures.continues_taken += 1,
                "ad_step" if text("step") == "opened" => figures.ads += 1,
                "level_start" | "level_clear" | "level_fail" => {
                    let level =
                        properties.get("level").and_then(|level| level.as_u64()).unwrap_or(0);
                    let counts = figures
                        .funnel
                        .entry(text("mode").to_owned())
                        .or_default()
                        .entry(level)
                        .or_default();
                    counts.started += u64::from(event == "level_start");
                    counts.cleared += u64::from(event == "level_clear");
                    counts.failed += u64::from(event == "level_fail");
                }
                _ => {}
            }
        }
    }
}

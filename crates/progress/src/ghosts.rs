//! The player's best Time Attack runs, kept as share codes.

use donut_content::share_code::{decode, ghost};
use donut_rules::{Levels, Settings};

use crate::save::{GHOSTS_KEPT, Save};

fn score(code: &str, settings: Settings, levels: &Levels) -> Option<u32> {
    ghost(code, settings, levels).map(|ghost| ghost.final_score()).ok()
}

impl Save {
    /// The code of the player's best run on these rules and levels. A merged save can hold two.
    pub fn ghost(&self, settings: Settings, levels: &Levels) -> Option<&str> {
        let scored = self
            .ghosts
            .iter()
            .filter_map(|code| Some((score(code, settings, levels)?, code.as_str())));
        scored.max().map(|(_, code)| code)
    }

    /// Keeps `code` if it is that best. Bests on other rules stay, as config may change back.
    pub fn keep_ghost(&mut self, code: String, settings: Settings, levels: &Levels) {
        let best =
            self.ghost(settings, levels).map_or(Some(0), |best| score(best, settings, levels));
        if score(&code, settings, levels) > best {
            self.ghosts.retain(|old| decode(old, settings, levels).is_err());
            self.ghosts.insert(0, code);
            self.ghosts.truncate(GHOSTS_KEPT);
        }
    }
}

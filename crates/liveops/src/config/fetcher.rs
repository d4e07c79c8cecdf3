//! Decides when to fetch config and levels, and what to accept. Inputs go in and effects come
//! out; `remote` carries them out.

use donut_content::Library;
use donut_content::sheet::text_of;
use donut_host::http::{Failure, Reply};
use donut_host::links::back_off;
use serde::{Deserialize, Serialize};
use url::Url;

use super::levels::{Downloaded, LevelOrder, NewLevels};
use super::resolve::{Install, Resolved};
use super::source::Source;

const VERSION: u32 = 1;
/// After this many finished runs, a config is no longer suspected of a crash.
const RUNS_TO_TRUST: u32 = 3;

/// One whole version of the config and its levels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Snapshot {
    resolved: Resolved,
    /// None for the shipped levels.
    levels: Option<Downloaded>,
}

impl Snapshot {
    fn plays_like(&self, other: &Self) -> bool {
        self.resolved.config() == other.resolved.config() && self.levels == other.levels
    }
}

/// What outlasts a launch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stored {
    version: u32,
    source: String,
    current: Snapshot,
    runs_on_current: u32,
    /// What to go back to.
    worked: Snapshot,
    /// A version that crashed the game; this release does not take it again.
    crashed: Option<Snapshot>,
    #[serde(default)]
    crashed_release: String,
    /// The last reply that was a config, kept so that a 304 can be resolved for a new version.
    body: String,
    etag: Option<String>,
    fetched_at: Option<i64>,
    /// When the last attempt was, and the seconds to wait after it.
    wait: (i64, i64),
    failures: u32,
}

impl Stored {
    /// For when what was stored is lost or out of date: ads and analytics wait for a fetch.
    pub fn switch_all_off(&mut self) {
        self.current.resolved.switch_off_as(&Resolved::all_switched_off());
        self.wait = (0, 0);
    }
}

/// What the game should play with, and how it came about.
#[derive(Clone, Debug)]
pub struct Update {
    pub resolved: Resolved,
    pub library: Library,
    /// Goes up each time the game would play differently.
    pub edition: u32,
    pub fetched_at: Option<i64>,
    /// Why the latest fetch changed nothing, or less than it asked for.
    pub trouble: Option<String>,
}

#[derive(Debug)]
pub enum Input {
    /// Unless `force`d, it does nothing within the minimum interval or a back-off.
    Refresh {
        now: i64,
        force: bool,
    },
    Values {
        now: i64,
        reply: Result<Reply, Failure>,
    },
    Levels {
        order: Box<LevelOrder>,
        result: NewLevels,
    },
    /// A run has ended without a crash. It vouches only for the edition that it was played on.
    RunEnded {
        edition: u32,
    },
}

#[derive(Debug)]
pub enum Effect {
    /// Answered by [`Input::Values`].
    FetchValues {
        now: i64,
        etag: Option<String>,
    },
    /// Answered by [`Input::Levels`]. Values go on being fetched meanwhile.
    FetchLevels(Box<LevelOrder>),
    /// Crashes so far were not this version's.
    ForgetCrashes,
    Store,
    Deliver,
}

pub struct Fetcher {
    /// The caller takes these, and carries them out in order.
    pub effects: Vec<Effect>,
    pub(super) source: Source,
    pub(super) install: Install,
    pub(super) stored: Stored,
    shipped: Library,
    library: Library,
    /// The latest values, before anything in them was refused.
    wanted: Resolved,
    trouble: Option<String>,
    /// A flag service refused the token; asking again before the next launch is pointless.
    is_locked_out: bool,
    is_fetching_values: bool,
    fetch_again: bool,
    is_fetching_levels: bool,
    /// Whether this launch has tried a sheet yet, and whether it has got one whole.
    has_tried_levels: bool,
    has_checked_levels: bool,
    edition: u32,
}

impl Fetcher {
    /// `has_crashed` is true after two crashes in play. It starts on the shipped levels; see
    /// [`Self::load_levels`].
    pub fn new(
        source: Source,
        install: Install,
        mut stored: Stored,
        has_crashed: bool,
        shipped: Library,
    ) -> Self {
        if stored.version != VERSION || stored.source != source.name() {
            let before = std::mem::replace(
                &mut stored,
                Stored { version: VERSION, source: source.name(), ..Stored::default() },
            );
            stored.current.resolved.switch_off_as(&before.current.resolved);
        }
        let release = install.version.to_string();
        stored.crashed.take_if(|_| stored.crashed_release != release);
        let mut effects = Vec::new();
        if has_crashed && stored.runs_on_current < RUNS_TO_TRUST {
            stored.worked.resolved.switch_off_as(&stored.current.resolved);
            if !stored.current.plays_like(&stored.worked) {
                stored.crashed =
                    Some(std::mem::replace(&mut stored.current, stored.worked.clone()));
                stored.crashed_release = release;
                effects = vec![Effect::Store, Effect::ForgetCrashes];
            }
        }
        Self {
            effects,
            source,
            install,
            wanted: stored.current.resolved.clone(),
            stored,
            library: shipped.clone(),
            shipped,
            trouble: None,
            is_locked_out: false,
            is_fetching_values: false,
            fetch_again: false,
            is_fetching_levels: false,
            has_tried_levels: false,
            has_checked_levels: false,
            edition: 0,
        }
    }

    /// Takes up the stored levels. If they will not load, the next fetch gets them again.
    pub fn load_levels(&mut self, load: impl FnOnce(&Downloaded) -> Option<Library>) {
        match self.stored.current.levels.as_ref().map(load) {
            Some(Some(library)) => self.library = library,
            Some(None) => self.stored.current.levels = None,
            None => {}
        }
    }

    pub fn current(&self) -> Update {
        let Stored { current, fetched_at, .. } = &self.stored;
        Update {
            resolved: current.resolved.clone(),
            library: self.library.clone(),
            edition: self.edition,
            fetched_at: *fetched_at,
            trouble: self.trouble.clone(),
        }
    }

    pub fn hear(&mut self, input: Input) {
        match input {
            Input::Refresh { now, force } => self.refresh(now, force),
            Input::Values { now, reply } => {
                self.hear_values(now, reply);
                if std::mem::take(&mut self.fetch_again) {
                    self.refresh(now, true);
                }
            }
            Input::Levels { order, result } => self.hear_levels(&order, result),
            Input::RunEnded { edition } => {
                if edition == self.edition && self.stored.runs_on_current < RUNS_TO_TRUST {
                    self.stored.runs_on_current += 1;
                    self.effects.push(Effect::Store);
                }
            }
        }
    }

    fn refresh(&mut self, now: i64, force: bool) {
        let (since, seconds) = self.stored.wait;
        // A clock that was set back must not stop fetching for good.
        let is_due =
            force || !self.is_locked_out && !(since..since.saturating_add(seconds)).contains(&now);
        if is_due && std::mem::replace(&mut self.is_fetching_values, true) {
            // The answer on its way may be from before whatever this is forced for.
            self.fetch_again |= force;
        } else if is_due {
            self.effects.push(Effect::FetchValues { now, etag: self.stored.etag.clone() });
        }
    }

    fn interval(&self) -> i64 {
        match self.source {
            Source::File(_) => 0,
            _ => self.stored.current.resolved.config().min_fetch_seconds.into(),
        }
    }

    fn resolve(&mut self, reply: Reply) -> Result<Resolved, Failure> {
        let (body, etag) = match reply {
            Reply::Body(body) => (body.bytes, body.validator.etag),
            Reply::Unchanged => (self.stored.body.clone().into_bytes(), self.stored.etag.clone()),
        };
        let resolved = self
            .source
            .resolve(&body, &self.install, &self.stored.current.resolved)
            .map_err(Failure::new)?;
        self.stored.body = text_of(&body).into_owned();
        self.stored.etag = etag;
        Ok(resolved)
    }

    fn hear_values(&mut self, now: i64, reply: Result<Reply, Failure>) {
        self.is_fetching_values = false;
        self.trouble = None;
        match reply.and_then(|reply| self.resolve(reply)) {
            Ok(wanted) => {
                self.stored.fetched_at = Some(now);
                self.stored.failures = 0;
                self.wanted = wanted;
                // Whatever else is refused, these are not.
                self.stored.current.resolved.switch_off_as(&self.wanted);
                let crashed = self.stored.crashed.as_ref();
                match self.levels_link() {
                    None => self.adopt(None, self.shipped.clone()),
                    // Only other levels could make these values worth another try.
                    Some(_)
                        if crashed.is_some_and(|crashed| {
                            crashed.resolved.config() == self.wanted.config()
                        }) => {}
                    Some(_) => self.adopt(self.stored.current.levels.clone(), self.library.clone()),
                }
                self.stored.wait = (now, self.interval());
                self.effects.extend([Effect::Store, Effect::Deliver]);
                self.order_levels(now);
            }
            Err(failure) => {
                self.stored.failures = self.stored.failures.saturating_add(1);
                self.is_locked_out = matches!(
                    (&self.source, failure.status),
                    (Source::Ofrep { .. }, Some(401 | 403))
                );
                let wait = back_off(self.stored.failures, self.interval().min(30), 4 * 3_600);
                self.stored.wait = (now, wait.max(failure.retry_after.unwrap_or(0)));
                self.trouble = Some(failure.reason);
                self.effects.extend([Effect::Store, Effect::Deliver]);
            }
        }
    }

    fn levels_link(&self) -> Option<Url> {
        Url::parse(&self.wanted.config().levels_url).ok()
    }

    fn order_levels(&mut self, now: i64) {
        let Some(link) = self.levels_link().filter(|_| !self.is_fetching_levels) else { return };
        self.is_fetching_levels = true;
        self.effects.push(Effect::FetchLevels(Box::new(LevelOrder {
            link,
            now,
            settings: self.wanted.config().settings(),
            current: self.stored.current.levels.clone(),
            fallback: self
                .stored
                .worked
                .levels
                .as_ref()
                .map(|levels| levels.files.clone())
                .unwrap_or_default(),
            has_tried: std::mem::replace(&mut self.has_tried_levels, true),
            has_checked: self.has_checked_levels,
        })));
    }

    fn hear_levels(&mut self, order: &LevelOrder, result: NewLevels) {
        self.is_fetching_levels = false;
        // The config moved on during the download.
        if self.levels_link().as_ref() != Some(&order.link)
            || order.current != self.stored.current.levels
        {
            return self.order_levels(order.now);
        }
        self.has_checked_levels |= result.is_ok();
        match result {
            Ok(Some((levels, library))) => self.adopt(Some(levels), library),
            Ok(None) => self.adopt(self.stored.current.levels.clone(), self.library.clone()),
            Err(problem) => self.trouble = Some(format!("the level sheet is refused: {problem}")),
        }
        self.effects.extend([Effect::Store, Effect::Deliver]);
    }

    fn adopt(&mut self, levels: Option<Downloaded>, library: Library) {
        let stored = &mut self.stored;
        let mut next = Snapshot { resolved: self.wanted.clone(), levels };
        next.resolved.refuse_unplayable(&library, &stored.current.resolved);
        // The blame is on its levels if they were new, and otherwise on its values.
        let is_to_blame = |crashed: &Snapshot| match crashed.levels {
            Some(_) if crashed.levels != stored.worked.levels => crashed.levels == next.levels,
            _ => crashed.resolved.config() == next.resolved.config(),
        };
        if stored.crashed.as_ref().is_some_and(is_to_blame) {
            self.trouble = Some(
                "this version crashed the game twice, so the one before it is in use".to_owned(),
            );
            return;
        }
        if !next.plays_like(&stored.current) {
            self.edition += 1;
            if std::mem::take(&mut stored.runs_on_current) > 0 {
                stored.worked = stored.current.clone();
            }
            self.effects.push(Effect::ForgetCrashes);
        }
        stored.current = next;
        self.library = library;
    }
}

//! Keeps the last good config and levels on disk, and decides when to fetch and what to accept.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use url::Url;

use super::crashes::{CrashMark, Trial};
use super::levels::{Downloaded, LevelFetcher};
use super::resolve::{Install, Resolved};
use super::source::Source;
use crate::content::Library;
use crate::files;
use crate::net::cache::Cache;
use crate::net::{Client, Failure, Reply, back_off};
use crate::problem::Problem;

const VERSION: u32 = 1;
/// After this many finished runs, a config is no longer suspected of a crash.
const RUNS_TO_TRUST: u32 = 3;
const DOWNLOADS: &str = "downloads";

/// One whole version of the config and its levels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub resolved: Resolved,
    /// None for the shipped levels.
    levels: Option<Downloaded>,
}

impl Snapshot {
    fn plays_like(&self, other: &Self) -> bool {
        self.resolved.config() == other.resolved.config() && self.levels == other.levels
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Stored {
    version: u32,
    source: String,
    current: Snapshot,
    runs_on_current: u32,
    /// What to go back to.
    worked: Snapshot,
    /// A version that crashed the game; it is not taken again.
    crashed: Option<Snapshot>,
    /// The last reply that was a config, kept so that a 304 can be resolved for a new version.
    body: String,
    etag: Option<String>,
    fetched_at: Option<i64>,
    /// When the last attempt was, and the seconds to wait after it.
    wait: (i64, i64),
    failures: u32,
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

pub struct Fetcher {
    folder: PathBuf,
    source: Source,
    install: Install,
    client: Client,
    trial: Trial,
    stored: Stored,
    shipped: Library,
    library: Library,
    trouble: Option<String>,
    /// A flag service refused the token; asking again before the next launch is pointless.
    locked_out: bool,
    levels: LevelFetcher,
    edition: u32,
}

impl Fetcher {
    /// Loads what was stored. It never touches the network.
    pub fn open(
        folder: &Path,
        source: Source,
        install: Install,
        client: Client,
        shipped: Library,
    ) -> Self {
        fs::create_dir_all(folder).ok();
        let fresh = Stored { version: VERSION, source: source.name(), ..Stored::default() };
        let stored = files::read_json::<Stored>(&folder.join("config.json"));
        let stored = stored
            .filter(|stored| (stored.version, &stored.source) == (VERSION, &fresh.source))
            .unwrap_or(fresh);
        let library = shipped.clone();
        let mut fetcher = Self {
            folder: folder.to_owned(),
            trial: Trial::new(&folder.join(DOWNLOADS), &install.version),
            source,
            install,
            client,
            stored,
            shipped,
            library,
            trouble: None,
            locked_out: false,
            levels: LevelFetcher::new(folder),
            edition: 0,
        };
        let (mark, stored) = (fetcher.crash_mark(), &mut fetcher.stored);
        if mark.is_to_blame()
            && stored.runs_on_current < RUNS_TO_TRUST
            && !stored.current.plays_like(&stored.worked)
        {
            stored.crashed = Some(std::mem::replace(&mut stored.current, stored.worked.clone()));
            fetcher.store();
            mark.clear();
        }
        // Before the levels load, because loading them is one of the things that could crash.
        mark.set();
        if let Some(levels) = &fetcher.stored.current.levels {
            match levels.load(&fetcher.downloads()) {
                Ok(library) => fetcher.library = library,
                Err(_) => fetcher.stored.current.levels = None,
            }
        }
        fetcher
    }

    /// Set at each launch, and cleared at each clean stop.
    pub fn crash_mark(&self) -> CrashMark {
        CrashMark(self.folder.join("running"))
    }

    fn downloads(&self) -> PathBuf {
        self.folder.join(DOWNLOADS)
    }

    fn store(&self) {
        files::write_json(&self.folder.join("config.json"), &self.stored)
            .unwrap_or_else(|error| log::warn!("cannot keep the config: {error}"));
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

    /// A run has ended without a crash. It vouches only for the edition that it was played on.
    pub fn note_run(&mut self, edition: u32) {
        if edition == self.edition && self.stored.runs_on_current < RUNS_TO_TRUST {
            self.stored.runs_on_current += 1;
            self.store();
        }
    }

    /// Fetches if it is time, or `force`d. `deliver` hears of the values first, and again when
    /// any new levels are whole, so that a slow download never holds back a switch.
    pub fn refresh(&mut self, now: i64, force: bool, mut deliver: impl FnMut(Update)) {
        let (since, seconds) = self.stored.wait;
        // A clock that was set back must not stop fetching for good.
        if !force && (self.locked_out || (since..since + seconds).contains(&now)) {
            return;
        }
        self.trouble = None;
        match self.fetch_values() {
            Ok(wanted) => {
                (self.stored.fetched_at, self.stored.failures) = (Some(now), 0);
                if self
                    .stored
                    .crashed
                    .as_ref()
                    .is_none_or(|crashed| crashed.resolved.config() != wanted.config())
                {
                    self.adopt(
                        wanted.clone(),
                        self.stored.current.levels.clone(),
                        self.library.clone(),
                    );
                    // First, so that a crash on these values is counted against them.
                    self.store();
                    deliver(self.current());
                }
                self.trial.end();
                match self.fetch_levels(&wanted) {
                    Ok((levels, library)) => self.adopt(wanted, levels, library),
                    Err(problem) => {
                        self.trouble = Some(format!("the level sheet is refused: {problem}"))
                    }
                }
                self.stored.wait = (now, self.interval());
            }
            Err(failure) => {
                self.stored.failures += 1;
                self.locked_out = matches!(
                    (&self.source, failure.status),
                    (Source::Ofrep { .. }, Some(401 | 403))
                );
                let wait = back_off(self.stored.failures, self.interval().min(30), 4 * 3_600);
                self.stored.wait = (now, wait.max(failure.retry_after.unwrap_or(0)));
                self.trouble = Some(failure.reason);
            }
        }
        self.trial.end();
        self.store();
        deliver(self.current());
    }

    /// Takes the values of a local file, which is quick enough to wait for. Its levels, which
    /// may be on the web, come with the next refresh.
    pub fn read_values_now(&mut self) {
        if let Ok(wanted) = self.fetch_values() {
            self.adopt(wanted, self.stored.current.levels.clone(), self.library.clone());
        }
        self.trial.end();
    }

    fn interval(&self) -> i64 {
        match self.source {
            Source::File(_) => 0,
            _ => self.stored.current.resolved.config().min_fetch_seconds.into(),
        }
    }

    fn fetch_values(&mut self) -> Result<Resolved, Failure> {
        let (body, etag) =
            match self.source.fetch(&self.client, &self.install, self.stored.etag.as_deref())? {
                Reply::Body { bytes, etag } => (bytes, etag),
                Reply::Unchanged => {
                    (self.stored.body.clone().into_bytes(), self.stored.etag.clone())
                }
            };
        self.trial.begin(&body).map_err(Failure::new)?;
        let resolved = self
            .source
            .resolve(&body, &self.install, &self.stored.current.resolved)
            .map_err(Failure::new)?;
        (self.stored.body, self.stored.etag) = (crate::sheet::text_of(&body).into_owned(), etag);
        Ok(resolved)
    }

    fn fetch_levels(
        &mut self,
        wanted: &Resolved,
    ) -> Result<(Option<Downloaded>, Library), Problem> {
        let config = wanted.config();
        let Ok(link) = Url::parse(&config.levels_url) else {
            return Ok((None, self.shipped.clone()));
        };
        let mut cache = Cache::open(&self.downloads(), self.client.clone());
        let (current, worked) = (&self.stored.current.levels, &self.stored.worked.levels);
        cache.keep = current.iter().chain(worked).map(|levels| levels.files.clone()).collect();
        Ok(match self.levels.fetch(link, current.as_ref(), &config, cache, &self.trial)? {
            Some((levels, library)) => (Some(levels), library),
            None => (current.clone(), self.library.clone()),
        })
    }

    fn adopt(&mut self, mut resolved: Resolved, levels: Option<Downloaded>, library: Library) {
        let stored = &mut self.stored;
        resolved.refuse_unplayable(&library, &stored.current.resolved);
        let next = Snapshot { resolved, levels };
        let has_its_levels = |crashed: &Snapshot| {
            crashed.levels == next.levels
                && next.levels.is_some()
                && next.levels != stored.current.levels
        };
        if stored
            .crashed
            .as_ref()
            .is_some_and(|crashed| crashed.plays_like(&next) || has_its_levels(crashed))
        {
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
            let mark = self.crash_mark();
            // Earlier crashes were not this version's.
            if mark.is_to_blame() {
                mark.clear();
                mark.set();
            }
        }
        (self.stored.current, self.library) = (next, library);
    }
}

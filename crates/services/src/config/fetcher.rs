//! Keeps the last good config and levels on disk, and decides when to fetch and what to accept.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use url::Url;

use super::crashes::{CrashMark, Trial};
use super::resolve::{Install, Resolved, first_unfairness};
use super::source::Source;
use crate::content::source::{Downloads, Place, SHEET};
use crate::content::{Content, Library};
use crate::files;
use crate::net::cache::{Cache, FileSet, Recheck};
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
    /// The level sheet's link and files; none for the shipped levels.
    levels: Option<(String, FileSet)>,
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
    files_checked: bool,
    /// The last sheet whose files were all asked for.
    last_sheet: Option<PathBuf>,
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
            files_checked: false,
            last_sheet: None,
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
        if let Some((link, files)) = &fetcher.stored.current.levels {
            let loaded = Library::load(&Place::typed(link), &files.in_folder(&fetcher.downloads()));
            match loaded {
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
            fetched_at: *fetched_at,
            trouble: self.trouble.clone(),
        }
    }

    /// A run on the current version has ended without a crash.
    pub fn note_run(&mut self) {
        if self.stored.runs_on_current < RUNS_TO_TRUST {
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
                    Ok((levels, library)) => {
                        self.files_checked = true;
                        self.adopt(wanted, levels, library);
                    }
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
    ) -> Result<(Option<(String, FileSet)>, Library), Problem> {
        let config = wanted.config();
        let Ok(link) = Url::parse(&config.levels_url) else {
            return Ok((None, self.shipped.clone()));
        };
        let mut cache = Cache::open(&self.downloads(), self.client.clone());
        let held = [&self.stored.current, &self.stored.worked]
            .map(|snapshot| snapshot.levels.as_ref().map(|(_, files)| files));
        cache.keep = held.into_iter().flatten().cloned().collect();
        let sheet = Some(cache.fetch(&link, SHEET).map_err(Problem::in_file)?);
        // A sheet that was refused must not cost the player all its songs again every few minutes.
        if std::mem::replace(&mut self.last_sheet, sheet.clone()) == sheet {
            cache.recheck = Recheck::Tagged;
        }
        let old = self.stored.current.levels.as_ref().filter(|(old, _)| *old == config.levels_url);
        if let Some((_, files)) =
            old.filter(|(_, files)| files.file_for(&link) == cache.used().file_for(&link))
        {
            // Under an unchanged sheet, its files are asked about once a launch, and only by ETag.
            cache.recheck = Recheck::Tagged;
            if self.files_checked
                || Library::load(&Place::Web(link.clone()), &self.trial.of(&cache))
                    .is_ok_and(|_| cache.used() == *files)
            {
                return Ok((self.stored.current.levels.clone(), self.library.clone()));
            }
        }
        let library = verified_levels(link, &self.trial.of(&cache), &config)?;
        Ok((Some((config.levels_url, cache.used())), library))
    }

    fn adopt(
        &mut self,
        mut resolved: Resolved,
        levels: Option<(String, FileSet)>,
        library: Library,
    ) {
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

/// The levels at `link`, if every file downloads and decodes and every level is fair.
pub fn verified_levels(
    link: Url,
    downloads: &dyn Downloads,
    config: &super::Config,
) -> Result<Library, Problem> {
    let mut decoded = Vec::new();
    let library =
        Library::load_checking(&Place::Web(link), downloads, |Content { row, song, .. }| {
            if !song.is_shipped() && !decoded.contains(song) {
                song.scan(|_| {}).map_err(|error| Problem::at(row.row, "audio", error))?;
                decoded.push(song.clone());
            }
            Ok(())
        })?;
    first_unfairness(&library, config).map_or(Ok(library), Err)
}

//! Downloads a level sheet with its files, and takes it only when it is whole and fair.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use donut_content::cache::{Cache, FileSet, Recheck};
use donut_content::check::unfairness;
use donut_content::library::{Loader, read_rows};
use donut_content::problem::Problem;
use donut_content::source::{Files, Place, SHEET};
use donut_content::{Content, Library};
use donut_host::{Host, Storage};
use donut_rules::Settings;
use serde::{Deserialize, Serialize};
use url::Url;

use super::crashes::Crashes;

const DOWNLOADS: &str = "downloads";
/// How long a sheet whose files could not be kept is left alone, unless it changes.
const WASTE_WAIT: i64 = 24 * 3_600;

/// One version of a level sheet, as it is kept on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Downloaded {
    link: Url,
    pub(super) files: FileSet,
    /// Each song's length, by file. Measuring an MP3 reads all of it, too slow for a launch.
    frames: BTreeMap<String, u64>,
}

impl Downloaded {
    /// Never touches the network.
    pub(super) fn load(
        &self,
        storage: &Arc<dyn Storage>,
        folder: &Path,
    ) -> Result<Library, Problem> {
        let files = OnDisk { levels: self, storage, folder: folder.join(DOWNLOADS) };
        Library::load(&Place::Web(self.link.clone()), &files)
    }
}

struct OnDisk<'a> {
    levels: &'a Downloaded,
    storage: &'a Arc<dyn Storage>,
    folder: PathBuf,
}

impl Files for OnDisk<'_> {
    fn storage(&self) -> Option<&Arc<dyn Storage>> {
        Some(self.storage)
    }

    fn downloaded(&self, url: &Url) -> Result<PathBuf, String> {
        Ok(self.folder.join(self.levels.files.file_for(url).ok_or("it has not been downloaded")?))
    }

    fn frames_in(&self, file: &Path) -> Option<u64> {
        self.levels.frames.get(file.file_name()?.to_str()?).copied()
    }
}

/// The sheet last tried. One that is refused or interrupted must not cost all its songs again.
#[derive(Default, Serialize, Deserialize)]
struct Attempt {
    sheet: Option<String>,
    /// The files of the row that it was refused at.
    suspects: Vec<Url>,
    /// When a file came that could not be kept, and why not.
    #[serde(default)]
    wasted: Option<(i64, Problem)>,
}

/// A request for whatever is at `link` now.
#[derive(Clone, Debug)]
pub struct LevelOrder {
    pub link: Url,
    pub(super) now: i64,
    pub(super) settings: Settings,
    pub(super) current: Option<Downloaded>,
    /// The files of the version to go back to.
    pub(super) fallback: FileSet,
    /// Whether this launch has tried a sheet yet, and whether it has got one whole.
    pub(super) has_tried: bool,
    pub(super) has_checked: bool,
}

/// None if the current version is still what is at the link.
pub type NewLevels = Result<Option<(Downloaded, Library)>, Problem>;

impl LevelOrder {
    pub(super) async fn fetch(self, host: &Host, folder: &Path, crashes: &Crashes) -> NewLevels {
        let place = Place::Web(self.link.clone());
        let mut cache = Cache::open(host, &folder.join(DOWNLOADS));
        cache.keep =
            self.current.iter().map(|levels| levels.files.clone()).chain([self.fallback]).collect();
        cache.fetch(&place, SHEET).await;
        cache.downloaded(&self.link).map_err(Problem::in_file)?;
        let sheet = cache.used().file_for(&self.link).cloned();
        let current =
            self.current.filter(|current| current.files.file_for(&self.link) == sheet.as_ref());
        if current.is_some() && self.has_checked {
            return Ok(None);
        }

        let attempt_file = folder.join("attempt.json");
        let last: Attempt = host.storage.read_json(&attempt_file).unwrap_or_default();
        let is_recent = |(when, _): &(i64, Problem)| {
            last.sheet == sheet && (*when..when + WASTE_WAIT).contains(&self.now)
        };
        if let Some((_, problem)) = last.wasted.filter(is_recent) {
            return Err(problem);
        } else if current.is_some() || last.sheet == sheet {
            cache.recheck = Recheck::Tagged;
        }
        if !self.has_tried {
            cache.suspects = last.suspects;
        }
        let mut attempt = Attempt { sheet, ..Attempt::default() };
        host.storage.write_json(&attempt_file, &attempt).ok();

        // Under an unchanged sheet, its files are asked about once a launch, and mended if damaged.
        if let Some(current) = current {
            for row in read_rows(&place, &cache)?.iter().flatten() {
                cache.fetch_row(row, &place).await;
            }
            if *cache.used() == current.files {
                return Ok(None);
            }
        }
        match verified_levels(&place, &mut cache, self.settings, Some(crashes)).await {
            Ok(library) => {
                let frames = library.contents().iter().filter_map(|Content { song, .. }| {
                    Some((song.file()?.file_name()?.to_str()?.to_owned(), song.frames))
                });
                Ok(Some((
                    Downloaded {
                        link: self.link,
                        files: cache.used().clone(),
                        frames: frames.collect(),
                    },
                    library,
                )))
            }
            Err(Refusal { problem, suspects }) => {
                attempt.suspects = suspects;
                attempt.wasted = cache.has_wasted.then(|| (self.now, problem.clone()));
                host.storage.write_json(&attempt_file, &attempt).ok();
                Err(problem)
            }
        }
    }
}

pub struct Refusal {
    pub problem: Problem,
    /// The files of the row that it stopped at.
    suspects: Vec<Url>,
}

/// The levels at `place`, if every file downloads and decodes and every level is fair. Each row
/// must pass before the next row's files are fetched.
pub async fn verified_levels(
    place: &Place,
    cache: &mut Cache,
    settings: Settings,
    crashes: Option<&Crashes>,
) -> Result<Library, Refusal> {
    fn watched<T>(
        crashes: Option<&Crashes>,
        cache: &Cache,
        read: impl FnOnce() -> T,
    ) -> Result<T, &'static str> {
        // Every file read yet, as a song's crash may be the fault of its chart or its row.
        let subject = || cache.used().names().map(String::as_str).collect::<String>();
        match crashes {
            Some(crashes) => crashes.reading(subject().as_bytes(), read),
            None => Ok(read()),
        }
    }
    let in_sheet = |problem| Refusal { problem, suspects: Vec::new() };
    cache.fetch(place, SHEET).await;
    let rows = watched(crashes, cache, || read_rows(place, cache)?.into_iter().collect());
    let rows: Vec<_> = rows.map_err(Problem::in_file).flatten().map_err(in_sheet)?;
    let mut loader = Loader::new(place.clone());
    let mut contents: Vec<Content> = Vec::new();
    for row in rows {
        let suspects = cache.fetch_row(&row, place).await;
        let check = || {
            let content = loader.load(&row, cache)?;
            if content.song.file().is_some()
                && contents.iter().all(|earlier| earlier.song != content.song)
            {
                content.song.scan(|_| {}).map_err(|error| Problem::at(row.row, "audio", error))?;
            }
            unfairness(&content, settings).map_or(Ok(content), Err)
        };
        let crashed = |error| Problem::at(row.row, "audio", format!("{}: {error}", row.audio));
        let content = watched(crashes, cache, check).map_err(crashed).flatten();
        contents.push(content.map_err(|problem| Refusal { problem, suspects })?);
    }
    Library::new(contents).map_err(in_sheet)
}

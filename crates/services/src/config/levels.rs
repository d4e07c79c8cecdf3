//! Downloads a level sheet with its files, and takes it only when it is whole and fair.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use url::Url;

use super::Config;
use super::crashes::Trial;
use crate::content::check::unfairness;
use crate::content::source::{Downloads, Offline, Place, SHEET};
use crate::content::{Content, Library};
use crate::files::{self, Limit};
use crate::net::cache::{Cache, FileSet, Recheck};
use crate::problem::Problem;

/// One version of a level sheet, as it is kept on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Downloaded {
    link: Url,
    pub files: FileSet,
    /// Each song's length, by file. Measuring an MP3 reads all of it, too slow for a launch.
    frames: BTreeMap<String, u64>,
}

impl Downloaded {
    /// Never touches the network.
    pub fn load(&self, folder: &Path) -> Result<Library, Problem> {
        Library::load(&Place::Web(self.link.clone()), &OnDisk(self, folder))
    }
}

struct OnDisk<'a>(&'a Downloaded, &'a Path);

impl Downloads for OnDisk<'_> {
    fn fetch(&self, url: &Url, limit: Limit) -> Result<PathBuf, String> {
        self.0
            .files
            .file_for(url)
            .map_or_else(|| Offline.fetch(url, limit), |file| Ok(self.1.join(file)))
    }

    fn frames_in(&self, file: &Path) -> Option<u64> {
        self.0.frames.get(file.file_name()?.to_str()?).copied()
    }
}

/// The sheet last tried. One that is refused or interrupted must not cost all its songs again.
#[derive(Default, Serialize, Deserialize)]
struct Attempt {
    sheet: Option<String>,
    /// The files of the row that it was refused at.
    suspects: Vec<Url>,
}

pub(super) struct LevelFetcher {
    attempt_file: PathBuf,
    /// Whether this launch has tried a sheet yet, and whether it has got one whole.
    has_tried: bool,
    has_checked: bool,
}

impl LevelFetcher {
    pub fn new(folder: &Path) -> Self {
        Self { attempt_file: folder.join("attempt.json"), has_tried: false, has_checked: false }
    }

    /// None if `current` is still what is at `link`.
    pub fn fetch(
        &mut self,
        link: Url,
        current: Option<&Downloaded>,
        config: &Config,
        mut cache: Cache,
        trial: &Trial,
    ) -> Result<Option<(Downloaded, Library)>, Problem> {
        cache.fetch(&link, SHEET).map_err(Problem::in_file)?;
        let sheet = cache.used().file_for(&link).cloned();
        let last: Attempt = files::read_json(&self.attempt_file).unwrap_or_default();
        let current = current.filter(|current| current.files.file_for(&link) == sheet.as_ref());
        if current.is_some() && self.has_checked {
            return Ok(None);
        } else if current.is_some() || last.sheet == sheet {
            cache.recheck = Recheck::Tagged;
        }
        if !std::mem::replace(&mut self.has_tried, true) {
            cache.suspects = last.suspects;
        }
        let note = |suspects| {
            files::write_json(&self.attempt_file, &Attempt { sheet: sheet.clone(), suspects }).ok()
        };
        note(Vec::new());
        // Under an unchanged sheet, its files are asked about once a launch, and only by ETag.
        if current.is_some_and(|current| {
            Library::load(&Place::Web(link.clone()), &trial.of(&cache))
                .is_ok_and(|_| cache.used() == current.files)
        }) {
            self.has_checked = true;
            return Ok(None);
        }
        let library = verified_levels(link.clone(), &trial.of(&cache), config)
            .inspect_err(|_| _ = note(cache.latest(2)))?;
        self.has_checked = true;
        let frames = library.contents().iter().filter_map(|Content { song, .. }| {
            Some((song.file()?.file_name()?.to_str()?.to_owned(), song.frames))
        });
        Ok(Some((Downloaded { link, files: cache.used(), frames: frames.collect() }, library)))
    }
}

/// The levels at `link`, if every file downloads and decodes and every level is fair.
pub fn verified_levels(
    link: Url,
    downloads: &dyn Downloads,
    config: &Config,
) -> Result<Library, Problem> {
    let mut decoded = Vec::new();
    Library::load_checking(&Place::Web(link), downloads, |content| {
        let Content { row, song, .. } = content;
        if song.file().is_some() && !decoded.contains(song) {
            song.scan(|_| {}).map_err(|error| Problem::at(row.row, "audio", error))?;
            decoded.push(song.clone());
        }
        unfairness(content, config.settings()).map_or(Ok(()), Err)
    })
}

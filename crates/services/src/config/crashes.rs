//! Counts crashes on disk. A panic ends the process, so nothing in memory can.

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use url::Url;

use crate::content::source::Downloads;
use crate::files::Limit;
use crate::net::cache::Cache;

/// One crash could be anything.
const CRASHES_TO_BLAME: usize = 2;

/// A file that gains a byte when something starts and is removed when it ends well.
#[derive(Clone, Debug)]
pub struct CrashMark(pub(super) PathBuf);

impl CrashMark {
    fn crashes(&self) -> usize {
        fs::read(&self.0).map_or(0, |marks| marks.len())
    }

    pub(super) fn is_to_blame(&self) -> bool {
        self.crashes() >= CRASHES_TO_BLAME
    }

    pub fn set(&self) {
        fs::write(&self.0, vec![b'!'; (self.crashes() + 1).min(9)]).ok();
    }

    pub fn clear(&self) {
        fs::remove_file(&self.0).ok();
    }
}

/// Marks what has been fetched while it is read, before there is a version to go back from.
/// Waiting for the network is never marked, as players often close the game then.
pub struct Trial {
    folder: PathBuf,
    /// A new release may have mended the reader.
    release: String,
    open: Cell<Option<CrashMark>>,
}

impl Trial {
    pub fn new(folder: &Path, release: &semver::Version) -> Self {
        fs::create_dir_all(folder).ok();
        Self { folder: folder.to_owned(), release: release.to_string(), open: Cell::default() }
    }

    pub(super) fn begin(&self, subject: &[u8]) -> Result<(), String> {
        self.end();
        let name = Sha256::new().chain_update(&self.release).chain_update(subject).finalize();
        let mark = CrashMark(self.folder.join(format!("reading-{name:x}")));
        if mark.is_to_blame() {
            return Err("reading it crashed the game twice".to_owned());
        }
        mark.set();
        self.open.set(Some(mark));
        Ok(())
    }

    pub(super) fn end(&self) {
        self.open.take().iter().for_each(CrashMark::clear);
    }

    /// Each file is on trial until the next is asked for.
    pub fn of<'a>(&'a self, cache: &'a Cache) -> impl Downloads {
        Watched { trial: self, cache, so_far: RefCell::default() }
    }
}

struct Watched<'a> {
    trial: &'a Trial,
    cache: &'a Cache,
    /// Every file read yet, as a song's crash may be the fault of its chart or its row.
    so_far: RefCell<Sha256>,
}

impl Downloads for Watched<'_> {
    fn fetch(&self, url: &Url, limit: Limit) -> Result<PathBuf, String> {
        self.trial.end();
        let (file, mut so_far) = (self.cache.fetch(url, limit)?, self.so_far.borrow_mut());
        so_far.update(file.file_name().unwrap_or_default().as_encoded_bytes());
        self.trial.begin(&so_far.clone().finalize())?;
        Ok(file)
    }
}

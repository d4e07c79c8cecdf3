//! Downloaded content. Files are named by what is in them, so a new version never replaces one
//! that is in use, and a damaged one is known by its name.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use donut_host::http::{END_UNKNOWN, Progress, Reply, Request, Validator};
use donut_host::storage::Limit;
use donut_host::{Host, Storage};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::Url;

use crate::level_row::LevelRow;
use crate::sheet::{is_web_page, text_of};
use crate::source::{ALL_FILES, CHART, Files, Place, SONG};

const INDEX: &str = "index.json";
/// A file of this many bytes costs the player little to ask for again.
const CHEAP: usize = 64 << 10;

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    file: String,
    #[serde(flatten)]
    validator: Validator,
}

/// The exact files that one version of a level sheet was made of, by URL.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileSet(BTreeMap<String, String>);

impl FileSet {
    pub fn file_for(&self, url: &Url) -> Option<&String> {
        self.0.get(url.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.values()
    }
}

/// Which of the files that are already here to ask the server about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recheck {
    Everything,
    /// Those with an ETag or a date, which cost almost nothing if unchanged.
    Tagged,
    Nothing,
}

/// One pass over a sheet's files: [`Cache::fetch`] each, then read them through [`Files`].
pub struct Cache {
    host: Host,
    folder: PathBuf,
    pub recheck: Recheck,
    /// Asked about whatever `recheck` says.
    pub suspects: Vec<Url>,
    /// For this pass's files. Others make room for them, unless they are in `keep`.
    pub capacity: Limit,
    pub keep: Vec<FileSet>,
    pub progress: Option<Progress>,
    /// A file came and could not be kept. Asking again would only spend the player's data.
    pub has_wasted: bool,
    index: BTreeMap<String, Entry>,
    used: FileSet,
    /// The size of each file in `used`.
    sizes: BTreeMap<String, u64>,
    failed: BTreeMap<Url, String>,
}

fn name_for(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

impl Cache {
    pub fn open(host: &Host, folder: &Path) -> Self {
        Self {
            index: host.storage.read_json(&folder.join(INDEX)).unwrap_or_default(),
            host: host.clone(),
            folder: folder.to_owned(),
            recheck: Recheck::Everything,
            suspects: Vec::new(),
            capacity: ALL_FILES,
            keep: Vec::new(),
            progress: None,
            has_wasted: false,
            used: FileSet::default(),
            sizes: BTreeMap::new(),
            failed: BTreeMap::new(),
        }
    }

    pub fn used(&self) -> &FileSet {
        &self.used
    }

    /// Each URL is asked for once at most. A failure is reported when the file is opened.
    pub async fn fetch(&mut self, place: &Place, limit: Limit) {
        let Place::Web(url) = place else { return };
        if self.used.file_for(url).is_none() && !self.failed.contains_key(url) {
            match self.download(url, limit).await {
                Ok(file) => self.used.0.insert(url.to_string(), file),
                Err(error) => self.failed.insert(url.clone(), error),
            };
        }
    }

    /// Returns the links that the row names.
    pub async fn fetch_row(&mut self, row: &LevelRow, sheet: &Place) -> Vec<Url> {
        let mut links = Vec::new();
        for (name, limit) in [(&row.chart, CHART), (&row.audio, SONG)] {
            if let Ok(Place::Web(url)) = sheet.beside(name, self) {
                self.fetch(&Place::Web(url.clone()), limit).await;
                links.push(url);
            }
        }
        links
    }

    /// The size of a file that is here and undamaged.
    fn intact_size(&self, file: &str) -> Option<u64> {
        let mut hash = Sha256::new();
        let size =
            io::copy(&mut self.host.storage.open(&self.folder.join(file)).ok()?, &mut hash).ok()?;
        (format!("{:x}", hash.finalize()) == file).then_some(size)
    }

    fn count(&mut self, file: &str, size: u64) -> io::Result<()> {
        self.sizes.insert(file.to_owned(), size);
        if self.sizes.values().sum::<u64>() > self.capacity.bytes {
            Err(self.capacity.error())
        } else {
            Ok(())
        }
    }

    async fn download(&mut self, url: &Url, limit: Limit) -> Result<String, String> {
        let known = self
            .index
            .get(url.as_str())
            .and_then(|entry| Some((entry.clone(), self.intact_size(&entry.file)?)));
        let is_trusted = known.as_ref().is_some_and(|(entry, _)| match self.recheck {
            _ if self.suspects.contains(url) => false,
            Recheck::Everything => false,
            Recheck::Tagged => !entry.validator.is_known(),
            Recheck::Nothing => true,
        });
        let reply = if is_trusted {
            Reply::Unchanged
        } else {
            let have = known.as_ref().map(|(entry, _)| entry.validator.clone()).unwrap_or_default();
            let request = Request {
                have,
                progress: self.progress.clone(),
                ..Request::get(url.clone(), limit)
            };
            self.host.http.fetch(request).await.map_err(|failure| {
                self.has_wasted |= failure.is_too_big;
                failure.reason
            })?
        };
        let Reply::Body(body) = reply else {
            let (entry, size) =
                known.ok_or("the server says that it is unchanged, but it is not here")?;
            return self
                .count(&entry.file, size)
                .map(|()| entry.file)
                .map_err(|error| error.to_string());
        };
        if is_web_page(&text_of(&body.bytes[..body.bytes.len().min(256)])) {
            return Err(
                "the link gives a web page, not the file: share it with anyone who has the link"
                    .to_owned(),
            );
        } else if body.may_be_cut {
            self.has_wasted |= body.bytes.len() > CHEAP;
            return Err(END_UNKNOWN.to_owned());
        }
        let entry = Entry { file: name_for(&body.bytes), validator: body.validator };
        self.store(url, &entry, &body.bytes).map(|()| entry.file).map_err(|error| {
            self.has_wasted = true;
            error.to_string()
        })
    }

    fn store(&mut self, url: &Url, entry: &Entry, bytes: &[u8]) -> io::Result<()> {
        self.count(&entry.file, bytes.len() as u64)?;
        if self.intact_size(&entry.file).is_none() {
            self.make_room(bytes.len() as u64)?;
            self.host.storage.write(&self.folder.join(&entry.file), bytes)?;
        }
        self.index.insert(url.to_string(), entry.clone());
        self.host.storage.write_json(&self.folder.join(INDEX), &self.index)
    }

    /// Removes the oldest files that nothing needs.
    fn make_room(&mut self, more: u64) -> io::Result<()> {
        let storage = &self.host.storage;
        let names = storage.list(&self.folder)?.into_iter().filter(|name| name != INDEX);
        let mut files: Vec<_> = names
            .filter_map(|name| Some((storage.about(&self.folder.join(&name)).ok()?, name)))
            .collect();
        files.sort_by_key(|(about, _)| about.changed);
        let mut total = more + files.iter().map(|(about, _)| about.bytes).sum::<u64>();
        for (about, name) in files {
            let is_needed = || {
                self.sizes.contains_key(&name)
                    || self.keep.iter().flat_map(FileSet::names).any(|kept| *kept == name)
            };
            if total > self.capacity.bytes && !is_needed() {
                storage.remove(&self.folder.join(&name))?;
                self.index.retain(|_, entry| entry.file != name);
                total -= about.bytes;
            }
        }
        Ok(())
    }
}

impl Files for Cache {
    fn storage(&self) -> Option<&Arc<dyn Storage>> {
        Some(&self.host.storage)
    }

    fn downloaded(&self, url: &Url) -> Result<PathBuf, String> {
        match self.used.file_for(url) {
            Some(file) => Ok(self.folder.join(file)),
            None => {
                Err(self.failed.get(url).map_or("it was not asked for", String::as_str).to_owned())
            }
        }
    }
}

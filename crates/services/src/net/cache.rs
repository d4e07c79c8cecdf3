//! Downloaded content. Files are named by what is in them, so a new version never replaces one
//! that is in use.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::Url;

use super::{Client, Reply, Request};
use crate::content::source::Downloads;
use crate::files::{self, Limit};
use crate::sheet::is_web_page;

pub const CAPACITY: Limit = Limit { bytes: 200 << 20, name: "200 MB of downloads" };
const INDEX: &str = "index.json";

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    file: String,
    etag: Option<String>,
}

/// The exact files that one version of a level sheet was made of, by URL.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileSet(BTreeMap<String, String>);

impl FileSet {
    pub fn file_for(&self, url: &Url) -> Option<&String> {
        self.0.get(url.as_str())
    }
}

/// Which of the files that are already here to ask the server about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recheck {
    Everything,
    /// Those with an ETag, which cost almost nothing if unchanged.
    Tagged,
    Nothing,
}

type Progress = Box<dyn Fn(u64, Option<u64>) + Send + Sync>;

/// One pass over a sheet's files. Each URL is asked for once at most.
pub struct Cache {
    folder: PathBuf,
    client: Client,
    pub recheck: Recheck,
    /// Asked about whatever `recheck` says.
    pub suspects: Vec<Url>,
    pub capacity: Limit,
    /// Files that making room must not remove, beyond those of this pass.
    pub keep: Vec<FileSet>,
    pub progress: Progress,
    index: Mutex<BTreeMap<String, Entry>>,
    used: Mutex<FileSet>,
    asked: Mutex<Vec<Url>>,
}

impl Cache {
    pub fn open(folder: &Path, client: Client) -> Self {
        let index = Mutex::new(files::read_json(&folder.join(INDEX)).unwrap_or_default());
        Self {
            folder: folder.to_owned(),
            client,
            recheck: Recheck::Everything,
            suspects: Vec::new(),
            capacity: CAPACITY,
            keep: Vec::new(),
            progress: Box::new(|_, _| {}),
            index,
            used: Mutex::default(),
            asked: Mutex::default(),
        }
    }

    pub fn used(&self) -> FileSet {
        self.used.lock().expect("not poisoned").clone()
    }

    /// The last `count` URLs asked for.
    pub fn latest(&self, count: usize) -> Vec<Url> {
        self.asked.lock().expect("not poisoned").iter().rev().take(count).cloned().collect()
    }

    fn download(&self, url: &Url, limit: Limit) -> Result<String, String> {
        let known = self.index.lock().expect("not poisoned").get(url.as_str()).cloned();
        let known = known.filter(|entry| self.folder.join(&entry.file).exists());
        let is_trusted = |entry: &&Entry| {
            self.recheck == Recheck::Nothing
                || self.recheck == Recheck::Tagged && entry.etag.is_none()
        };
        if let Some(entry) =
            known.as_ref().filter(is_trusted).filter(|_| !self.suspects.contains(url))
        {
            return Ok(entry.file.clone());
        }
        let etag = known.as_ref().and_then(|entry| entry.etag.as_deref());
        let reply = self.client.fetch(Request {
            etag,
            progress: &self.progress,
            ..Request::get(url, limit)
        });
        let Reply::Body { bytes, etag } = reply.map_err(|failure| failure.reason)? else {
            return Ok(known.map(|entry| entry.file).unwrap_or_default());
        };
        if is_web_page(&crate::sheet::text_of(&bytes[..bytes.len().min(256)])) {
            return Err(
                "the link gives a web page, not the file: share it with anyone who has the link"
                    .to_owned(),
            );
        }
        let file = format!("{:x}", Sha256::digest(&bytes));
        let mut index = self.index.lock().expect("not poisoned");
        let mut store = || {
            if !self.folder.join(&file).exists() {
                self.make_room(bytes.len() as u64)?;
                files::replace(&self.folder.join(&file), &bytes)?;
            }
            index.insert(url.to_string(), Entry { file: file.clone(), etag: etag.clone() });
            index.retain(|_, entry| self.folder.join(&entry.file).exists());
            files::write_json(&self.folder.join(INDEX), &*index)
        };
        store().map_err(|error| error.to_string())?;
        Ok(file)
    }

    /// Removes the oldest files that nothing needs.
    fn make_room(&self, more: u64) -> std::io::Result<()> {
        let listing = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|file| file.file_name() != INDEX);
        let mut files: Vec<_> =
            listing.filter_map(|file| Some((file.metadata().ok()?, file))).collect();
        files.sort_by_key(|(about, _)| about.modified().ok());
        let (mut total, used) =
            (more + files.iter().map(|(about, _)| about.len()).sum::<u64>(), self.used());
        for (about, file) in files {
            let needed = || {
                self.keep
                    .iter()
                    .chain([&used])
                    .flat_map(|set| set.0.values())
                    .any(|name| file.file_name() == **name)
            };
            if total > self.capacity.bytes && !needed() {
                fs::remove_file(file.path())?;
                total -= about.len();
            }
        }
        if total > self.capacity.bytes { Err(self.capacity.error()) } else { Ok(()) }
    }
}

impl Downloads for Cache {
    fn fetch(&self, url: &Url, limit: Limit) -> Result<PathBuf, String> {
        self.asked.lock().expect("not poisoned").push(url.clone());
        let seen = self.used.lock().expect("not poisoned").file_for(url).cloned();
        let file = seen.map_or_else(|| self.download(url, limit), Ok)?;
        self.used.lock().expect("not poisoned").0.insert(url.to_string(), file.clone());
        Ok(self.folder.join(file))
    }
}

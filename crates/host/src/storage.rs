//! Files: read with a size limit, and written all or nothing.

use std::io::{self, Read, Seek};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A size limit and what to call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub bytes: u64,
    pub name: &'static str,
}

impl Limit {
    pub fn error(self) -> io::Error {
        io::Error::new(io::ErrorKind::FileTooLarge, format!("over the limit of {}", self.name))
    }

    pub fn read(self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.take(self.bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > self.bytes { Err(self.error()) } else { Ok(bytes) }
    }
}

pub trait Reader: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Reader for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct About {
    pub bytes: u64,
    /// Larger for a later write.
    pub changed: u128,
}

/// Held for as long as the lock is.
pub type Lock = Box<dyn Send + Sync>;

/// Writing makes any folders that are needed.
pub trait Storage: Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>>;
    fn about(&self, path: &Path) -> io::Result<About>;
    /// The names in a folder; none if there is no such folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
    /// After a crash or an error, `path` holds the whole old file or the whole new one.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// This and `remove` work on a full disk.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Fails with `WouldBlock` while another copy of the game holds it. A kill releases it.
    fn lock(&self, path: &Path) -> io::Result<Lock>;
}

/// There is no such file, as opposed to one that could not be read.
pub fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

const OWN_FILE: Limit = Limit { bytes: 64 << 20, name: "64 MB for one of the game's own files" };

impl dyn Storage {
    pub fn read(&self, path: &Path, limit: Limit) -> io::Result<Vec<u8>> {
        limit.read(self.open(path)?)
    }

    /// For a file that the game wrote.
    pub fn read_own(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(path, OWN_FILE)
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.about(path).is_ok()
    }

    pub fn read_json<T: DeserializeOwned>(&self, path: &Path) -> io::Result<T> {
        Ok(serde_json::from_slice(&self.read_own(path)?)?)
    }

    pub fn write_json(&self, path: &Path, value: &impl Serialize) -> io::Result<()> {
        self.write(path, &serde_json::to_vec(value)?)
    }
}

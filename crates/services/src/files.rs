//! Reading with a size limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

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

    pub fn read_file(self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(File::open(path)?)
    }
}

/// After a crash or an error, `path` holds the whole old file or the whole new one.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

pub fn write_json(path: &Path, value: &impl serde::Serialize) -> io::Result<()> {
    replace(path, &serde_json::to_vec(value)?)
}

/// For caches, which can be made again: a missing or damaged file is the same as none.
pub fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

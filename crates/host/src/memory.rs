//! Storage that keeps nothing past the process, and a wrapper with which tests make any fail.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use crate::storage::{About, Lock, Reader, Storage};
use crate::tasks::lock;

#[derive(Default)]
struct Files {
    /// Each with the number of the write that made it.
    files: BTreeMap<PathBuf, (Arc<[u8]>, u128)>,
    writes: u128,
    locks: BTreeMap<PathBuf, Weak<()>>,
}

#[derive(Default)]
pub struct Memory(Mutex<Files>);

impl Memory {
    fn get(&self, path: &Path) -> io::Result<(Arc<[u8]>, u128)> {
        lock(&self.0).files.get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }
}

impl Storage for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(Cursor::new(self.get(path)?.0)))
    }

    fn about(&self, path: &Path) -> io::Result<About> {
        self.get(path).map(|(bytes, changed)| About { bytes: bytes.len() as u64, changed })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let all = lock(&self.0);
        let inside = all.files.keys().filter(|path| path.parent() == Some(folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let all = &mut *lock(&self.0);
        all.writes += 1;
        all.files.insert(path.to_owned(), (bytes.into(), all.writes));
        Ok(())
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write(path, &[&self.get(path).unwrap_or_default().0, bytes].concat())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let files = &mut lock(&self.0).files;
        let file = files.remove(from).ok_or(ErrorKind::NotFound)?;
        files.insert(to.to_owned(), file);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        lock(&self.0).files.remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let locks = &mut lock(&self.0).locks;
        if locks.get(path).is_some_and(|holder| holder.strong_count() > 0) {
            return Err(ErrorKind::WouldBlock.into());
        }
        let held = Arc::new(());
        locks.insert(path.to_owned(), Arc::downgrade(&held));
        Ok(Box::new(held))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Needs free space.
    Write,
    /// A rename or a removal.
    Move,
}

/// Asks `allow` before each access.
pub struct Guarded<F> {
    pub inner: Arc<dyn Storage>,
    pub allow: F,
}

impl<F: Fn(Access, &Path) -> io::Result<()> + Send + Sync> Storage for Guarded<F> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        (self.allow)(Access::Read, path)?;
        self.inner.open(path)
    }

    fn about(&self, path: &Path) -> io::Result<About> {
        (self.allow)(Access::Read, path)?;
        self.inner.about(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        (self.allow)(Access::Read, folder)?;
        self.inner.list(folder)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        (self.allow)(Access::Write, path)?;
        self.inner.write(path, bytes)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        (self.allow)(Access::Write, path)?;
        self.inner.append(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        (self.allow)(Access::Move, from)?;
        self.inner.rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        (self.allow)(Access::Move, path)?;
        self.inner.remove(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        self.inner.lock(path)
    }
}

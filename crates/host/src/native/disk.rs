//! The file system.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use atomic_write_file::AtomicWriteFile;

use crate::storage::{About, Lock, Reader, Storage, is_missing};

pub struct Disk;

fn make_folder_for(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
}

fn open_to_append(path: &Path) -> io::Result<File> {
    make_folder_for(path)?;
    OpenOptions::new().create(true).append(true).open(path)
}

impl Storage for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(File::open(path)?))
    }

    fn about(&self, path: &Path) -> io::Result<About> {
        let about = path.metadata()?;
        let changed = about.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Ok(About { bytes: about.len(), changed })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        match fs::read_dir(folder) {
            Err(error) if is_missing(&error) => Ok(Vec::new()),
            files => {
                files?.map(|file| Ok(file?.file_name().to_string_lossy().into_owned())).collect()
            }
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        make_folder_for(path)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        open_to_append(path)?.write_all(bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file = open_to_append(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // Android has no such lock, and runs only one copy of an app.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Box::new(Held(file))),
        }
    }
}

struct Held(File);

impl Drop for Held {
    /// Closing is not enough while a child process that is just starting shares the file.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

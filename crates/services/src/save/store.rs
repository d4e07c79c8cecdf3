//! Keeps `save.json` and its last good copy, and never overwrites a file it could not read.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Save, SaveError};
use crate::files::{self, Limit};

const SAVE: &str = "save.json";
const BACKUP: &str = "save.backup.json";
const LIMIT: Limit = Limit { bytes: 8 << 20, name: "8 MB for a save" };

/// What the player must be told about their save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The save was damaged and its copy is in use.
    Restored,
    /// Both were damaged; they are set aside and the game starts afresh.
    Unreadable,
    /// A newer version's save is set aside.
    Newer,
}

#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    /// Files that could be neither read nor moved, and so must not be written.
    stuck: Vec<(&'static str, &'static str)>,
}

impl Store {
    pub fn open(folder: &Path) -> (Self, Save, Option<Notice>) {
        let mut store = Self { folder: folder.to_owned(), stuck: Vec::new() };
        store.remove_abandoned_writes();
        store
            .take_back_newer()
            .unwrap_or_else(|error| log::warn!("cannot take back a newer save: {error}"));
        let (main, backup) = (store.load(SAVE), store.load(BACKUP));
        let newer =
            [&main, &backup].iter().any(|file| matches!(file, Some(Err(SaveError::Newer(_)))));
        let (save, notice) = match (main, backup) {
            (Some(Ok(save)), _) => return (store, save, None),
            (None, None) => return (store, Save::default(), None),
            (_, Some(Ok(save))) => (save, Notice::Restored),
            _ => (Save::default(), Notice::Unreadable),
        };
        (store, save, Some(if newer { Notice::Newer } else { notice }))
    }

    /// None if there is no such file. One that cannot be used is set aside.
    fn load(&mut self, name: &'static str) -> Option<Result<Save, SaveError>> {
        let loaded = match LIMIT.read_file(&self.folder.join(name)) {
            Ok(bytes) => Save::parse(&bytes),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return None;
            }
            Err(error) => Err(SaveError::Damaged(error.to_string())),
        };
        if let Err(error) = &loaded {
            log::warn!("{name}: {error}");
            let reason = if matches!(error, SaveError::Newer(_)) { "newer" } else { "damaged" };
            if self.set_aside(name, reason).is_err() {
                self.stuck.push((name, reason));
            }
        }
        Some(loaded)
    }

    fn set_aside(&self, name: &str, reason: &str) -> io::Result<()> {
        let mut places =
            (1_u32..).map(|number| self.folder.join(format!("save.{reason}-{number}.json")));
        fs::rename(self.folder.join(name), places.find(|place| !place.exists()).unwrap_or_default())
    }

    /// Once the game has been updated, a save that was too new for it comes back into use. What
    /// was played meanwhile is set aside in its turn.
    fn take_back_newer(&self) -> io::Result<()> {
        let files = (1_u32..).map(|number| self.folder.join(format!("save.newer-{number}.json")));
        let opens =
            |file: &PathBuf| LIMIT.read_file(file).is_ok_and(|bytes| Save::parse(&bytes).is_ok());
        let files: Vec<_> = files.take_while(|file| file.exists()).filter(opens).collect();
        // Later ones are its copies, or were played on top of a fresh start.
        for file in files.iter().rev() {
            if self.folder.join(SAVE).exists() {
                self.set_aside(SAVE, "replaced")?;
            }
            fs::rename(file, self.folder.join(SAVE))?;
        }
        Ok(())
    }

    /// A kill in the middle of a write leaves its hidden temporary file behind.
    fn remove_abandoned_writes(&self) {
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if file.file_name().to_string_lossy().starts_with(".save.") {
                fs::remove_file(file.path()).ok();
            }
        }
    }

    pub fn write(&mut self, save: &Save) -> io::Result<()> {
        while let Some(&(name, reason)) = self.stuck.last() {
            self.set_aside(name, reason)?;
            self.stuck.pop();
        }
        let bytes = save.to_bytes();
        files::replace(&self.folder.join(SAVE), &bytes)?;
        files::replace(&self.folder.join(BACKUP), &bytes)
    }
}

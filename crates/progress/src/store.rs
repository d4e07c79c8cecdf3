//! Keeps `save.json` and its last good copy. It never writes over or moves a file that it could
//! not read: play then goes into a file of its own, and is merged in once the rest can be read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use donut_host::storage::{Limit, Lock, is_missing};
use donut_host::{Storage, fresh_id};
use donut_rules::fingerprint::Fingerprint;
use serde::{Deserialize, Serialize};

use crate::save::{Save, SaveError, VERSION};

const SAVE: &str = "save.json";
const BACKUP: &str = "save.backup.json";
/// Format 1 had no limit on song titles, so this is far above anything written now.
const LIMIT: Limit = Limit { bytes: 64 << 20, name: "64 MB for a save" };
const READ_ATTEMPTS: usize = 3;

/// What the player must be told about their save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The save was damaged and its copy is in use.
    Restored,
    /// Both were damaged; they are set aside and the game starts afresh.
    Unreadable,
    /// A newer version's save is set aside.
    Newer,
    /// The save could not be read this time. It is untouched, and new play is kept beside it.
    Unreachable,
    /// Progress that could not be read before is back.
    Recovered,
}

/// Another copy of the game is using the folder.
#[derive(Debug)]
pub struct AlreadyOpen;

/// One launch's play while the save could not be read.
#[derive(Serialize, Deserialize)]
struct Meanwhile {
    version: u64,
    id: String,
    base: Save,
    later: Save,
}

/// A change to a file that has to wait for the next write.
#[derive(Debug)]
enum Chore {
    SetAside { name: String, reason: &'static str },
    Remove(String),
}

pub struct Store {
    storage: Arc<dyn Storage>,
    folder: PathBuf,
    today: i64,
    _lock: Option<Lock>,
    /// Some file could not be read, so none that is here may be changed.
    is_blocked: bool,
    /// Where play goes while blocked.
    meanwhile: Option<Meanwhile>,
    meanwhile_file: Option<String>,
    /// Damaged files, which must be out of the way before anything is written.
    before_write: Vec<Chore>,
    /// Files that have been merged in, and can go once the result is safe.
    after_write: Vec<Chore>,
    written: Option<Save>,
}

/// The names `save.REASON-N.json` among `names`, in order of N.
fn numbered(names: &[String], reason: &str) -> Vec<(u32, String)> {
    let number = |name: &str| {
        name.strip_prefix("save.")?
            .strip_prefix(reason)?
            .strip_prefix('-')?
            .strip_suffix(".json")?
            .parse()
            .ok()
    };
    let mut found: Vec<_> =
        names.iter().filter_map(|name| Some((number(name)?, name.clone()))).collect();
    found.sort_unstable();
    found
}

fn retried<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    (1..READ_ATTEMPTS).fold(attempt(), |result, _| result.or_else(|_| attempt()))
}

impl Store {
    /// `today` is the local day.
    pub fn open(
        storage: Arc<dyn Storage>,
        folder: &Path,
        today: i64,
    ) -> Result<(Self, Save, Option<Notice>), AlreadyOpen> {
        let lock = match storage.lock(&folder.join("device/lock")) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Err(AlreadyOpen),
            lock => lock.ok(),
        };
        let mut store = Self {
            storage,
            folder: folder.to_owned(),
            today,
            _lock: lock,
            is_blocked: false,
            meanwhile: None,
            meanwhile_file: None,
            before_write: Vec::new(),
            after_write: Vec::new(),
            written: None,
        };
        let (save, notice) = store.load();
        Ok((store, save, notice))
    }

    fn load(&mut self) -> (Save, Option<Notice>) {
        let listing = retried(|| self.storage.list(&self.folder));
        self.is_blocked = listing.is_err();
        let names = listing.unwrap_or_default();
        // A kill in the middle of a write leaves its hidden temporary file behind.
        for name in names.iter().filter(|name| name.starts_with(".save.")) {
            self.storage.remove(&self.folder.join(name)).ok();
        }

        let (mut save, mut notice) = self.load_main();
        self.written = notice.is_none().then(|| save.clone());
        let seen = std::mem::take(&mut save.merged);
        let mut merges = Merges { seen, into: save, is_changed: false };
        // A save that was too new opens after an update, and 0.1.0 called a save damaged when it had
        // only failed to read it.
        for reason in ["newer", "damaged"] {
            let saves = self.set_aside_saves(&names, reason);
            self.take_back(&saves, &mut merges);
        }
        self.merge_meanwhile(&names, &mut merges);
        let save = merges.into.within_range();
        if self.is_blocked {
            let meanwhile = Meanwhile {
                version: VERSION,
                id: fresh_id(),
                base: save.clone(),
                later: save.clone(),
            };
            self.meanwhile = Some(meanwhile);
            self.written = Some(save.clone());
            notice = Some(Notice::Unreachable);
        } else if merges.is_changed {
            notice = Some(Notice::Recovered);
        }
        (save, notice)
    }

    /// None if there is no such file, or it cannot be read, which blocks the store.
    fn read(&mut self, name: &str) -> Option<Vec<u8>> {
        let read = || match self.storage.read(&self.folder.join(name), LIMIT) {
            Err(error) if is_missing(&error) => Ok(None),
            // As good as empty: it is not a save, and never will be.
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(Some(Vec::new())),
            result => result.map(Some),
        };
        retried(read).unwrap_or_else(|error| {
            log::warn!("cannot read {name}: {error}");
            self.is_blocked = true;
            None
        })
    }

    fn parse(&self, bytes: &[u8]) -> Result<Save, SaveError> {
        let mut save = Save::parse(bytes)?;
        save.gift.migrate(self.today);
        Ok(save)
    }

    fn load_main(&mut self) -> (Save, Option<Notice>) {
        let mut notice = None;
        for name in [SAVE, BACKUP] {
            let Some(bytes) = self.read(name) else { continue };
            match self.parse(&bytes) {
                Ok(save) if name == SAVE => return (save, None),
                Ok(save) => {
                    return (
                        save,
                        notice.filter(|&it| it == Notice::Newer).or(Some(Notice::Restored)),
                    );
                }
                Err(error) => {
                    log::warn!("{name}: {error}");
                    let is_newer = matches!(error, SaveError::Newer(_));
                    notice = if is_newer {
                        Some(Notice::Newer)
                    } else {
                        notice.or(Some(Notice::Unreadable))
                    };
                    let reason = if is_newer { "newer" } else { "damaged" };
                    self.before_write.push(Chore::SetAside { name: name.to_owned(), reason });
                }
            }
        }
        (Save::default(), notice)
    }

    /// The files set aside for `reason` that open, each with what identifies it. Newest first.
    fn set_aside_saves(&mut self, names: &[String], reason: &str) -> Vec<(String, String, Save)> {
        let open = |(_, name): (u32, String)| {
            let bytes = self.read(&name)?;
            let id = format!("{:08x}-{}", Fingerprint::of_bytes(&bytes), bytes.len());
            Some((name, id, self.parse(&bytes).ok()?))
        };
        numbered(names, reason).into_iter().rev().filter_map(open).collect()
    }

    /// Play either started afresh, when both copies were set aside, or went on from the other copy.
    fn take_back(&mut self, saves: &[(String, String, Save)], merges: &mut Merges) {
        for (name, id, old) in saves {
            let is_pair = saves.iter().filter(|(_, other, _)| other == id).count() > 1;
            if merges.is_new(id) && (is_pair || !merges.into.descends_from(old)) {
                let mut whole = Save { merged: merges.into.merged.clone(), ..old.clone() };
                whole.merge(&Save::default(), &merges.into, self.today);
                merges.into = whole;
                merges.is_changed = true;
            }
            self.after_write.push(Chore::SetAside { name: name.clone(), reason: "recovered" });
        }
    }

    fn merge_meanwhile(&mut self, names: &[String], merges: &mut Merges) {
        for (_, name) in numbered(names, "meanwhile") {
            let Some(bytes) = self.read(&name) else { continue };
            let played = serde_json::from_slice::<Meanwhile>(&bytes).ok();
            let Some(played) = played.filter(|played| played.version <= VERSION) else { continue };
            if merges.is_new(&played.id) {
                merges.into.merge(&played.base, &played.later, self.today);
                merges.is_changed = true;
            }
            self.after_write.push(Chore::Remove(name));
        }
    }

    fn free_name(&self, reason: &str) -> io::Result<String> {
        let taken = numbered(&self.storage.list(&self.folder)?, reason);
        Ok(format!(
            "save.{reason}-{}.json",
            taken.last().map_or(1, |(number, _)| number.saturating_add(1))
        ))
    }

    fn carry_out(&self, chore: &Chore) -> io::Result<()> {
        match chore {
            Chore::SetAside { name, reason } => self
                .storage
                .rename(&self.folder.join(name), &self.folder.join(self.free_name(reason)?)),
            Chore::Remove(name) => self.storage.remove(&self.folder.join(name)),
        }
    }

    fn write_file(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() as u64 > LIMIT.bytes {
            return Err(LIMIT.error());
        }
        self.storage.write(&self.folder.join(name), bytes)
    }

    /// A save that has not changed is not written.
    pub fn write(&mut self, save: &Save) -> io::Result<()> {
        if self.written.as_ref() == Some(save) {
            return Ok(());
        }
        // A write that fails half-way has left one file different from the last whole write.
        self.written = None;
        if self.is_blocked {
            self.write_meanwhile(save)?
        } else {
            self.write_main(save)?
        }
        self.written = Some(save.clone());
        Ok(())
    }

    fn write_meanwhile(&mut self, save: &Save) -> io::Result<()> {
        let name = self.meanwhile_file.clone().map_or_else(|| self.free_name("meanwhile"), Ok)?;
        self.meanwhile_file = Some(name.clone());
        self.meanwhile.iter_mut().for_each(|played| played.later.clone_from(save));
        self.write_file(&name, &serde_json::to_vec(&self.meanwhile)?)
    }

    fn write_main(&mut self, save: &Save) -> io::Result<()> {
        while let Some(chore) = self.before_write.first() {
            self.carry_out(chore)?;
            self.before_write.remove(0);
        }
        let bytes = save.to_bytes();
        self.write_file(SAVE, &bytes)?;
        self.write_file(BACKUP, &bytes)?;
        // One that stays is known by its id at the next launch.
        for chore in std::mem::take(&mut self.after_write) {
            self.carry_out(&chore).ok();
        }
        Ok(())
    }
}

/// A save, as other files are merged into it.
struct Merges {
    into: Save,
    /// The ids that it already held. It goes on holding those whose files are still here.
    seen: std::collections::BTreeSet<String>,
    is_changed: bool,
}

impl Merges {
    fn is_new(&mut self, id: &str) -> bool {
        self.into.merged.insert(id.to_owned()) && !self.seen.contains(id)
    }
}

//! Where a content file is: in the game, on disk or on the web.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use url::Url;

use crate::shipped::Shipped;

use donut_host::storage::{Limit, Reader, Storage};

pub const SONG: Limit = Limit { bytes: 30 << 20, name: "30 MB for a song" };
pub const CHART: Limit =
    Limit { bytes: donut_rules::chart::MAX_CHART_BYTES as u64, name: "2 MB for a chart" };
pub const SHEET: Limit = Limit { bytes: 4 << 20, name: "4 MB for a level sheet" };

/// What the files of one sheet may add up to.
pub const ALL_FILES: Limit =
    Limit { bytes: 200 << 20, name: "200 MB of songs and charts for a sheet" };

const NOT_ARRIVED: &str = "it is still being downloaded";

/// Where the files that a sheet names are found. Nothing here waits for the network.
pub trait Files {
    /// None if only shipped files can be had.
    fn storage(&self) -> Option<&Arc<dyn Storage>> {
        None
    }

    fn downloaded(&self, _url: &Url) -> Result<PathBuf, String> {
        Err("it has not been downloaded".to_owned())
    }

    /// The length of a downloaded song, if it has been measured before.
    fn frames_in(&self, _file: &Path) -> Option<u64> {
        None
    }
}

pub struct ShippedOnly;

impl Files for ShippedOnly {}

/// For content that names no URL.
impl Files for Arc<dyn Storage> {
    fn storage(&self) -> Option<&Arc<dyn Storage>> {
        Some(self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Shipped(String),
    File(PathBuf),
    Web(Url),
}

/// A file that is ready to read.
#[derive(Clone)]
pub enum Blob {
    Shipped(&'static Shipped),
    File(Arc<dyn Storage>, PathBuf),
}

/// Which file it is, without reading it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Identity<P> {
    Name(&'static str),
    Path(P),
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        self.identity::<&Path>() == other.identity()
    }
}

impl Eq for Blob {}

fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

impl Place {
    pub fn shipped_levels() -> Self {
        Self::Shipped("levels.csv".to_owned())
    }

    /// A URL or a path, as typed by the person running the program.
    pub fn typed(text: &str) -> Self {
        web_address(text.trim()).map_or_else(|| Self::File(text.into()), Self::Web)
    }

    /// The file that a sheet here means by `name`. A shipped song's path means that song,
    /// unless a local sheet has such a file beside it. A sheet on the web never gets a local file.
    pub fn beside(&self, name: &str, files: &dyn Files) -> Result<Self, String> {
        if let Some(url) = web_address(name).filter(|_| !matches!(self, Self::Web(_))) {
            return Ok(Self::Web(url));
        }
        let name = name.replace('\\', "/");
        let shipped = Blob::shipped(&name).map(|_| Self::Shipped(name.clone()));
        match self {
            Self::Shipped(_) => Ok(Self::Shipped(name)),
            Self::File(sheet) => {
                let path = sheet.parent().unwrap_or(Path::new("")).join(&name);
                let exists = || files.storage().is_some_and(|storage| storage.exists(&path));
                Ok(shipped.filter(|_| !exists()).unwrap_or(Self::File(path)))
            }
            Self::Web(sheet) => shipped
                .or_else(|| {
                    web_address(sheet.join(&name).ok()?.as_str())
                        .filter(|url| donut_host::links::may_lead_to(sheet, url))
                        .map(Self::Web)
                })
                .ok_or_else(|| "a sheet on the web cannot name a file on the device".to_owned()),
        }
    }

    pub fn open(&self, limit: Limit, files: &dyn Files) -> Result<Blob, String> {
        let path = match self {
            Self::Shipped(name) => {
                return Blob::shipped(name).ok_or_else(|| "the game has no such file".to_owned());
            }
            Self::Web(url) => files.downloaded(url)?,
            Self::File(path) => path.clone(),
        };
        let storage = files.storage().ok_or("only the game's own files can be read here")?;
        match storage.about(&path) {
            Ok(file) if file.bytes > limit.bytes => Err(limit.error().to_string()),
            Ok(_) => Ok(Blob::File(storage.clone(), path)),
            Err(error) => Err(error.to_string()),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shipped(name) => name.fmt(out),
            Self::File(path) => path.display().fmt(out),
            Self::Web(url) => url.fmt(out),
        }
    }
}

impl Blob {
    /// `name` is a path under `assets/`.
    pub fn shipped(name: &str) -> Option<Self> {
        Shipped::named(name).map(Self::Shipped)
    }

    /// False while a browser is still downloading it.
    pub fn has_arrived(&self) -> bool {
        !matches!(self, Self::Shipped(file) if file.bytes().is_none())
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::File(_, path) = self { Some(path) } else { None }
    }

    pub(crate) fn identity<'a, P: From<&'a Path>>(&'a self) -> Identity<P> {
        match self {
            Self::Shipped(file) => Identity::Name(file.name),
            Self::File(_, path) => Identity::Path(path.as_path().into()),
        }
    }

    /// What it takes up beyond the game itself.
    pub(crate) fn extra_bytes(&self) -> u64 {
        match self {
            Self::Shipped(_) => 0,
            Self::File(storage, path) => storage.about(path).map_or(0, |about| about.bytes),
        }
    }

    pub(crate) fn reader(&self) -> io::Result<Box<dyn Reader>> {
        match self {
            Self::Shipped(file) => Ok(Box::new(Cursor::new(
                file.bytes().ok_or_else(|| io::Error::other(NOT_ARRIVED))?,
            ))),
            Self::File(storage, path) => storage.open(path),
        }
    }

    pub fn read(&self, limit: Limit) -> Result<Cow<'static, [u8]>, String> {
        match self {
            Self::Shipped(file) => Ok(Cow::Borrowed(file.bytes().ok_or(NOT_ARRIVED)?)),
            Self::File(storage, path) => {
                storage.read(path, limit).map(Cow::Owned).map_err(|error| error.to_string())
            }
        }
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shipped(file) => out.write_str(file.name),
            Self::File(_, path) => path.fmt(out),
        }
    }
}

//! Where a content file is: in the game, on disk or on the web.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use url::Url;

use crate::files::Limit;

pub const SONG: Limit = Limit { bytes: 30 << 20, name: "30 MB for a song" };
pub const CHART: Limit =
    Limit { bytes: donut_rules::chart::MAX_CHART_BYTES as u64, name: "2 MB for a chart" };
pub const SHEET: Limit = Limit { bytes: 4 << 20, name: "4 MB for a level sheet" };

static SONGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/songs");
static SOUNDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/sounds");
static LEVELS: &[u8] = include_bytes!("../../../../assets/levels.csv");

/// Turns a URL into a file on disk.
pub trait Downloads {
    fn fetch(&self, url: &Url, limit: Limit) -> Result<PathBuf, String>;

    /// The length of a fetched song, if it has been measured before.
    fn frames_in(&self, _file: &Path) -> Option<u64> {
        None
    }
}

/// For content that names no URL.
pub struct Offline;

impl Downloads for Offline {
    fn fetch(&self, _: &Url, _: Limit) -> Result<PathBuf, String> {
        Err("it has not been downloaded".to_owned())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Shipped(String),
    File(PathBuf),
    Web(Url),
}

/// A file that is ready to read.
#[derive(Clone, PartialEq, Eq)]
pub enum Blob {
    Shipped(&'static [u8]),
    File(PathBuf),
}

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
    pub fn beside(&self, name: &str) -> Result<Self, String> {
        if let Some(url) = web_address(name).filter(|_| !matches!(self, Self::Web(_))) {
            return Ok(Self::Web(url));
        }
        let name = name.replace('\\', "/");
        let shipped = Blob::shipped(&name).map(|_| Self::Shipped(name.clone()));
        match self {
            Self::Shipped(_) => Ok(Self::Shipped(name)),
            Self::File(sheet) => {
                let path = sheet.parent().unwrap_or(Path::new("")).join(&name);
                Ok(shipped.filter(|_| !path.exists()).unwrap_or(Self::File(path)))
            }
            Self::Web(sheet) => shipped
                .or_else(|| {
                    web_address(sheet.join(&name).ok()?.as_str())
                        .filter(|url| crate::net::may_lead_to(sheet, url))
                        .map(Self::Web)
                })
                .ok_or_else(|| "a sheet on the web cannot name a file on the device".to_owned()),
        }
    }

    pub fn open(&self, limit: Limit, downloads: &dyn Downloads) -> Result<Blob, String> {
        match self {
            Self::Shipped(name) => {
                Blob::shipped(name).ok_or_else(|| "the game has no such file".to_owned())
            }
            Self::Web(url) => downloads.fetch(url, limit).map(Blob::File),
            Self::File(path) => match path.metadata() {
                Ok(file) if file.len() > limit.bytes => Err(limit.error().to_string()),
                Ok(_) => Ok(Blob::File(path.clone())),
                Err(error) => Err(error.to_string()),
            },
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
        let bytes = match name.split_once('/') {
            Some(("songs", file)) => SONGS.get_file(file)?.contents(),
            Some(("sounds", file)) => SOUNDS.get_file(file)?.contents(),
            None if name == "levels.csv" => LEVELS,
            _ => return None,
        };
        Some(Self::Shipped(bytes))
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn read(&self, limit: Limit) -> Result<Cow<'static, [u8]>, String> {
        match self {
            Self::Shipped(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::File(path) => {
                limit.read_file(path).map(Cow::Owned).map_err(|error| error.to_string())
            }
        }
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shipped(bytes) => write!(out, "{} shipped bytes", bytes.len()),
            Self::File(path) => path.fmt(out),
        }
    }
}

//! Loads the rows of a level sheet, with the files that they name.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use donut_rules::chart::Chart;
use donut_rules::track::Track;
use donut_rules::units::Speed;
use donut_rules::{Level, Levels, Micros};

use crate::level_row::{self, LevelRow};
use crate::problem::Problem;
use crate::song::Song;
use crate::source::{ALL_FILES, Blob, CHART, Files, Identity, Place, SHEET, SONG, ShippedOnly};

/// Beats, hops and changes of speed. One chart at its size limit fits; real ones have hundreds.
const MOST_MOMENTS: usize = 5_000_000;

/// One playable row of a level sheet.
#[derive(Clone, Debug)]
pub struct Content {
    pub row: LevelRow,
    pub song: Song,
    pub chart: Arc<Chart>,
    pub level: Arc<Level>,
}

impl Content {
    pub fn new(row: LevelRow, song: Song, chart: Arc<Chart>) -> Self {
        let level = Arc::new(row.level(Track::new(&chart, song.length(), row.speeds)));
        Self { row, song, chart, level }
    }
}

type FileId = Identity<PathBuf>;

/// Loads one sheet's rows. Those that name the same files share one copy.
pub struct Loader {
    sheet: Place,
    charts: HashMap<FileId, Arc<Chart>>,
    songs: HashMap<FileId, Song>,
    tracks: HashMap<(FileId, Micros, [Speed; 3]), Track>,
    bytes: u64,
    moments: usize,
}

impl Loader {
    pub fn new(sheet: Place) -> Self {
        Self {
            sheet,
            charts: HashMap::new(),
            songs: HashMap::new(),
            tracks: HashMap::new(),
            bytes: 0,
            moments: 0,
        }
    }

    pub fn load(&mut self, row: &LevelRow, files: &dyn Files) -> Result<Content, Problem> {
        let blame =
            |column, name: &str, error| Problem::at(row.row, column, format!("{name}: {error}"));
        let (chart_id, chart) =
            self.chart(&row.chart, files).map_err(|error| blame("chart", &row.chart, error))?;
        let song =
            self.song(&row.audio, files).map_err(|error| blame("audio", &row.audio, error))?;
        let over_limit = || {
            Problem::at(
                row.row,
                "chart",
                "the sheet is over the limit of 5 million beats and changes of spin",
            )
        };
        if self.moments > MOST_MOMENTS {
            return Err(over_limit());
        }
        let track = self.tracks.entry((chart_id, song.length(), row.speeds)).or_insert_with(|| {
            let track = Track::new(&chart, song.length(), row.speeds);
            self.moments += track.size();
            track
        });
        if self.moments > MOST_MOMENTS {
            return Err(over_limit());
        }
        Ok(Content { level: Arc::new(row.level(track.clone())), row: row.clone(), song, chart })
    }

    fn count(&mut self, blob: &Blob) -> Result<(), String> {
        self.bytes += blob.extra_bytes();
        if self.bytes > ALL_FILES.bytes { Err(ALL_FILES.error().to_string()) } else { Ok(()) }
    }

    fn chart(&mut self, name: &str, files: &dyn Files) -> Result<(FileId, Arc<Chart>), String> {
        let blob = self.sheet.beside(name, files)?.open(CHART, files)?;
        let id = blob.identity();
        if !self.charts.contains_key(&id) {
            self.count(&blob)?;
            self.charts.insert(id.clone(), parse_chart(&blob)?.into());
        }
        let chart = self.charts[&id].clone();
        Ok((id, chart))
    }

    fn song(&mut self, name: &str, files: &dyn Files) -> Result<Song, String> {
        let blob = self.sheet.beside(name, files)?.open(SONG, files)?;
        let id = blob.identity();
        if !self.songs.contains_key(&id) {
            self.count(&blob)?;
            self.songs.insert(id.clone(), Song::for_level(blob, files)?);
        }
        Ok(self.songs[&id].clone())
    }
}

fn parse_chart(blob: &Blob) -> Result<Chart, String> {
    Chart::parse(&blob.read(CHART)?).map_err(|error| error.to_string())
}

pub fn load_chart(place: &Place, files: &dyn Files) -> Result<Chart, String> {
    parse_chart(&place.open(CHART, files)?)
}

/// Every row of the sheet at `place`, in level order, each good or with its first mistake.
pub fn read_rows(
    place: &Place,
    files: &dyn Files,
) -> Result<Vec<Result<LevelRow, Problem>>, Problem> {
    let bytes = place.open(SHEET, files).and_then(|blob| blob.read(SHEET));
    level_row::parse(&bytes.map_err(|error| Problem::in_file(format!("{place}: {error}")))?)
}

/// A whole set of levels; never empty.
#[derive(Clone, Debug)]
pub struct Library {
    contents: Arc<[Content]>,
    levels: Levels,
}

impl Library {
    pub fn new(contents: Vec<Content>) -> Result<Self, Problem> {
        if contents.is_empty() {
            return Err(Problem::in_file("the sheet has no levels"));
        }
        let levels = contents.iter().map(|content| content.level.clone()).collect();
        Ok(Self { contents: contents.into(), levels })
    }

    /// All of the sheet or, at its first mistake, none of it.
    pub fn load(place: &Place, files: &dyn Files) -> Result<Self, Problem> {
        let rows: Vec<_> = read_rows(place, files)?.into_iter().collect::<Result<_, _>>()?;
        let mut loader = Loader::new(place.clone());
        Self::new(rows.iter().map(|row| loader.load(row, files)).collect::<Result<_, _>>()?)
    }

    pub fn shipped() -> Self {
        Self::load(&Place::shipped_levels(), &ShippedOnly).expect("tests load the shipped levels")
    }

    pub fn contents(&self) -> &[Content] {
        &self.contents
    }

    pub fn levels(&self) -> Levels {
        self.levels.clone()
    }
}

/// The song behind the menus, with a track for its beat.
pub fn menu_theme() -> (Song, Track) {
    let load = || {
        let song = Song::open(Blob::shipped("songs/menu.ogg")?).ok()?;
        let chart = Chart::parse(&Blob::shipped("songs/menu.mid")?.read(CHART).ok()?).ok()?;
        let track = Track::new(&chart, song.length(), [0; 3]);
        Some((song, track))
    };
    load().expect("tests load the menu theme")
}

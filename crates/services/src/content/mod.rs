//! Levels and their songs: from the sheet, through the files it names, to what the rules play.

pub mod check;
pub mod draft;
pub mod level_row;
pub mod listen;
pub mod song;
pub mod source;

use std::sync::Arc;

use donut_rules::chart::Chart;
use donut_rules::track::Track;
use donut_rules::{Level, Levels};

use crate::problem::Problem;
use level_row::LevelRow;
use song::Song;
use source::{Blob, CHART, Downloads, Place, SHEET, SONG};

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

    pub fn load(row: &LevelRow, sheet: &Place, downloads: &dyn Downloads) -> Result<Self, Problem> {
        let blame = |column: &'static str, name: &str| {
            let name = name.to_owned();
            move |error: String| Problem::at(row.row, column, format!("{name}: {error}"))
        };
        let chart = sheet.beside(&row.chart).and_then(|place| load_chart(&place, downloads));
        let chart = chart.map_err(blame("chart", &row.chart))?;
        let audio = sheet.beside(&row.audio).and_then(|place| place.open(SONG, downloads));
        let song = audio
            .and_then(|blob| Song::for_level(blob, downloads))
            .map_err(blame("audio", &row.audio))?;
        Ok(Self::new(row.clone(), song, Arc::new(chart)))
    }
}

pub fn load_chart(place: &Place, downloads: &dyn Downloads) -> Result<Chart, String> {
    Chart::parse(&place.open(CHART, downloads)?.read(CHART)?).map_err(|error| error.to_string())
}

/// Every row of the sheet at `place`, in level order, each good or with its first mistake.
pub fn read_rows(
    place: &Place,
    downloads: &dyn Downloads,
) -> Result<Vec<Result<LevelRow, Problem>>, Problem> {
    let bytes = place.open(SHEET, downloads).and_then(|blob| blob.read(SHEET));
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
    pub fn load(place: &Place, downloads: &dyn Downloads) -> Result<Self, Problem> {
        Self::load_checking(place, downloads, |_| Ok(()))
    }

    /// Each row must pass `check` before the next row's files are fetched.
    pub fn load_checking(
        place: &Place,
        downloads: &dyn Downloads,
        mut check: impl FnMut(&Content) -> Result<(), Problem>,
    ) -> Result<Self, Problem> {
        let rows: Vec<_> = read_rows(place, downloads)?.into_iter().collect::<Result<_, _>>()?;
        let load = |row| {
            let content = Content::load(row, place, downloads)?;
            check(&content).map(|()| content)
        };
        Self::new(rows.iter().map(load).collect::<Result<_, _>>()?)
    }

    pub fn shipped() -> Self {
        Self::load(&Place::shipped_levels(), &source::Offline)
            .expect("tests load the shipped levels")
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

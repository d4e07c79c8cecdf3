//! The open sheet and its contents, kept up with the files they came from.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_window::WindowEvent;
use donut_content::level_row::LevelRow;
use donut_content::problem::Problem;
use donut_content::source::Place;
use donut_engine::audio::Audio;
use donut_engine::presence::Presence;
use donut_engine::shim::Platform;
use donut_host::Host;
use donut_host::storage::About;

use super::loader::{Done, Job, Loaded, Loader};
use super::player::Player;
use crate::look::{Toast, Ui, art};

const WATCH_EVERY: donut_rules::Micros = 200 * donut_rules::MILLI;

#[derive(Debug)]
pub enum State {
    /// Contents load when they are first shown, so a long sheet opens at once.
    Unasked,
    Loading {
        bytes: u64,
        total: Option<u64>,
    },
    Ready(Box<Loaded>),
    Bad(Problem),
}

pub struct Entry {
    /// None for a row that could not be read.
    pub row: Option<LevelRow>,
    pub state: State,
    /// When its local files were last changed, as of loading.
    stamp: [Option<About>; 2],
}

#[derive(Resource)]
pub struct Shelf {
    pub place: Place,
    pub entries: Vec<Entry>,
    /// What is wrong with the sheet as a whole.
    pub problem: Option<Problem>,
    pub is_opening: bool,
    /// The content to show as soon as it is ready.
    pub wanted: Option<usize>,
    pub(super) loader: Loader,
    host: Host,
    downloads: PathBuf,
    refetch: bool,
    stamp: Option<About>,
    /// A song and a chart that were dropped on the window.
    dropped: [Option<String>; 2],
}

fn stamp(host: &Host, place: &Place) -> Option<About> {
    if let Place::File(path) = place { host.storage.about(path).ok() } else { None }
}

impl Shelf {
    pub fn open(host: &Host, place: Place, downloads: PathBuf) -> Self {
        let loader = Loader::start(host, downloads.clone());
        loader.ask(Job::Sheet(place.clone()));
        Self {
            stamp: stamp(host, &place),
            host: host.clone(),
            place,
            entries: Vec::new(),
            problem: None,
            is_opening: true,
            wanted: None,
            loader,
            downloads,
            refetch: false,
            dropped: default(),
        }
    }

    /// Reads the sheet again, and asks the server about each remote file as it is next needed.
    pub fn reload(&mut self, showing: Option<usize>) {
        *self = Self {
            wanted: showing,
            refetch: true,
            entries: std::mem::take(&mut self.entries),
            ..Self::open(&self.host, self.place.clone(), self.downloads.clone())
        };
    }

    fn stamps(&self, row: &LevelRow) -> [Option<About>; 2] {
        [&row.audio, &row.chart]
            .map(|name| stamp(&self.host, &self.place.beside(name, &self.host.storage).ok()?))
    }

    /// Loads it if it has not been, or if its files have changed.
    pub fn freshen(&mut self, index: usize) {
        let Some(row) = self
            .entries
            .get(index)
            .and_then(|entry| entry.row.clone())
            .filter(|_| !self.is_opening)
        else {
            return;
        };
        let stamp = self.stamps(&row);
        let entry = &mut self.entries[index];
        if matches!(entry.state, State::Unasked)
            || !matches!(entry.state, State::Loading { .. }) && entry.stamp != stamp
        {
            (entry.state, entry.stamp) = (State::Loading { bytes: 0, total: None }, stamp);
            self.loader.ask(Job::Content {
                index,
                row,
                sheet: self.place.clone(),
                refetch: self.refetch,
            });
        }
    }

    /// The next content that way round that is not known to be bad.
    pub fn neighbour(&self, index: usize, step: isize) -> Option<usize> {
        let count = self.entries.len() as isize;
        let others = (1..count)
            .map(|distance| (index as isize + step * distance).rem_euclid(count) as usize);
        others.into_iter().find(|&other| !matches!(self.entries[other].state, State::Bad(_)))
    }

    /// Takes a dropped song or chart, and says what is still needed.
    fn take_file(&mut self, path: &Path, kind: usize) -> Option<&'static str> {
        self.dropped[kind] = Some(path.to_string_lossy().into_owned());
        let [Some(audio), Some(chart)] = self.dropped.clone() else {
            return Some(["Now drop its chart", "Now drop its song"][kind]);
        };
        let song = Path::new(&audio).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let number = self.entries.len() as u32 + 1;
        let speeds = [90_000, 140_000, 210_000];
        let fruits = [60, 180, 300].map(|degrees| degrees * donut_rules::DEGREE).into();
        let row = LevelRow {
            row: 1,
            number,
            song,
            audio,
            chart,
            candies: 8,
            speeds,
            stuck: Vec::new(),
            fruits,
            fruit_spin: false,
            boss: None,
        };
        self.entries = vec![Entry { row: Some(row), state: State::Unasked, stamp: default() }];
        // Dropped files are the user's own, so they are local whatever the sheet was.
        self.place = Place::File(PathBuf::new());
        self.loader = Loader::start(&self.host, self.downloads.clone());
        self.wanted = Some(0);
        self.problem = None;
        self.is_opening = false;
        self.stamp = None;
        None
    }
}

pub(super) fn keep_up(
    mut commands: Commands,
    mut ui: Ui,
    mut audio: NonSendMut<Audio>,
    platform: Res<Platform>,
    mut shelf: ResMut<Shelf>,
    mut player: Option<ResMut<Player>>,
    mut events: MessageReader<WindowEvent>,
    mut presence: ResMut<Presence>,
    mut watched: Local<i64>,
) {
    let mut new_sheet = platform.pasted().map(|text| Place::typed(text.trim().trim_matches('"')));
    for event in events.read() {
        let WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) = event
        else {
            continue;
        };
        let extension = path_buf.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "csv" | "tsv" | "txt" => new_sheet = Some(Place::File(path_buf.clone())),
            kind => {
                let hint = shelf.take_file(
                    path_buf,
                    usize::from(matches!(kind, "mid" | "midi" | "bin" | "rmi")),
                );
                hint.into_iter().for_each(|hint| ui.ask(Toast::new(art::ICON_MUSIC, hint.into())));
            }
        }
    }
    if let Some(place) = new_sheet {
        *shelf = Shelf::open(&shelf.host, place, shelf.downloads.clone());
        audio.stop_song();
        ui.input.start_afresh();
        return commands.remove_resource::<Player>();
    }

    let showing = player.as_ref().map(|player| player.index);
    if ui.canvas.timing.now - *watched >= WATCH_EVERY {
        *watched = ui.canvas.timing.now;
        if stamp(&shelf.host, &shelf.place) != shelf.stamp {
            shelf.reload(showing);
        }
        showing.into_iter().for_each(|index| shelf.freshen(index));
    }
    while let Some(done) = shelf.loader.next() {
        receive(&mut shelf, done, player.as_deref_mut(), &mut audio);
    }
    if let Some(index) = shelf.wanted.filter(|_| !shelf.is_opening) {
        shelf.freshen(index);
        match (shelf.entries.get(index).map(|entry| &entry.state), &mut player) {
            (Some(State::Unasked | State::Loading { .. }), _) => {}
            (Some(State::Ready(loaded)), player) => {
                let carried_over = player.as_deref().filter(|player| player.index == index);
                commands.insert_resource(Player::new(
                    index,
                    (**loaded).clone(),
                    carried_over,
                    &mut audio,
                ));
                shelf.wanted = None;
            }
            _ => {
                audio.stop_song();
                commands.remove_resource::<Player>();
                shelf.wanted = None;
            }
        }
    }
    presence.busy |= shelf.is_opening
        || shelf.entries.iter().any(|entry| matches!(entry.state, State::Loading { .. }));
}

fn receive(shelf: &mut Shelf, done: Done, player: Option<&mut Player>, audio: &mut Audio) {
    match done {
        Done::Sheet(rows) => {
            let entry = |row: Result<LevelRow, Problem>| Entry {
                state: row.clone().map_or_else(State::Bad, |_| State::Unasked),
                row: row.ok(),
                stamp: default(),
            };
            (shelf.is_opening, shelf.problem) = (false, rows.as_ref().err().cloned());
            let mut rows = rows.unwrap_or_default();
            // Contents go in the sheet's own order, so that a bad row stands where it was typed.
            rows.sort_by_key(|row| {
                row.as_ref().map_or_else(|problem| problem.row, |row| Some(row.row))
            });
            shelf.entries = rows.into_iter().map(entry).collect();
        }
        Done::Progress { index, bytes, total } => {
            shelf.entries[index].state = State::Loading { bytes, total }
        }
        Done::Content { index, loaded } => {
            if let Some(player) =
                player.filter(|player| player.index == index && shelf.wanted.is_none())
            {
                match &loaded {
                    Ok(loaded) => player.swap_files(loaded, &shelf.loader, audio),
                    // A DAW may be half-way through saving; the last good files play on.
                    Err(problem) => player.loaded.findings.problems = vec![problem.clone()],
                }
            }
            shelf.entries[index].state = loaded.map_or_else(State::Bad, State::Ready);
        }
        Done::Judged { index, loaded } => {
            if let Some(player) = player.filter(|player| {
                player.index == index && player.loaded.content.level == loaded.content.level
            }) {
                (player.loaded, player.is_judged) = (*loaded, true);
            }
        }
    }
}

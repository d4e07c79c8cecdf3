//! Plays one content on the game's rules: seeking, looping, half speed, clicks and a bot.

use bevy::prelude::*;
use donut_rules::bot::{Bot, Skill};
use donut_rules::{Event, Game, MILLI, Micros, Mode, Plan, Settings};
use donut_services::content::Content;
use donut_services::content::level_row::LevelRow;
use donut_services::progress::catalogue::FLAVOURS;

use super::loader::{Job, Loaded, Loader};
use crate::gfx::colour::PINK;
use crate::gfx::motion::seconds;
use crate::lifecycle::Presence;
use crate::session::{Autoplay, SeatLook};
use crate::stage::sky::Sky;
use crate::stage::{Scene, Stage};
use crate::ui::Ui;

/// Clicks go to the mixer this far ahead.
const LOOK_AHEAD: Micros = 120 * MILLI;
static SEATS: [SeatLook; 4] = [SeatLook { candy: "swirl_pop", colour: PINK }; 4];

#[derive(Resource)]
pub struct Player {
    pub index: usize,
    /// With any edits.
    pub loaded: Loaded,
    /// False while the verdict is older than the edits.
    pub is_judged: bool,
    pub game: Game,
    /// Song time; it runs on past the song's end as the song loops.
    pub time: Micros,
    pub half_speed: bool,
    pub clicks: bool,
    /// The section's start, and its end once that is set.
    pub section: Option<(Micros, Option<Micros>)>,
    pub autoplay: Autoplay,
    pub is_editing: bool,
    /// The song clock at song time zero; none while paused.
    origin: Option<Micros>,
    clicked_until: Micros,
}

fn fresh_game(content: &Content, time: Micros) -> Game {
    let mut game = Game::new(
        Plan::new(Mode::Practice, 0, 0),
        Settings::default(),
        [content.level.clone()].into(),
    );
    game.advance(time);
    game
}

impl Player {
    /// `before` is the same content as it was, whose place and switches carry over.
    pub(super) fn new(index: usize, loaded: Loaded, before: Option<&Self>, ui: &mut Ui) -> Self {
        let (half_speed, clicks, section) =
            before.map_or(default(), |before| (before.half_speed, before.clicks, before.section));
        let game = fresh_game(&loaded.content, 0);
        let origin = before.map_or(Some(0), |before| before.origin);
        let mut player = Self {
            index,
            loaded,
            is_judged: true,
            game,
            time: 0,
            half_speed,
            clicks,
            section,
            autoplay: default(),
            is_editing: false,
            origin,
            clicked_until: 0,
        };
        player.seek(before.map_or(0, Self::position), ui);
        player
    }

    pub fn length(&self) -> Micros {
        self.loaded.content.song.length()
    }

    pub fn position(&self) -> Micros {
        self.time.rem_euclid(self.length())
    }

    pub fn is_playing(&self) -> bool {
        self.origin.is_some()
    }

    fn stretch(&self) -> Micros {
        1 + Micros::from(self.half_speed)
    }

    /// The rules never run backwards, so seeking starts a fresh donut.
    pub(super) fn seek(&mut self, time: Micros, ui: &mut Ui) {
        self.time = time.clamp(0, self.length() - 1);
        self.restart_donut();
        self.set_playing(self.is_playing(), ui);
    }

    fn restart_donut(&mut self) {
        self.game = fresh_game(&self.loaded.content, self.time);
        self.autoplay.forget_aim();
    }

    pub(super) fn set_playing(&mut self, playing: bool, ui: &mut Ui) {
        let now = ui.audio.now();
        (self.origin, self.clicked_until) =
            (playing.then(|| now - self.time * self.stretch()), self.time);
        let mut song = self.loaded.content.song.clone();
        song.sample_rate /= self.stretch() as u32;
        match self.origin {
            Some(origin) => ui.audio.play_song(&song, origin, now),
            None => ui.audio.stop_song(),
        }
    }

    pub(super) fn set_bot(&mut self, on: bool) {
        self.autoplay.set(on.then(|| Bot::new(Skill::Average, self.time as u64)));
    }

    pub(super) fn edit(&mut self, row: LevelRow, loader: &Loader) {
        let Loaded { content, heard, .. } = &mut self.loaded;
        *content = Content::new(row, content.song.clone(), content.chart.clone());
        loader.ask(Job::Judge {
            index: self.index,
            content: content.clone(),
            heard: heard.clone(),
        });
        self.is_judged = false;
        self.restart_donut();
    }

    /// Takes a changed song or chart, keeping the position and any edits.
    pub(super) fn swap_files(&mut self, fresh: &Loaded, loader: &Loader, ui: &mut Ui) {
        let (row, position) = (self.loaded.content.row.clone(), self.position());
        self.loaded = fresh.clone();
        self.edit(row, loader);
        self.seek(position, ui);
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let (boss, flavour) = (self.loaded.content.row.boss, FLAVOURS[self.index % FLAVOURS.len()]);
        Scene {
            game: &self.game,
            time: self.time,
            seats: &SEATS,
            flavour,
            boss,
            sky: Sky::for_play("", boss),
            calm: false,
        }
    }

    fn click_notes(&mut self, origin: Micros, ui: &mut Ui) {
        let (from, length) = (self.clicked_until.max(self.time - LOOK_AHEAD), self.length());
        self.clicked_until = self.time + LOOK_AHEAD;
        let notes = &self.loaded.content.chart.notes;
        for pass in [from / length * length, (from / length + 1) * length]
            .into_iter()
            .filter(|_| self.clicks)
        {
            let due = notes[notes.partition_point(|note| pass + note.time < from)..]
                .iter()
                .map(|note| note.time);
            for time in
                due.take_while(|&time| time < length && pass + time < self.clicked_until).take(8)
            {
                ui.audio.click_at(origin + (pass + time) * self.stretch());
            }
        }
    }
}

pub(super) fn advance(
    mut player: ResMut<Player>,
    mut stage: ResMut<Stage>,
    mut ui: Ui,
    mut presence: ResMut<Presence>,
) {
    let player = &mut *player;
    if let Some(origin) = player.origin {
        presence.busy |= !presence.is_away();
        let before = player.position();
        player.time = player.time.max((ui.audio.now() - origin) / player.stretch());
        match player.section {
            Some((start, Some(end)))
                if before <= end && !(before..end).contains(&player.position()) =>
            {
                player.seek(start, &mut ui)
            }
            _ => player.click_notes(origin, &mut ui),
        }
        player.autoplay.play(&mut player.game, player.time);
        if let Some(tap) = ui.input.taps.first() {
            player.game.tap_made_at(player.time - tap.age.unwrap_or(0) / player.stretch(), 0);
        }
        player.game.advance(player.time);
    }
    let happenings: Vec<_> = player.game.take_happenings().collect();
    happenings.iter().for_each(|happening| stage.react(player.scene(), happening, &mut ui));
    // The song plays on through a clear, where the game would start it again.
    if happenings.iter().any(|happening| matches!(happening.event, Event::Cleared { .. })) {
        player.restart_donut();
    }
    stage.animate(player.scene(), seconds(ui.wall.delta).min(0.05), &mut ui);
}

//! Plays one content on the game's rules: seeking, looping, half speed, clicks and a bot.

use bevy::prelude::*;
use donut_content::Content;
use donut_content::level_row::LevelRow;
use donut_engine::audio::{Audio, Playhead};
use donut_engine::layout::Layout;
use donut_engine::presence::Presence;
use donut_progress::catalogue::FLAVOURS;
use donut_rules::bot::{Bot, Skill};
use donut_rules::{Event, Game, MILLI, Micros, ModeKind, Plan, Settings};

use super::loader::{Job, Loaded, Loader};
use crate::look::sky::Sky;
use crate::look::{Sound, Ui, seconds};
use crate::session::{Autoplay, SeatLook};
use crate::stage::{Scene, Stage, Staging};

/// Clicks go to the mixer this far ahead.
const LOOK_AHEAD: Micros = 120 * MILLI;
static SEATS: [SeatLook; 4] = [SeatLook { candy: "swirl_pop", colour: 0 }; 4];

#[derive(Resource)]
pub struct Player {
    pub index: usize,
    /// With any edits.
    pub loaded: Loaded,
    /// False while the verdict is older than the edits.
    pub is_judged: bool,
    pub game: Game,
    /// Song time; it runs on past the song's end as the song loops.
    playhead: Playhead,
    pub half_speed: bool,
    pub clicks: bool,
    /// The section's start, and its end once that is set.
    pub section: Option<(Micros, Option<Micros>)>,
    pub autoplay: Autoplay,
    pub is_editing: bool,

    clicked_until: Micros,
}

fn fresh_game(content: &Content, time: Micros) -> Game {
    let mut game = Game::new(
        Plan::new(ModeKind::Practice, 0, 0),
        Settings::default(),
        [content.level.clone()].into(),
    );
    game.advance(time);
    game
}

impl Player {
    /// `before` is the same content as it was, whose place and switches carry over.
    pub(super) fn new(
        index: usize,
        loaded: Loaded,
        before: Option<&Self>,
        audio: &mut Audio,
    ) -> Self {
        let (half_speed, clicks, section) =
            before.map_or(default(), |before| (before.half_speed, before.clicks, before.section));
        let game = fresh_game(&loaded.content, 0);

        let mut player = Self {
            index,
            loaded,
            is_judged: true,
            game,
            playhead: Playhead::stopped_at(0),
            half_speed,
            clicks,
            section,
            autoplay: default(),
            is_editing: false,
            clicked_until: 0,
        };
        player.seek(before.map_or(0, Self::position), audio);
        player.set_playing(before.is_none_or(Self::is_playing), audio);
        player
    }

    pub fn length(&self) -> Micros {
        self.loaded.content.song.length()
    }

    pub fn position(&self) -> Micros {
        self.time().rem_euclid(self.length())
    }

    pub fn is_playing(&self) -> bool {
        self.playhead.is_started()
    }

    pub fn time(&self) -> Micros {
        self.playhead.time()
    }

    fn stretch(&self) -> Micros {
        1 + Micros::from(self.half_speed)
    }

    /// The rules never run backwards, so seeking starts a fresh donut.
    pub(super) fn seek(&mut self, time: Micros, audio: &mut Audio) {
        let was_playing = self.is_playing();
        self.playhead = Playhead::stopped_at(time.clamp(0, self.length() - 1));
        self.restart_donut();
        self.set_playing(was_playing, audio);
    }

    fn restart_donut(&mut self) {
        self.game = fresh_game(&self.loaded.content, self.time());
        self.autoplay.forget_aim();
    }

    pub(super) fn set_playing(&mut self, playing: bool, audio: &mut Audio) {
        let now = audio.now();
        self.playhead.stop();
        if playing {
            self.playhead.start(now, self.stretch());
        }
        self.clicked_until = self.time();
        let mut song = self.loaded.content.song.clone();
        song.sample_rate /= self.stretch() as u32;
        match self.playhead.clock_at(0) {
            Some(origin) => audio.play_song(&song, origin, now),
            None => audio.stop_song(),
        }
    }

    pub(super) fn set_bot(&mut self, on: bool) {
        self.autoplay.set(on.then(|| Bot::new(Skill::Average, self.time() as u64)));
    }

    pub(super) fn edit(&mut self, row: LevelRow, loader: &Loader) {
        let Loaded { content, analysis, .. } = &mut self.loaded;
        *content = Content::new(row, content.song.clone(), content.chart.clone());
        loader.ask(Job::Judge {
            index: self.index,
            content: content.clone(),
            analysis: analysis.clone(),
        });
        self.is_judged = false;
        self.restart_donut();
    }

    /// Takes a changed song or chart, keeping the position and any edits.
    pub(super) fn swap_files(&mut self, fresh: &Loaded, loader: &Loader, audio: &mut Audio) {
        let (row, position) = (self.loaded.content.row.clone(), self.position());
        self.loaded = fresh.clone();
        self.edit(row, loader);
        self.seek(position, audio);
    }

    pub(super) fn scene(&self, layout: &Layout) -> Scene<'_> {
        let boss = self.loaded.content.row.boss;
        let flavour = FLAVOURS[self.index % FLAVOURS.len()];
        Scene {
            game: &self.game,
            time: self.time(),
            seats: &SEATS,
            flavour,
            boss,
            sky: Sky::for_play("", boss),
            reduced_motion: false,
            staging: Staging::solo(&self.game, layout),
        }
    }

    fn click_notes(&mut self, origin: Micros, audio: &mut Audio) {
        let (from, length) = (self.clicked_until.max(self.time() - LOOK_AHEAD), self.length());
        self.clicked_until = self.time() + LOOK_AHEAD;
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
                audio.play(Sound::Click as usize, 0.0, origin + (pass + time) * self.stretch());
            }
        }
    }
}

pub(super) fn advance(
    mut player: ResMut<Player>,
    mut stage: ResMut<Stage>,
    mut ui: Ui,
    mut audio: NonSendMut<Audio>,
    mut presence: ResMut<Presence>,
) {
    let player = &mut *player;
    if let Some(origin) = player.playhead.clock_at(0) {
        presence.busy |= !presence.is_away();
        let before = player.position();
        player.playhead.follow(audio.now());
        match player.section {
            Some((start, Some(end)))
                if before <= end && !(before..end).contains(&player.position()) =>
            {
                player.seek(start, &mut audio)
            }
            _ => player.click_notes(origin, &mut audio),
        }
        let time = player.time();
        player.autoplay.play(&mut player.game, time);
        if let Some(tap) = ui.input.taps.first() {
            player.game.tap_made_at(time - tap.age.unwrap_or(0) / player.stretch(), 0);
        }
        player.game.advance(time);
    }
    let happenings: Vec<_> = player.game.take_happenings().collect();
    happenings
        .iter()
        .for_each(|happening| stage.react(player.scene(&ui.layout), happening, &mut ui));
    // The song plays on through a clear, where the game would start it again.
    if happenings.iter().any(|happening| matches!(happening.event, Event::Cleared { .. })) {
        player.restart_donut();
    }
    stage.animate(player.scene(&ui.layout), seconds(ui.canvas.timing.delta).min(0.05), &mut ui);
}

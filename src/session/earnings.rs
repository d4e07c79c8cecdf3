//! What a game adds to the save, and when: at its start, after each level and as it ends.

use bevy::prelude::*;
use donut_rules::party::Sitter;
use donut_rules::{Ending, Event, Micros, Mode, Play, SECOND};
use donut_services::analytics::Tracked;
use donut_services::progress::catalogue::Unlock;
use donut_services::progress::records::Board;
use donut_services::progress::trophies::Stat;
use donut_services::replay_file::ReplayFile;
use donut_services::save::{Record, Unfinished};
use donut_services::share_code;

use super::Session;
use crate::ui::Ui;

#[derive(Clone, Debug)]
pub struct Outcome {
    /// On the wall clock.
    pub at: Micros,
    /// In the top ten, from 0.
    pub place: Option<usize>,
}

impl Session {
    pub fn share_code(&self) -> String {
        let taps = self.game.replay().inputs.into_iter().map(|(time, _)| time);
        share_code::encode(taps, self.game.settings, &self.game.levels)
    }

    /// A bot's game and Practice leave the save as it was.
    fn earns(&self, ui: &Ui) -> bool {
        ui.profile.earning && self.mode() != Mode::Practice
    }
}

pub(super) fn open(session: &mut Session, ui: &mut Ui) {
    ui.track(Tracked::RunStart { mode: session.mode().name() });
    if session.earns(ui) && session.start.resumed.is_none() {
        ui.profile.edit().count(Stat::Runs, 1);
        ui.profile.edit().count(Stat::DailyRuns, u32::from(session.mode() == Mode::Daily));
    }
    reach_level(session, ui);
}

fn reach_level(session: &mut Session, ui: &mut Ui) {
    let (mode, stage) = (session.mode(), session.game.stage());
    ui.track(Tracked::LevelStart { mode: mode.name(), level: stage + 1 });
    let Some(run) = session.game.run().filter(|_| session.earns(ui)) else { return };
    let save = ui.profile.edit();
    save.songs_reached.insert(session.content(stage).row.song.clone());
    match mode {
        Mode::Endless => save.reach(Stat::EndlessLevel, stage + 1),
        Mode::Challenge => save.challenge.current = stage,
        _ => {}
    }
    (session.checkpoint, session.fruit_before_level) = (run.checkpoint(), session.fruit);
    mark_unfinished(session, ui);
}

fn mark_unfinished(session: &Session, ui: &mut Ui) {
    // A run that has nothing to lose yet is not worth offering back.
    let at_stake = session.checkpoint.score > 0 || session.continues > 0;
    ui.profile.edit().unfinished =
        (at_stake && session.mode().clash_recovery().is_none()).then(|| Unfinished {
            continues: session.continues,
            clash_score: session.clash_score,
            fruit_paid: session.banked - session.fruit_before_level,
            ..Unfinished::at(session.checkpoint)
        });
}

/// The run goes on after all, so it takes its record back until it ends again.
pub(super) fn reopen(session: &mut Session, ui: &mut Ui) {
    session.outcome = None;
    session.clash_score = session.clash_score.max(session.game.score());
    if let Some(table) = session.table_before.take() {
        ui.profile.edit().restore_table(session.game.plan, table);
        mark_unfinished(session, ui);
    }
}

pub(super) fn collect(mut session: ResMut<Session>, mut ui: Ui) {
    let (session, ui) = (&mut *session, &mut ui);
    let earns = session.earns(ui);
    for place in 0..session.happenings.len() {
        let happening = &session.happenings[place];
        match happening.event {
            Event::Stuck { perfect, .. } => {
                session.stuck[usize::from(happening.seat)] += 1;
                if let Some(run) = session.game.run().filter(|_| perfect && earns) {
                    ui.profile.save.count(Stat::Perfects, 1);
                    ui.profile.save.reach(Stat::Streak, run.streak());
                }
            }
            Event::FruitHit { .. } if earns => session.fruit += 1,
            Event::Clashed { .. }
                if session.game.ended().is_some() && session.game.run().is_some() =>
            {
                ui.track(Tracked::LevelFail {
                    mode: session.mode().name(),
                    level: session.game.stage() + 1,
                });
            }
            Event::Cleared { stage, .. } => clear_level(session, ui, stage),
            _ => {}
        }
    }
    if session.game.ended().is_some() && session.outcome.is_none() {
        settle(session, ui);
    }
}

/// Fruit counts once its level is over, so that playing a level again cannot earn it twice.
fn bank(session: &mut Session, ui: &mut Ui) {
    let (fruit, seconds) =
        (session.unbanked_fruit(), (session.time - session.counted).max(0) / SECOND);
    session.banked += fruit;
    session.counted += seconds * SECOND;
    ui.profile.edit().count(Stat::SecondsPlayed, seconds as u32);
    ui.profile.edit().count(Stat::Fruits, fruit);
    ui.earn(fruit, "play");
}

fn clear_level(session: &mut Session, ui: &mut Ui, stage: u32) {
    let (mode, score) = (session.mode(), session.game.run().map_or(0, |run| run.score()));
    ui.track(Tracked::LevelClear { mode: mode.name(), level: stage + 1, score });
    if session.earns(ui) && mode != Mode::Party {
        bank(session, ui);
        session.banked = session.fruit;
        let save = ui.profile.edit();
        save.count(Stat::Donuts, 1);
        if mode == Mode::Challenge {
            save.challenge.cleared = save.challenge.cleared.max(stage + 1);
            save.reach(Stat::ChallengeLevels, stage + 1);
        }
        if let Some(boss) = session.boss(stage) {
            save.count(Stat::Bosses, 1);
            ui.give_prize(Unlock::Boss(boss));
        }
    }
    if session.game.ended().is_none() {
        reach_level(session, ui);
    }
}

/// Everything is saved at once, so that killing the game after a clash is no free continue.
pub(super) fn settle(session: &mut Session, ui: &mut Ui) {
    let mut outcome = Outcome { at: ui.wall.now, place: None };
    if session.earns(ui) {
        bank(session, ui);
        let record = count_result(session, ui).map(|(score, level)| Record {
            score,
            level,
            day: ui.wall.today(),
        });
        let save = ui.profile.edit();
        save.unfinished = None;
        session.table_before = Some(save.table(session.game.plan).to_vec());
        outcome.place = record.and_then(|record| save.enter_record(session.game.plan, record));
    }
    let (replay, folder) =
        (ReplayFile::new(&session.game).to_bytes(), ui.profile.folder.join("replays"));
    if outcome.place == Some(0) {
        ui.profile.writer.write_file(
            folder.join(format!("best-{}.json", Board::from(session.game.plan).key())),
            replay.clone(),
        );
    }
    ui.profile.writer.write_file(folder.join("last.json"), replay);
    ui.track_frame_times();
    ui.live.remote.note_run(ui.live.applied.edition);
    session.outcome = Some(outcome);
}

/// Counts what the mode's result adds, and gives the score and level for its top ten.
fn count_result(session: &Session, ui: &mut Ui) -> Option<(u32, u32)> {
    let (game, save) = (&session.game, ui.profile.edit());
    let finished = matches!(game.ended(), Some((_, Ending::Finished)));
    match &game.play {
        Play::Race(race) => {
            if race.racers()[0].finish().is_some() && race.rank(0) == 1 {
                save.count(Stat::RaceWins, 1);
                save.reach(Stat::Courses, u32::from(game.plan.course) + 1);
            }
            Some((game.score(), race.rank(0) as u32))
        }
        Play::Party(party) => {
            let winner = usize::from(party.winner()?);
            let by_person = game.plan.seats[winner] == Sitter::Person;
            save.count(Stat::Parties, 1);
            save.count(Stat::PartyWins, u32::from(by_person));
            by_person.then(|| (session.stuck[winner], party.stage() + 1))
        }
        Play::Solo(run) if session.mode() == Mode::TimeAttack => {
            save.keep_ghost(session.share_code(), game.settings, &game.levels);
            let beaten =
                session.ghost.as_ref().is_some_and(|ghost| run.score() > ghost.final_score());
            save.count(Stat::GhostsBeaten, u32::from(beaten));
            save.reach(Stat::TimeAttackScore, run.score());
            Some((run.score(), run.stage() + 1))
        }
        Play::Solo(run) => {
            save.reach(Stat::Score, run.score());
            if finished {
                save.count(Stat::ChallengeWins, 1);
                save.challenge.current = 0;
            }
            Some((run.score(), run.stage() + 1))
        }
    }
}

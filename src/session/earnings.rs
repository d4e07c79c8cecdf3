//! Passes what the rules report to the run's ledger, and what the ledger reports to analytics.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use donut_content::replay_file::ReplayFile;
use donut_engine::time::WallClock;
use donut_liveops::analytics::Tracked;
use donut_liveops::config::fetcher;
use donut_progress::ledger::{Books, News, RunLedger};
use donut_progress::records::Board;
use donut_rules::Event;

use super::Session;
use crate::player::profile::Prize;
use crate::player::{Live, Profile, Track, Tracking};

#[derive(SystemParam)]
pub(super) struct Accounts<'w, 's> {
    pub profile: ResMut<'w, Profile>,
    pub live: ResMut<'w, Live>,
    pub tracking: ResMut<'w, Tracking>,
    pub wall: Res<'w, WallClock>,
    pub commands: Commands<'w, 's>,
}

impl Accounts<'_, '_> {
    /// A bot's play is left out.
    pub fn track(&mut self, session: &Session, event: Tracked) {
        if session.by_person {
            self.commands.write_message(Track(event));
        }
    }

    pub fn track_level_start(&mut self, session: &Session) {
        self.track(
            session,
            Tracked::LevelStart { mode: session.mode().name(), level: session.game.stage() + 1 },
        );
    }

    /// Makes an entry in the ledger. If that returns true, the save is written.
    pub fn enter(
        &mut self,
        session: &mut Session,
        entry: impl FnOnce(&mut RunLedger, &mut Books) -> bool,
    ) -> bool {
        let mut books = Books {
            save: &mut self.profile.save,
            game: &session.game,
            time: session.time(),
            today: self.wall.today(),
        };
        let is_worth_saving = entry(&mut session.ledger, &mut books);
        if is_worth_saving {
            self.profile.edit();
        }
        for news in std::mem::take(&mut session.ledger.news) {
            match news {
                News::FruitEarned(amount) => {
                    self.track(session, Tracked::FruitEarned { amount, source: "play" })
                }
                News::Prize(candy) => _ = self.commands.write_message(Prize(candy)),
            }
        }
        is_worth_saving
    }

    /// Ends the run where it stands. It does nothing to one that has ended.
    pub fn settle(&mut self, session: &mut Session) {
        if session.ended_at.is_some() {
            return;
        }
        session.ended_at = Some(self.wall.now);
        self.enter(session, |ledger, books| {
            ledger.settle(books);
            true
        });
        let game = &session.game;
        let best = (session.ledger.place == Some(0))
            .then(|| format!("replays/best-{}.json", Board::from(game.plan.mode).key()));
        let (replay, levels, outcome) = (game.replay(), game.series.levels.clone(), game.outcome());
        self.profile.store_files(
            best.into_iter().chain(["replays/last.json".to_owned()]).collect(),
            move || ReplayFile::of(replay, &levels, outcome).to_bytes(),
        );
        let frame_times = self.tracking.take_frame_times();
        self.track(session, frame_times);
        self.live.remote.tell(fetcher::Input::RunEnded { edition: self.live.applied.edition });
    }
}

pub(super) fn collect(mut session: ResMut<Session>, mut accounts: Accounts) {
    let session = &mut *session;
    let mode = session.mode().name();
    let has_ended = session.game.ended().is_some();
    let happenings = std::mem::take(&mut session.happenings);
    for happening in &happenings {
        accounts.enter(session, |ledger, books| ledger.note(happening, books));
        match happening.event {
            Event::Clashed { .. } if has_ended && session.game.run().is_some() => {
                accounts
                    .track(session, Tracked::LevelFail { mode, level: session.game.stage() + 1 });
            }
            Event::Cleared { stage, .. } => {
                if session.start.conduct.is_achievement(&session.game) {
                    accounts.track(
                        session,
                        Tracked::LevelClear {
                            mode,
                            level: stage + 1,
                            score: session.game.points(),
                        },
                    );
                }
                if !has_ended {
                    accounts.track_level_start(session);
                }
            }
            _ => {}
        }
    }
    session.happenings = happenings;
    if has_ended {
        accounts.settle(session);
    } else if !session.is_paused() {
        let frame = accounts.wall.delta;
        accounts.tracking.frames.add(frame);
    }
}

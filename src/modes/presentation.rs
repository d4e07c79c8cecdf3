//! What a mode supplies to the screens. The defaults suit one player going for points.

use std::sync::Arc;

use bevy::prelude::*;
use donut_engine::words::Words;
use donut_progress::Save;
use donut_progress::save::Record;
use donut_rules::{Game, Mode, ModeKind, Plan};

use crate::look::*;
use crate::nav::Screen;
use crate::player::Live;
use crate::session::{Conduct, Session};
use crate::stage::Staging;
use crate::stage::hud::{self, Hud};

/// Where the player finds a mode.
#[derive(Clone, Copy)]
pub enum Door {
    /// Only the big Play button starts it.
    Play,
    /// A button on the menu, named and labelled by this message.
    Menu(&'static str, Tone, Art),
    /// A card on the Modes page.
    List(Art, Colour),
}

/// The player and the game as a run is asked for.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub save: &'a Save,
    pub live: &'a Live,
    pub unix_seconds: i64,
}

/// Where the play screen puts its own things, for a right-handed player.
#[derive(Clone, Copy)]
pub struct Places {
    pub pause: Vec2,
    pub lesson: Rect,
    pub skip: Rect,
}

pub struct Verdict {
    pub title: Arc<str>,
    pub is_win: bool,
}

impl Verdict {
    /// "New best", or else the message `otherwise`.
    pub fn for_points(words: &Words, session: &Session, otherwise: &str) -> Self {
        let is_win = session.ledger.place == Some(0);
        Self { title: words.get(if is_win { "new-best" } else { otherwise }), is_win }
    }
}

pub trait Presentation: Conduct {
    fn door(&self) -> Door;

    /// What its door opens. With none, the door starts a run.
    fn lobby(&self) -> Option<Screen> {
        None
    }

    fn add_screens(&self, _app: &mut App) {}

    /// Sets the seed or the first stage of a new run.
    fn adjust(&self, _plan: &mut Plan, _moment: Moment) {}

    fn staging<'a>(&self, game: &'a Game, layout: &Layout) -> Staging<'a> {
        Staging::solo(game, layout)
    }

    /// Drawn behind the donut.
    fn hud(&self, ui: &mut Ui, run: Hud) {
        hud::level_track(ui, run.session);
        hud::score(ui, run, None);
        hud::ammo(ui, run.session);
    }

    /// Drawn in front of it.
    fn caption(&self, ui: &mut Ui, session: &Session) {
        hud::introduction(ui, session);
    }

    fn places(&self, layout: &Layout) -> Places {
        Places {
            pause: vec2(layout.to_side(-155.0), TOP_BAR),
            lesson: layout.either(area(0.0, 648.0, 250.0, 66.0), area(-292.0, 175.0, 196.0, 96.0)),
            skip: layout.either(
                area(layout.to_side(138.0), 778.0, 92.0, 44.0),
                area(-280.0, 254.0, 92.0, 44.0),
            ),
        }
    }

    /// What follows a run that is finished and not lost, in place of the results.
    fn finale(&self) -> Option<Screen> {
        None
    }

    fn verdict(&self, words: &Words, session: &Session) -> Verdict {
        Verdict::for_points(words, session, "game-over")
    }

    /// Fills the results' panel.
    fn results(&self, ui: &mut Ui, session: &Session, save: &Save) {
        let mut rows = Column::new(288.0, 278.0, 6.0);
        let score = session.game.points();
        let size = 76.0 * pop(ui.age() + 0.15, 0.35);
        ui.canvas.text(score, rows.row(76.0).center(), display(size).coloured(GOLD).within(270.0));
        ui.figure(
            rows.skip(12.0).row(40.0),
            art::ICON_CROWN,
            "best",
            save.best(session.game.plan.mode).max(score),
        );
        match &session.ghost {
            Some(ghost) => ui.figure(rows.row(40.0), art::ICON_TIMER, "ghost", ghost.final_score()),
            None => {
                ui.figure(rows.row(40.0), art::ICON_FLAG, "level-reached", session.game.stage() + 1)
            }
        }
        ui.figure(
            rows.row(40.0),
            art::FRUIT_STRAWBERRY,
            "fruit",
            format_args!("+{}", session.ledger.fruit),
        );
    }

    /// The result in a word or two, for sharing.
    fn boast(&self, _words: &Words, session: &Session) -> Arc<str> {
        session.game.points().to_string().into()
    }

    /// With which a friend can race this run.
    fn share_code(&self, _game: &Game) -> Option<String> {
        None
    }

    /// Its top tens, each with a title.
    fn boards(&self, mode: ModeKind, words: &Words) -> Vec<(Mode, Arc<str>)> {
        self.earns().then(|| (mode.into(), words.name("mode", mode.name()))).into_iter().collect()
    }

    /// A record's score, and a few words beside it.
    fn describe(&self, words: &Words, record: &Record) -> (String, Arc<str>) {
        (record.score.to_string(), words.with("level", record.level))
    }
}

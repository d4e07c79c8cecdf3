//! Challenge: its map, and the congratulation for finishing it.

use std::cmp::Ordering;
use std::ops::Range;

use bevy::prelude::*;
use donut_progress::Save;
use donut_progress::ledger::{Entry, RunLedger, Tally};
use donut_progress::trophies::Stat;
use donut_rules::modes::challenge::challenge_range;
use donut_rules::{Ending, Game, ModeKind, Plan};

use super::{Begin, Door, Moment, Presentation};
use crate::look::level_map::{LevelMap, Progress, Stop};
use crate::look::*;
use crate::nav::*;
use crate::player::{Live, Profile};
use crate::session::{Conduct, Session};

pub const LOBBY: Screen = Screen {
    name: "challenge",
    back: Back::Opener,
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
pub const CONGRATULATION: Screen = Screen {
    name: "congratulation",
    back: Back::Home,
    scenery: Scenery::Run,
    animates: true,
    allows_banner: false,
    allows_config_change: true,
};

pub struct Challenge;

impl Tally for Challenge {
    fn reached(&self, save: &mut Save, stage: u32) {
        save.challenge.current = stage;
    }

    fn cleared(&self, save: &mut Save, stage: u32) {
        save.challenge.cleared = save.challenge.cleared.max(stage + 1);
        save.reach(Stat::ChallengeLevels, stage + 1);
    }

    fn ended(&self, save: &mut Save, game: &Game, ledger: &RunLedger) -> Option<Entry> {
        if matches!(game.ended(), Some((_, Ending::Finished))) {
            save.count(Stat::ChallengeWins, 1);
            save.challenge.current = 0;
        }
        Some(ledger.count_points(save, game))
    }
}

impl Conduct for Challenge {}

impl Presentation for Challenge {
    fn door(&self) -> Door {
        Door::Menu("mode-challenge", Tone::Violet, art::ICON_BOLT)
    }

    fn lobby(&self) -> Option<Screen> {
        Some(LOBBY)
    }

    fn add_screens(&self, app: &mut App) {
        app.add_screen(LOBBY, lobby).add_screen(CONGRATULATION, congratulation);
        app.add_systems(OnEnter(CONGRATULATION), |mut sounds: MessageWriter<Sound>| {
            _ = sounds.write(Sound::Fanfare)
        });
    }

    fn adjust(&self, plan: &mut Plan, moment: Moment) {
        plan.from.stage = moment.save.challenge_stage(levels(moment.live).len());
    }

    fn finale(&self) -> Option<Screen> {
        Some(CONGRATULATION)
    }
}

fn levels(live: &Live) -> Range<usize> {
    challenge_range(&live.config.settings(), live.library.contents().len())
}

fn lobby(mut ui: Ui, profile: Res<Profile>, live: Res<Live>) {
    let save = &profile.save;
    let stops =
        (0..).zip(&live.library.contents()[levels(&live)]).map(|(stage, content): (u32, _)| Stop {
            progress: match stage.cmp(&save.challenge.cleared) {
                Ordering::Less => Progress::Cleared,
                Ordering::Equal => Progress::Open,
                Ordering::Greater => Progress::Locked,
            },
            is_boss: content.row.boss.is_some(),
        });
    let stops: Vec<_> = stops.collect();
    let current = save.challenge_stage(stops.len());
    let map = LevelMap {
        title: ui.words.get("mode-challenge"),
        heading: Some(ui.words.with("best-run", save.best(ModeKind::Challenge))),
        fruit: profile.fruit(),
        stops: &stops,
        current: Some(current as usize),
    };
    let chosen = map.show(&mut ui);
    let face = (art::ICON_PLAY, ui.words.with("level", current + 1));
    let go = ui.button(
        "play",
        ui.layout.either(area(0.0, 734.0, 280.0, 70.0), area(280.0, 490.0, 216.0, 70.0)),
        Tone::Go,
        face,
    );
    if let Some(stage) = chosen.or(go.then_some(current)) {
        ui.ask(Begin::at(ModeKind::Challenge, stage));
    }
}

fn congratulation(mut ui: Ui, session: Res<Session>) {
    ui.dialog(ui.words.get("congratulations"), [170.0, 640.0], |ui, panel| {
        let mut rows = Column::new(288.0, 278.0, 0.0);
        let trophy = rows.row(128.0).center();
        let age = if ui.reduced_motion() { 9.0 } else { ui.age() };
        ui.canvas.put(art::SUN_RAYS, trophy).width(210.0).turn(age * 0.3).tint(GOLD);
        ui.canvas.put(art::ICON_TROPHY, trophy).width(116.0 * pop(age, 0.5));
        ui.canvas.paragraph(
            &ui.words.with("challenge-won", session.game.stage() + 1),
            rows.row(52.0),
            plain(20.0, INK),
        );
        ui.figure(rows.skip(8.0).row(40.0), art::ICON_CROWN, "score", session.game.points());
        if ui.worded("menu", main_button(panel), Tone::Go, Some(art::ICON_HOME)) {
            ui.ask(Go::Home);
        }
        super::share_button(ui, ui.under(panel).row(58.0), &session);
    });
    if !ui.reduced_motion() {
        confetti(&mut ui);
    }
}

fn confetti(ui: &mut Ui) {
    let view = ui.layout.view;
    let age = ui.age();
    for bit in 0..60 {
        let fall = (scatter(bit + 100) + age * (0.16 + 0.14 * scatter(bit + 200))).fract();
        let at = view.min
            + view.size() * vec2(scatter(bit), fall)
            + Vec2::X * 14.0 * (age * 2.0 + bit as f32).sin();
        ui.canvas
            .put(art::SPRINKLE, at)
            .turn(age * 4.0 + bit as f32)
            .tint(SPRINKLES[bit as usize % 6]);
    }
}

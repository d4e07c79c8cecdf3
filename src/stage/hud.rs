//! The figures round the donut that every solo mode shows.

use bevy::math::Affine2;
use bevy::prelude::*;

use super::Stage;
use crate::look::*;
use crate::session::Session;

const BOSS_BANNER: f32 = 1.5;

/// A run, as a HUD sees it.
#[derive(Clone, Copy)]
pub struct Hud<'a> {
    pub session: &'a Session,
    pub stage: &'a Stage,
    /// In the wallet.
    pub fruit: u32,
}

/// With a `heading`, that stands in place of the score.
pub fn score(ui: &mut Ui, Hud { session, stage, fruit }: Hud, heading: Option<&str>) {
    let Some(run) = session.game.run() else { return };
    let bump =
        if ui.reduced_motion() { 0.0 } else { 0.12 * spring(stage.since(stage.scored), 3.0, 9.0) };
    ui.within(
        Affine2::from_scale_angle_translation(
            Vec2::splat(1.0 + bump),
            0.0,
            ui.layout.either(vec2(0.0, 129.0), vec2(ui.layout.to_side(108.0 * ui.hand()), 140.0)),
        ),
        |ui| match heading {
            Some(heading) => {
                ui.canvas.text(ui.words.get(heading), Vec2::ZERO, display(30.0).within(160.0))
            }
            None => ui.canvas.text(run.score(), Vec2::ZERO, display(55.0).within(150.0)),
        },
    );
    if run.multiplier() > 1 && session.game.series.is_scored {
        let at = vec2(
            ui.layout.to_side(ui.layout.either(128.0, 108.0) * ui.hand()),
            ui.layout.either(122.0, 188.0),
        );
        ui.canvas.text(format_args!("x{}", run.multiplier()), at, display(24.0).outlined(PINK));
    }
    let bounce = 0.25 * spring(stage.since(stage.fruit_taken), 3.0, 8.0);
    ui.fruit_counter(ui.hand(), fruit.saturating_add(session.ledger.unbanked_fruit()), bounce);
}

/// Where the top bar's middle goes. In a wide window the donut is there, so it joins the pause button.
pub fn bar_middle(ui: &Ui) -> f32 {
    ui.layout.either(0.0, -ui.layout.to_side(0.0) * ui.hand())
}

/// The five levels up to the next boss, with this one numbered.
pub fn level_track(ui: &mut Ui, session: &Session) {
    let (stage, centre) =
        (session.game.stage(), bar_middle(ui) + 2.0 * ui.hand() - 10.0 * (ui.hand() + 1.0) / 2.0);
    ui.canvas.pill(area(centre, TOP_BAR, 160.0, 33.0), INK.with_alpha(0.92));
    let (first, x) = (stage - stage % 5, |place: u32| centre - 61.0 + 29.5 * place as f32);
    let last = (0..4)
        .find(|place| session.game.series.stage_after(first + place).is_none())
        .unwrap_or(4)
        .max(stage % 5);
    ui.canvas.fill(Rect::new(x(0), TOP_BAR - 2.0, x(last), TOP_BAR + 2.0), PLUM);
    ui.canvas.fill(Rect::new(x(0), TOP_BAR - 2.0, x(stage % 5), TOP_BAR + 2.0), GOLD);
    for place in 0..=last {
        let (at, is_boss) = (vec2(x(place), TOP_BAR), session.boss(first + place).is_some());
        if first + place == stage {
            ui.canvas.disc(at, 29.0, if is_boss { GOLD } else { WHITE });
            ui.canvas.disc(at, 24.0, if is_boss { RED } else { PINK.mix(&BERRY, 0.45) });
            ui.canvas.text(stage + 1, at, plain(15.0, WHITE).within(26.0));
        } else if is_boss {
            ui.canvas.put(art::ICON_CROWN, at - Vec2::Y).width(32.0);
        } else if first + place < stage {
            ui.canvas.disc(at, 17.0, GOLD);
        } else {
            ui.canvas.disc(at, 14.0, VIOLET);
        }
    }
}

/// The candies left to throw.
pub fn ammo(ui: &mut Ui, session: &Session) {
    let round = session.game.round();
    let x = ui.layout.to_side(-156.0 * ui.hand());
    let foot = ui.layout.to_bottom(803.0);
    let flying = session.game.thrower(0).is_some_and(|thrower| thrower.flying_since().is_some());
    let (total, left) = (round.level.candies, round.left - u32::from(flying));
    let spacing = (226.0 / total as f32).min(29.0);
    let height = spacing * (total - 1) as f32 + 46.0;
    ui.canvas.rounded(area(x, foot - height / 2.0, 46.0, height), 20.0, NIGHT.with_alpha(0.55));
    for place in (0..total).rev() {
        let icon = ui
            .canvas
            .put(art::candy(session.seats[0].candy), vec2(x, foot - 23.0 - spacing * place as f32));
        icon.scale(0.4).turn(-2.25).tint(if place < left { WHITE } else { VIOLET.with_alpha(0.2) });
    }
}

/// A boss's name as it lands, and otherwise the song's.
pub fn introduction(ui: &mut Ui, session: &Session) {
    let (stage, age) =
        (session.game.stage(), seconds(session.time() - session.game.round().start) + 0.2);
    let size = pop(age.min(BOSS_BANNER - age), 0.2);
    if size <= 0.0 || session.game.ended().is_some() {
        return;
    }
    if let Some(boss) = session.boss(stage) {
        ui.within(
            Affine2::from_scale_angle_translation(
                Vec2::splat(size),
                -0.05,
                vec2(0.0, ui.layout.either(612.0, 400.0)),
            ),
            |ui| {
                ui.canvas.text(ui.words.get("boss"), vec2(0.0, -22.0), display(22.0).outlined(RED));
                ui.canvas.text(
                    ui.words.name("boss", boss),
                    vec2(0.0, 14.0),
                    display(36.0).coloured(GOLD).within(250.0),
                );
            },
        );
    }
    let (style, y) = (
        plain(14.0, LILAC).left().within(260.0),
        ui.layout.to_bottom(824.0) + 40.0 * (1.0 - size.min(1.0)),
    );
    let song = style.shorten(&session.content(stage).row.song);
    let left = ui.layout.either(10.0, -170.0 * ui.hand()) - style.width_of(&song) / 2.0;
    ui.canvas.put(art::NOTE_DOUBLE, vec2(left - 13.0, y)).width(16.0).tint(LILAC);
    ui.canvas.text(song, vec2(left, y), style);
}

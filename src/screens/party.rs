//! Party: choosing seats, the four corners and who won.

use std::sync::Arc;

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_rules::party::{Party, ROUNDS_TO_WIN, SEATS, SHOT_CLOCK, Sitter};
use donut_rules::{Mode, Plan, Seat};
use donut_services::progress::catalogue::CANDIES;

use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::session::{PARTY_KEYS, SeatLook, Session, Start};
use crate::ui::{HEIGHT, Id, Tone, Ui};

/// Which way each seat's corner lies.
const CORNERS: [Vec2; SEATS] = [vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, -1.0)];

#[derive(Resource)]
pub(super) struct Table {
    players: usize,
    is_computer: [bool; SEATS],
    looks: [SeatLook; SEATS],
}

impl Default for Table {
    fn default() -> Self {
        let looks =
            std::array::from_fn(|seat| SeatLook { candy: CANDIES[seat].0, colour: PLAYERS[seat] });
        Self { players: 2, is_computer: [false; SEATS], looks }
    }
}

impl Table {
    /// Gives a seat the next candy that no other player has.
    fn next_candy(&mut self, seat: usize, ui: &Ui) {
        let owned: Vec<_> = ui.profile.save.owned_candies().collect();
        self.looks[seat].candy = self.next_free(&owned, seat, |look| look.candy);
    }

    fn next_colour(&mut self, seat: usize) {
        self.looks[seat].colour = self.next_free(&PLAYERS, seat, |look| look.colour);
    }

    fn next_free<T: Copy + PartialEq>(
        &self,
        choices: &[T],
        seat: usize,
        part: fn(&SeatLook) -> T,
    ) -> T {
        let current = part(&self.looks[seat]);
        let after =
            choices.iter().position(|&choice| choice == current).map_or(0, |place| place + 1);
        let is_free =
            |&choice: &T| self.looks[..self.players].iter().all(|look| part(look) != choice);
        choices
            .iter()
            .cycle()
            .skip(after)
            .take(choices.len())
            .copied()
            .find(is_free)
            .unwrap_or(current)
    }

    fn seat(&mut self, players: usize, ui: &Ui) {
        self.players = players;
        // While a seat was empty, another may have taken its looks.
        for seat in 1..players {
            let look = self.looks[seat];
            if self.looks[..seat].iter().any(|other| other.candy == look.candy) {
                self.next_candy(seat, ui);
            }
            if self.looks[..seat].iter().any(|other| other.colour == look.colour) {
                self.next_colour(seat);
            }
        }
    }
}

fn name(ui: &Ui, sitter: Sitter, seat: usize) -> Arc<str> {
    ui.words.with(if sitter == Sitter::Computer { "computer-n" } else { "player-n" }, seat + 1)
}

pub(super) fn setup(mut ui: Ui, mut table: ResMut<Table>) {
    ui.page(ui.words.get("mode-party"));
    for players in 2..=SEATS {
        let tone = if players == table.players { Tone::Gold } else { Tone::Violet };
        if ui.button(
            Id("players", players),
            area((players as f32 - 3.0) * 120.0, 176.0, 114.0, 50.0),
            tone,
            ui.words.with("players", players),
        ) {
            table.seat(players, &ui);
        }
    }
    let seats: [Sitter; SEATS] =
        std::array::from_fn(|seat| match (seat < table.players, table.is_computer[seat]) {
            (false, _) => Sitter::Nobody,
            (true, true) => Sitter::Computer,
            (true, false) => Sitter::Person,
        });
    for (seat, sitter) in seats.into_iter().enumerate() {
        let (centre, look) =
            (vec2(0.0, 456.0) + CORNERS[seat] * vec2(92.0, 122.0), table.looks[seat]);
        ui.within(Affine2::from_translation(centre), |ui| {
            ui.card(area(0.0, 0.0, 174.0, 234.0), sitter != Sitter::Nobody);
            if sitter == Sitter::Nobody {
                return;
            }
            let title = name(ui, sitter, seat);
            ui.canvas.text(title, vec2(0.0, -94.0), Type::plain(19.0, INK).within(150.0));
            let candy_pressed =
                ui.control(Id("seat-candy", seat), area(-28.0, -14.0, 96.0, 120.0), |ui, rect| {
                    ui.canvas.rounded(rect, 18.0, look.colour);
                    ui.canvas.put(art::candy(look.candy), Vec2::ZERO).turn(0.45);
                });
            if candy_pressed {
                table.next_candy(seat, ui);
            }
            let colour_pressed =
                ui.control(Id("seat-colour", seat), area(52.0, -46.0, 48.0, 48.0), |ui, _| {
                    ui.canvas.disc(Vec2::ZERO, 46.0, look.colour);
                    ui.canvas.put(art::ICON_RETRY, Vec2::ZERO).width(28.0);
                });
            if colour_pressed {
                table.next_colour(seat);
            }
            if cfg!(desktop) && sitter == Sitter::Person {
                ui.canvas.rounded(area(52.0, 20.0, 40.0, 40.0), 9.0, SAND);
                ui.canvas.text(PARTY_KEYS[seat].1, vec2(52.0, 20.0), Type::plain(22.0, INK));
            }
            let who = ui.words.get(if sitter == Sitter::Computer { "computer" } else { "person" });
            table.is_computer[seat] ^=
                ui.button(Id("seat-sitter", seat), area(0.0, 79.0, 150.0, 48.0), Tone::Blue, who);
        });
    }
    if !seats.contains(&Sitter::Person) {
        ui.canvas.paragraph(
            &ui.words.get("party-needs-person"),
            area(0.0, 756.0, 320.0, 60.0),
            Type::plain(19.0, LILAC),
        );
    } else if ui.worded("play", area(0.0, 756.0, 280.0, 74.0), Tone::Go, Some(art::ICON_PLAY)) {
        ui.nav.start = Some(Start {
            seats: Some(table.looks),
            ..Plan { seats, ..ui.plan(Mode::Party) }.into()
        });
    }
}

fn stars(ui: &mut Ui, at: Vec2, wins: u32) {
    for star in 0..ROUNDS_TO_WIN {
        let icon =
            ui.canvas.put(art::ICON_STAR, at + Vec2::X * 28.0 * (star as f32 - 1.0)).width(28.0);
        icon.tint(if star < wins { WHITE } else { NIGHT.with_alpha(0.4) });
    }
}

pub(super) fn hud(ui: &mut Ui, session: &Session, party: &Party) {
    for (seat, sitter) in session
        .game
        .plan
        .seats
        .into_iter()
        .enumerate()
        .filter(|&(_, sitter)| sitter != Sitter::Nobody)
    {
        let (corner, look, thrower) =
            (CORNERS[seat], session.seats[seat], party.thrower(seat as Seat));
        // The top seats face the other way, for people across the table.
        let turn = if corner.y < 0.0 && cfg!(not(desktop)) { std::f32::consts::PI } else { 0.0 };
        let centre = vec2(corner.x * 104.0, if corner.y < 0.0 { 92.0 } else { 784.0 });
        ui.within(Affine2::from_angle_translation(turn, centre), |ui| {
            ui.canvas.rounded(
                area(0.0, 0.0, 156.0, 88.0),
                24.0,
                if thrower.is_some() { look.colour } else { look.colour.mix(&INK, 0.75) },
            );
            let title = if thrower.is_some() || party.ended().is_some() {
                name(ui, sitter, seat)
            } else {
                ui.words.get("out")
            };
            ui.canvas.text(title, vec2(0.0, -24.0), Type::display(19.0).within(136.0));
            stars(ui, vec2(0.0, 4.0), party.wins(seat as Seat));
            let waited = thrower.map_or(1.0, |thrower| {
                (session.time - thrower.resting_since()).max(0) as f32 / SHOT_CLOCK as f32
            });
            ui.bar(
                area(0.0, 29.0, 120.0, 12.0),
                1.0 - waited,
                NIGHT.with_alpha(0.7),
                if waited > 0.7 { RED } else { WHITE },
            );
        });
    }
    if party.stage() > 0 && session.time < party.round().start {
        let winner = party
            .last_round
            .map(|seat| name(ui, session.game.plan.seats[usize::from(seat)], seat.into()));
        let words = winner
            .map_or_else(|| ui.words.get("draw"), |winner| ui.words.with("round-won", &*winner));
        ui.canvas.text(words, vec2(0.0, HEIGHT / 2.0 - 212.0), Type::display(30.0).coloured(GOLD));
    }
}

pub(super) fn title(ui: &Ui, session: &Session, party: &Party) -> Arc<str> {
    let seat = usize::from(party.winner().unwrap_or(0));
    ui.words.with("party-won", &*name(ui, session.game.plan.seats[seat], seat))
}

pub(super) fn results(ui: &mut Ui, session: &Session, party: &Party) {
    let mut seats: Vec<_> =
        (0..SEATS).filter(|&seat| session.game.plan.seats[seat] != Sitter::Nobody).collect();
    seats.sort_by_key(|&seat| std::cmp::Reverse(party.wins(seat as Seat)));
    let top = 404.0 - 29.0 * (seats.len() - 1) as f32;
    for (row, seat) in seats.into_iter().enumerate() {
        let (y, look, title) = (
            top + 58.0 * row as f32,
            session.seats[seat],
            name(ui, session.game.plan.seats[seat], seat),
        );
        ui.canvas.rounded(area(0.0, y, 286.0, 52.0), 18.0, look.colour);
        ui.canvas.put(art::candy(look.candy), vec2(-116.0, y)).scale(0.48).turn(0.6);
        ui.canvas.text(title, vec2(-90.0, y), Type::display(20.0).left().within(130.0));
        stars(ui, vec2(92.0, y), party.wins(seat as Seat));
    }
}

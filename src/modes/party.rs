//! Party: choosing seats, the four corners and who won.

use std::sync::Arc;

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_engine::input::Source;
use donut_engine::words::Words;
use donut_progress::ledger::{Entry, RunLedger, Tally};
use donut_progress::save::Record;
use donut_progress::trophies::Stat;
use donut_progress::{Save, Wallet};
use donut_rules::modes::party::{self, ROUNDS_TO_WIN, SEATS, SHOT_CLOCK, Seats, Sitter};
use donut_rules::play::Play;
use donut_rules::{Event, Game, Mode, Seat};

use super::{Begin, Choice, Door, Places, Presentation, Verdict};
use crate::look::*;
use crate::nav::*;
use crate::player::Profile;
use crate::session::lessons::{Lesson, lesson};
use crate::session::{Conduct, SeatLook, Session};
use crate::stage::Staging;
use crate::stage::hud::Hud;

pub const LOBBY: Screen = Screen {
    name: "party",
    back: Back::Opener,
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
const LESSONS: &[Lesson] = &[
    lesson("corner", 2, |event| matches!(event, Event::Stuck { .. })),
    lesson("last_in", 3, |event| matches!(event, Event::Stuck { .. })),
];
/// Which way each seat's corner lies.
const CORNERS: [Vec2; SEATS] = [vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, -1.0)];
/// The corners of the keyboard, in seat order.
const KEYS: [(KeyCode, char); SEATS] =
    [(KeyCode::KeyZ, 'Z'), (KeyCode::KeyP, 'P'), (KeyCode::KeyM, 'M'), (KeyCode::KeyQ, 'Q')];

pub struct Party;

fn state(game: &Game) -> &party::Party {
    game.state().expect("it is a party")
}

impl Tally for Party {
    fn has_bosses(&self) -> bool {
        false
    }

    fn ended(&self, save: &mut Save, game: &Game, ledger: &RunLedger) -> Option<Entry> {
        let winner = state(game).winner()?;
        let by_person = self.is_person(game, winner);
        save.count(Stat::Parties, 1);
        save.count(Stat::PartyWins, u32::from(by_person));
        by_person
            .then(|| Entry { score: ledger.stuck[usize::from(winner)], level: game.stage() + 1 })
    }
}

impl Conduct for Party {
    fn lessons(&self) -> &'static [Lesson] {
        LESSONS
    }

    fn seat_for(&self, game: &Game, source: Source) -> Option<Seat> {
        let mut people = (0..SEATS as Seat).filter(|&seat| self.is_person(game, seat));
        match source {
            Source::At(at) => {
                let (corner, neighbour) = match (at.x < 0.0, at.y > 0.0) {
                    (true, true) => (0, 0),
                    (false, false) => (1, 1),
                    (false, true) => (2, 0),
                    (true, false) => (3, 1),
                };
                Some(if state(game).seats.0[usize::from(corner)] == Sitter::Nobody {
                    neighbour
                } else {
                    corner
                })
            }
            Source::Key(KeyCode::Space) => people.next(),
            Source::Key(key) => {
                (0..).zip(KEYS).find(|&(_, (code, _))| code == key).map(|(seat, _)| seat)
            }
            Source::Pad(pad) => people.nth(pad),
        }
    }

    fn is_person(&self, game: &Game, seat: Seat) -> bool {
        state(game).seats.0[usize::from(seat)] == Sitter::Person
    }

    /// A draw is not, and nor is a computer's round.
    fn is_achievement(&self, game: &Game) -> bool {
        state(game).last_round.is_some_and(|seat| self.is_person(game, seat))
    }
}

impl Presentation for Party {
    fn door(&self) -> Door {
        Door::List(art::ICON_STAR, VIOLET)
    }

    fn lobby(&self) -> Option<Screen> {
        Some(LOBBY)
    }

    fn add_screens(&self, app: &mut App) {
        app.add_screen(LOBBY, lobby);
    }

    fn staging<'a>(&self, game: &'a Game, layout: &Layout) -> Staging<'a> {
        Staging {
            centre: layout.middle(),
            scale: 0.64,
            waiting_distance: 236.0,
            lanes: state(game).seats.lanes(),
            burst_delay: 0.6,
            shows_owners: true,
            is_over: game.ended().is_some(),
            ..Staging::solo(game, layout)
        }
    }

    fn hud(&self, ui: &mut Ui, Hud { session, .. }: Hud) {
        let party = state(&session.game);
        taken_seats(party).for_each(|seat| corner(ui, session, seat));
        if party.stage() > 0 && session.time() < party.round().start {
            let winner = party.last_round.map(|seat| name(&ui.words, party.seats, seat));
            let words = winner.map_or_else(
                || ui.words.get("draw"),
                |winner| ui.words.with("round-won", &*winner),
            );
            ui.canvas.text(
                words,
                ui.layout.middle() - Vec2::Y * 212.0,
                display(30.0).coloured(GOLD),
            );
        }
    }

    fn caption(&self, _: &mut Ui, _: &Session) {}

    fn places(&self, layout: &Layout) -> Places {
        Places {
            pause: layout.middle() + Vec2::X * layout.to_side(-166.0),
            lesson: layout.either(area(0.0, 690.0, 250.0, 62.0), area(292.0, 270.0, 196.0, 96.0)),
            skip: layout.either(area(0.0, 170.0, 96.0, 44.0), area(292.0, 350.0, 96.0, 44.0)),
        }
    }

    fn boast(&self, words: &Words, session: &Session) -> Arc<str> {
        self.verdict(words, session).title
    }

    fn verdict(&self, words: &Words, session: &Session) -> Verdict {
        let party = state(&session.game);
        Verdict {
            title: words.with("party-won", &*name(words, party.seats, party.winner().unwrap_or(0))),
            is_win: true,
        }
    }

    fn results(&self, ui: &mut Ui, session: &Session, _: &Save) {
        let party = state(&session.game);
        let mut seats: Vec<_> = taken_seats(party).collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(party.wins(seat)));
        let mut rows = Column::new(407.0 - 29.0 * seats.len() as f32, 286.0, 6.0);
        for seat in seats {
            let look = session.seats[usize::from(seat)];
            let row = rows.row(52.0);
            ui.canvas.rounded(row, 18.0, PLAYERS[look.colour]);
            ui.canvas.put(art::candy(look.candy), row.at(Anchor::LEFT, 27.0)).scale(0.48).turn(0.6);
            ui.canvas.text(
                name(&ui.words, party.seats, seat),
                row.at(Anchor::LEFT, 53.0),
                display(20.0).left().within(130.0),
            );
            stars(ui, row.place(Anchor::RIGHT, 0.0, [102.0, 0.0]), party.wins(seat));
        }
    }

    fn describe(&self, words: &Words, record: &Record) -> (String, Arc<str>) {
        (record.score.to_string(), words.with("rounds", record.level))
    }
}

fn taken_seats(party: &party::Party) -> impl Iterator<Item = Seat> {
    (0..).zip(party.seats.0).filter(|&(_, sitter)| sitter != Sitter::Nobody).map(|(seat, _)| seat)
}

fn name(words: &Words, seats: Seats, seat: Seat) -> Arc<str> {
    words.with(
        if seats.0[usize::from(seat)] == Sitter::Computer { "computer-n" } else { "player-n" },
        seat + 1,
    )
}

fn stars(ui: &mut Ui, row: Rect, wins: u32) {
    for (star, at) in (0..).zip(row.spread(ROUNDS_TO_WIN as usize, 28.0)) {
        ui.canvas.put(art::ICON_STAR, at).width(28.0).tint(if star < wins {
            WHITE
        } else {
            NIGHT.with_alpha(0.4)
        });
    }
}

fn corner(ui: &mut Ui, session: &Session, seat: Seat) {
    let party = state(&session.game);
    let way = CORNERS[usize::from(seat)];
    let colour = PLAYERS[session.seats[usize::from(seat)].colour];
    let thrower = party.thrower(seat);
    // The top seats face the other way, for people across the table.
    let turn = if way.y < 0.0 && ui.input.has_touch_screen { std::f32::consts::PI } else { 0.0 };
    let centre = vec2(
        ui.layout.to_side(way.x * 104.0),
        if way.y < 0.0 { 92.0 } else { ui.layout.to_bottom(784.0) },
    );
    ui.within(Affine2::from_angle_translation(turn, centre), |ui| {
        let pad = area(0.0, 0.0, 156.0, 88.0);
        ui.canvas.rounded(
            pad,
            24.0,
            if thrower.is_some() { colour } else { colour.mix(&INK, 0.75) },
        );
        let title = if thrower.is_some() || party.ended().is_some() {
            name(&ui.words, party.seats, seat)
        } else {
            ui.words.get("out")
        };
        ui.canvas.text(title, pad.at(Anchor::TOP, 20.0), display(19.0).within(136.0));
        stars(ui, pad.translate(Vec2::Y * 4.0), party.wins(seat));
        let waited = thrower.map_or(1.0, |thrower| {
            (session.time() - thrower.resting_since()).max(0) as f32 / SHOT_CLOCK as f32
        });
        ui.bar(
            pad.place(Anchor::BOTTOM, 9.0, [120.0, 12.0]),
            1.0 - waited,
            NIGHT.with_alpha(0.7),
            if waited > 0.7 { RED } else { WHITE },
        );
    });
}

/// What has been chosen in the lobby. It lasts until the game is closed.
struct Table {
    players: usize,
    is_computer: [bool; SEATS],
    looks: [SeatLook; SEATS],
}

impl Default for Table {
    fn default() -> Self {
        Self {
            players: 2,
            is_computer: [false; SEATS],
            looks: std::array::from_fn(SeatLook::usual),
        }
    }
}

impl Table {
    fn seats(&self) -> Seats {
        Seats(std::array::from_fn(|seat| match (seat < self.players, self.is_computer[seat]) {
            (false, _) => Sitter::Nobody,
            (true, true) => Sitter::Computer,
            (true, false) => Sitter::Person,
        }))
    }

    /// Gives a seat the next candy that no other player has.
    fn next_candy(&mut self, seat: usize, wallet: &Wallet) {
        let owned: Vec<_> = wallet.owned_candies().collect();
        self.looks[seat].candy = self.next_free(&owned, seat, |look| look.candy);
    }

    fn next_colour(&mut self, seat: usize) {
        self.looks[seat].colour =
            self.next_free(&Vec::from_iter(0..PLAYERS.len()), seat, |look| look.colour);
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

    fn seat(&mut self, players: usize, wallet: &Wallet) {
        self.players = players;
        // While a seat was empty, another may have taken its looks.
        for seat in 1..players {
            let look = self.looks[seat];
            if self.looks[..seat].iter().any(|other| other.candy == look.candy) {
                self.next_candy(seat, wallet);
            }
            if self.looks[..seat].iter().any(|other| other.colour == look.colour) {
                self.next_colour(seat);
            }
        }
    }
}

fn lobby(mut ui: Ui, mut table: Local<Table>, profile: Res<Profile>) {
    let wallet = &profile.save.wallet;
    ui.page(ui.words.get("mode-party"), wallet.fruit());
    for (players, rect) in (2..).zip(area(0.0, 176.0, 354.0, 50.0).columns::<3>(6.0)) {
        let tone = if players == table.players { Tone::Gold } else { Tone::Violet };
        if ui.button(Id("players", players), rect, tone, ui.words.with("players", players)) {
            table.seat(players, wallet);
        }
    }
    for (seat, way) in CORNERS.into_iter().enumerate() {
        let in_square = area(0.0, 456.0, 174.0, 234.0).translate(way * vec2(92.0, 122.0));
        let card = ui
            .layout
            .either(in_square, area(0.0, 334.0, 726.0, 234.0).columns::<SEATS>(10.0)[seat]);
        ui.card(card, seat < table.players);
        if seat < table.players {
            seat_card(&mut ui, card, seat, &mut table, wallet);
        }
    }
    let footer = area(0.0, ui.layout.either(756.0, 504.0), 280.0, 74.0);
    if !table.seats().0.contains(&Sitter::Person) {
        ui.canvas.paragraph(
            &ui.words.get("party-needs-person"),
            footer.wide(320.0),
            plain(19.0, LILAC),
        );
    } else if ui.worded("play", footer, Tone::Go, Some(art::ICON_PLAY)) {
        ui.ask(Begin::New(Choice {
            seats: Some(table.looks),
            ..Choice::of(Mode::Party(table.seats()))
        }));
    }
}

fn seat_card(ui: &mut Ui, card: Rect, seat: usize, table: &mut Table, wallet: &Wallet) {
    let look = table.looks[seat];
    let mut inside = card.padded(11.0, 3.0);
    ui.canvas.text(
        name(&ui.words, table.seats(), seat as Seat),
        inside.cut_top(40.0).center(),
        plain(19.0, INK).within(150.0),
    );
    let mut looks = inside.cut_top(120.0);
    let is_pressed = ui.control(Id("seat-candy", seat), looks.cut_left(96.0), |ui, rect| {
        ui.canvas.rounded(rect, 18.0, PLAYERS[look.colour]);
        ui.canvas.put(art::candy(look.candy), Vec2::ZERO).turn(0.45);
    });
    if is_pressed {
        table.next_candy(seat, wallet);
    }
    let side = looks.cut_right(48.0);
    let is_pressed =
        ui.control(Id("seat-colour", seat), side.place(Anchor::TOP, 4.0, [48.0; 2]), |ui, _| {
            ui.canvas.disc(Vec2::ZERO, 46.0, PLAYERS[look.colour]);
            ui.canvas.put(art::ICON_RETRY, Vec2::ZERO).width(28.0);
        });
    if is_pressed {
        table.next_colour(seat);
    }
    if !ui.input.has_touch_screen && !table.is_computer[seat] {
        let key = side.place(Anchor::BOTTOM, 6.0, [40.0; 2]);
        ui.canvas.rounded(key, 9.0, SAND);
        ui.canvas.text(KEYS[seat].1, key.center(), plain(22.0, INK));
    }
    let who = ui.words.get(if table.is_computer[seat] { "computer" } else { "person" });
    table.is_computer[seat] ^= ui.button(
        Id("seat-sitter", seat),
        card.place(Anchor::BOTTOM, 14.0, [150.0, 48.0]),
        Tone::Blue,
        who,
    );
}

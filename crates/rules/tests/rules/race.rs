use donut_rules::event::Item;
use donut_rules::modes::race::{RESPAWN, Race, Racer};
use donut_rules::thrower::LANE;
use donut_rules::units::apart;
use donut_rules::{Angle, Game, Input, Micros};

use super::*;

fn race(seed: u64) -> Game {
    Game::new(Plan::new(ModeKind::Race, seed, 0), settings(), [level(&[], 9, &[150], &[])].into())
}

fn player(game: &Game) -> &Racer {
    let race = game.state::<Race>().unwrap();
    &race.racers()[0]
}

/// The first launch time from `from` that lands on `angle`.
fn time_to_hit(game: &Game, angle: Angle, from: Micros) -> Micros {
    let lands =
        |&time: &Micros| apart(game.round().over(LANE, time + 90 * MILLI), angle) < DEGREE / 2;
    (from..).step_by(1_000).find(lands).unwrap()
}

fn throw(game: &mut Game, time: Micros) -> Micros {
    game.input(time, Input::Tap(0));
    game.advance(time + 90 * MILLI);
    time + 90 * MILLI
}

/// A race in which the player has just taken `item`, and when.
fn having_taken(item: Item) -> (Game, Micros) {
    let attempt = |seed| {
        let mut game = race(seed);
        let pickup = *player(&game).pickups.iter().find(|pickup| pickup.item == item)?;
        let time = Some(time_to_hit(&game, pickup.angle, 0))
            .filter(|&time| time > 1_600 * MILLI && time < 2_400 * MILLI)?;
        let landed = throw(&mut game, time);
        Some((game, landed))
    };
    (0..).find_map(attempt).unwrap()
}

#[test]
fn a_clash_costs_a_respawn() {
    let mut game = race(0);
    let landed = throw(&mut game, 210 * MILLI);
    assert_eq!((game.ended(), game.thrower(0).unwrap().opens), (None, landed + RESPAWN));
}

#[test]
fn a_shield_takes_one_clash_and_its_pair_goes() {
    let (mut game, now) = having_taken(Item::Shield);
    assert_eq!(
        player(&game).pickups.iter().map(|pickup| pickup.item).collect::<Vec<_>>(),
        [Item::Syrup]
    );
    let time = time_to_hit(&game, 150 * DEGREE, now);
    let landed = throw(&mut game, time);
    assert_eq!(
        (player(&game).clashes, player(&game).shield, game.thrower(0).unwrap().opens),
        (1, false, landed)
    );
}

#[test]
fn slow_motion_halves_the_spin_for_a_while() {
    let (game, now) = having_taken(Item::SlowMotion);
    assert_eq!(
        [now, now + 5 * SECOND].map(|time| game.round().pose(time).speed),
        [50_000, 100_000]
    );
    assert_eq!(
        game.round().pose(now + 5 * SECOND).angle - game.round().pose(now).angle,
        300 * DEGREE
    );
}

#[test]
fn a_portal_skips_the_donut_and_syrup_delays() {
    assert_eq!(having_taken(Item::Portal).0.stage(), 1);
    let (game, now) = having_taken(Item::Syrup);
    assert_eq!(game.thrower(0).unwrap().opens, now + 1_200 * MILLI);
}

#[test]
fn a_full_boost_knocks_off_the_candy_in_its_way() {
    let mut game = race(0);
    assert_eq!([0, 1_250, 9_000].map(|ms| player(&game).boost(ms * MILLI)), [0, 500, 1_000]);
    throw(&mut game, 3_810 * MILLI);
    assert_eq!(player(&game).clashes, 0);
    assert!(matches!(game.round().stuck[..], [candy] if candy.thrown.is_some()));
}

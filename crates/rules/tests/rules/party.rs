use donut_rules::modes::party::{Party, SHOT_CLOCK, Sitter};
use donut_rules::{Game, Input};

use super::*;

fn two_people() -> Game {
    let seats = [Sitter::Person, Sitter::Person, Sitter::Nobody, Sitter::Nobody];
    let plan = Plan::new(donut_rules::Mode::Party(donut_rules::modes::party::Seats(seats)), 0, 0);
    Game::new(plan, settings(), [level(&[], 3, &[], &[])].into())
}

fn party(game: &Game) -> &Party {
    game.state::<Party>().unwrap()
}

#[test]
fn a_clash_knocks_a_seat_out_and_the_other_takes_the_round() {
    let mut game = two_people();
    // The seats face each other, and half a turn takes 1.8 s.
    game.input(100 * MILLI, Input::Tap(0));
    game.input(1_900 * MILLI, Input::Tap(1));
    game.advance(2 * SECOND);
    assert_eq!((party(&game).wins(0), party(&game).wins(1), game.stage()), (1, 0, 1));
}

#[test]
fn clashing_together_is_a_draw_whoever_is_read_first() {
    for order in [[0, 1], [1, 0]] {
        let mut game = two_people();
        for time in [100 * MILLI, 1_900 * MILLI] {
            order.into_iter().for_each(|seat| game.input(time, Input::Tap(seat)));
        }
        game.advance(2 * SECOND);
        assert_eq!((party(&game).last_round, game.stage()), (None, 1));
    }
}

#[test]
fn waiting_loses_and_three_rounds_win() {
    let mut game = two_people();
    for _ in 0..3 {
        let start = game.round().start;
        game.input(start + SECOND, Input::Tap(1));
        game.advance(start + SHOT_CLOCK);
    }
    assert_eq!(party(&game).winner(), Some(1));
    assert!(game.ended().is_some());
}

use donut_rules::modes::party::Seats;
use donut_rules::modes::party::Sitter::{Computer, Person};
use donut_rules::{Game, Input, Mode};
use proptest::prelude::*;

use super::*;

fn game(mode: ModeKind) -> Game {
    let seats = Mode::Party(Seats([Person, Person, Computer, Computer]));
    let plan = Plan::new(if mode == ModeKind::Party { seats } else { mode.into() }, 3, 0);
    Game::new(plan, settings(), [level(&[(900, REVERSE)], 6, &[40], &[200])].into())
}

#[test]
fn a_tap_that_is_read_late_is_judged_when_it_was_made() {
    for mode in [ModeKind::Endless, ModeKind::Race, ModeKind::TimeAttack] {
        let mut game = game(mode);
        game.advance(1_150 * MILLI);
        game.tap_made_at(1_060 * MILLI, 0);
        assert_eq!(game.replay().inputs, [(1_060 * MILLI, Input::Tap(0))]);
        game.advance(1_200 * MILLI);
        assert!(
            game.take_happenings().any(|it| matches!(it.event, Event::Stuck { perfect: true, .. }))
        );
    }
}

#[test]
fn however_late_taps_are_read_the_replay_gives_the_same_game() {
    let taps = proptest::collection::vec((0..400 * MILLI, 0..150 * MILLI, 0..2_u8), 0..60);
    proptest!(seeded(), |(mode in proptest::sample::select(ModeKind::ALL), taps in taps)| {
        let (mut live, mut made) = (game(mode), 0);
        for (gap, lag, seat) in taps {
            made += gap;
            live.advance(made + lag);
            live.tap_made_at(made, seat);
        }
        let replay = live.replay();
        prop_assert!(replay.inputs.is_sorted_by_key(|&(time, _)| time));
        let again = replay.play(live.series.levels.clone());
        prop_assert_eq!(again.replay(), replay);
        prop_assert_eq!((again.outcome(), again.round(), again.ended()), (live.outcome(), live.round(), live.ended()));
    });
}

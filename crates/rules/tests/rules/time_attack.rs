use donut_rules::Ending;
use donut_rules::bot::{Bot, Skill};
use donut_rules::modes::time_attack::{Ghost, TICK};

use super::*;

#[test]
fn a_clash_costs_the_multiplier_and_not_the_run() {
    let mut run = start(ModeKind::TimeAttack, level(&[], 9, &[70], &[]));
    play(&mut run, &[0, 500]);
    assert_eq!(run.multiplier(), 3);
    play(&mut run, &[1_000]);
    assert_eq!((run.multiplier(), run.score(), run.ended()), (1, 5, None));
}

#[test]
fn a_candy_still_flying_at_sixty_seconds_does_not_count() {
    let mut run = start(ModeKind::TimeAttack, level(&[], 9, &[], &[]));
    play(&mut run, &[59_950]);
    assert_eq!((run.score(), run.ended()), (0, Some((60 * SECOND, Ending::Finished))));
}

#[test]
fn a_ghost_earns_its_score_again_from_its_taps() {
    let level = level(&[(2_000, REVERSE)], 6, &[0], &[90]);
    let mut run = start(ModeKind::TimeAttack, level.clone());
    Bot::new(Skill::Novice, 2).play(&mut run, 99);
    let taps: Vec<_> = run.inputs().iter().map(|&(time, _)| time).collect();
    assert!(taps.iter().all(|tap| tap % TICK == 0));
    let mut ghost = Ghost::new(taps, settings(), [level].into());
    ghost.advance(30 * SECOND);
    assert_eq!(ghost.final_score(), run.score());
    assert!((1..run.score()).contains(&ghost.run().score()));
}

use donut_rules::Ending;
use donut_rules::bot::{Bot, Skill};
use donut_rules::modes::challenge::challenge_range;

use super::*;

fn run_of_thirty(mode: ModeKind, seed: u64) -> Run {
    let levels = (0..30).map(|_| level(&[], 2, &[0, 90], &[45])).collect();
    Plan::new(mode, seed, 0).run(settings(), levels)
}

#[test]
fn endless_repeats_a_little_faster_each_lap() {
    let mut run = run_of_thirty(ModeKind::Endless, 0);
    for speed in [108_000, 116_000] {
        assert_eq!(Bot::new(Skill::Perfect, 0).play(&mut run, 30), 30);
        assert_eq!((index(&run, run.stage()), run.round().pose(0).speed), (0, speed));
    }
}

#[test]
fn challenge_is_levels_16_to_30_and_is_then_won() {
    let mut run = run_of_thirty(ModeKind::Challenge, 0);
    assert_eq!((index(&run, 0), index(&run, 14)), (15, 29));
    assert_eq!(Bot::new(Skill::Perfect, 0).play(&mut run, 99), 15);
    assert!(matches!(run.ended(), Some((_, Ending::Finished))));
}

#[test]
fn challenge_fits_a_short_sheet() {
    let ranges = [1, 6, 20, 40].map(|count| challenge_range(&settings(), count));
    assert_eq!(ranges, [0..1, 0..6, 15..20, 15..30]);
    assert_eq!(challenge_range(&Settings { challenge_first_level: 21, ..settings() }, 30), 20..30);
}

#[test]
fn the_daily_seed_picks_the_order_and_the_angles() {
    let deal = |seed| {
        let run = run_of_thirty(ModeKind::Daily, seed);
        ((0..30).map(|stage| index(&run, stage)).collect::<Vec<_>>(), run.round().clone())
    };
    let (mut order, round) = deal(20_820);
    assert_eq!(deal(20_820), (order.clone(), round.clone()));
    assert_ne!(deal(20_821).0, order);
    assert_ne!(deal(20_821).1.stuck, round.stuck);
    order.sort_unstable();
    assert!(order.into_iter().eq(0..30));
}

#[test]
fn practice_has_no_losing_and_no_score() {
    let mut run = start(ModeKind::Practice, level(&[], 1, &[150], &[90]));
    let events = play(&mut run, &[210, 810]);
    assert!(matches!(events[1].1, Event::Clashed { .. }));
    assert!(matches!(events[5].1, Event::Cleared { .. }));
    assert_eq!((run.ended(), run.score(), run.stage()), (None, 0, 0));
}

fn index(run: &Run, stage: u32) -> usize {
    run.series().level_index(stage)
}

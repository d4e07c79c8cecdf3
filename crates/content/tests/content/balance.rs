//! Bot runs of Race and Party on the shipped levels. `--nocapture` prints the figures.

use donut_content::Library;
use donut_rules::bot::{Bot, Skill};
use donut_rules::modes::party::Seats;
use donut_rules::modes::party::Sitter;
use donut_rules::modes::race::{Course, Race};
use donut_rules::{Game, Mode, Plan, SECOND, Settings};

const GAMES: u64 = 10_000;

#[derive(Clone, Copy, Debug, Default)]
struct Figures {
    wins: f64,
    seconds: f64,
    throws_a_second: f64,
    clashes: f64,
    items: f64,
}

/// Means for the average bot, then the cautious, reckless and collecting rivals.
fn races(course: u8) -> [Figures; 4] {
    let (levels, mut means) = (Library::shipped().levels(), [Figures::default(); 4]);
    for seed in 0..GAMES {
        let mut game = Game::new(
            Plan::new(Mode::Race(Course::new(course.into())), seed, 0),
            Settings::default(),
            levels.clone(),
        );
        Bot::new(Skill::Average, !seed).play_game(&mut game, 999 * SECOND);
        let race = game.state::<Race>().unwrap();
        for (place, (racer, mean)) in race.racers().iter().zip(&mut means).enumerate() {
            let seconds = racer.finish().expect("nobody stalls") as f64 / 1e6;
            mean.wins += f64::from(race.rank(place) == 1) / GAMES as f64;
            mean.seconds += seconds / GAMES as f64;
            mean.throws_a_second += racer.run().inputs().len() as f64 / seconds / GAMES as f64;
            mean.clashes += f64::from(racer.clashes) / GAMES as f64;
            mean.items += f64::from(racer.items_taken) / GAMES as f64;
        }
    }
    for mean in means {
        let Figures { wins, seconds, clashes, items, throws_a_second } = mean;
        println!(
            "course {course}: wins {wins:.3}, {seconds:.1} s, {throws_a_second:.2} throws/s, {clashes:.1} clashes, {items:.1} pick-ups"
        );
    }
    means
}

#[test]
fn rivals_have_characters_and_the_courses_get_harder() {
    let courses = [0, 1, 2].map(races);
    for [_, cautious, reckless, collector] in courses {
        assert!(
            reckless.clashes > 2.0 * cautious.clashes
                && reckless.throws_a_second
                    > cautious.throws_a_second.max(collector.throws_a_second)
        );
        assert!(
            collector.items > cautious.items.max(reckless.items)
                && collector.clashes > cautious.clashes
        );
    }
    let [first, second, last] = courses.map(|figures| figures[0].wins);
    assert!((0.44..0.56).contains(&first) && second < first && last < 0.2);
}

#[test]
fn no_party_seat_is_favoured() {
    let levels = Library::shipped().levels();
    for players in 2..=4 {
        let seats =
            [0, 1, 2, 3].map(|seat| if seat < players { Sitter::Computer } else { Sitter::Nobody });
        let mut wins = vec![0.0; players];
        for seed in 0..GAMES {
            let mut game = Game::new(
                Plan::new(Mode::Party(Seats(seats)), seed, 0),
                Settings::default(),
                levels.clone(),
            );
            game.advance(3_600 * SECOND);
            wins[donut_content::replay_file::stored_score(game.outcome()) as usize - 1] +=
                1.0 / GAMES as f64;
        }
        println!("{players} seats win {wins:.3?}");
        assert!(wins.iter().all(|share| (share - 1.0 / players as f64).abs() < 0.015));
    }
}

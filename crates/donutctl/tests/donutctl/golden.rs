//! Stored replays of every mode must score the same on every CPU; `./dev arm` runs this on aarch64.
//! After a deliberate change to the rules or the levels, run it with `DONUT_BLESS=1`.

use std::path::Path;

use donut_rules::bot::{Bot, Skill};
use donut_rules::party::Sitter::{Computer, Person};
use donut_rules::{Game, Mode, Plan, SECOND, Settings};
use donut_services::content::Library;
use donut_services::replay_file::ReplayFile;

#[test]
fn golden_replays_give_their_results() {
    let levels = Library::shipped().levels();
    for mode in Mode::ALL {
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/replays/{}.json", mode.name()));
        let plan = Plan {
            seats: [Person, Computer, Computer, Computer],
            course: 1,
            ..Plan::new(mode, 8, 0)
        };
        let mut game = Game::new(plan, Settings::default(), levels.clone());
        Bot::new(Skill::Average, 8)
            .play_game(&mut game, if mode == Mode::Practice { 20 } else { 300 } * SECOND);
        if std::env::var_os("DONUT_BLESS").is_some() {
            donut_services::files::replace(&file, &ReplayFile::new(&game).to_bytes()).unwrap();
        }
        let stored = ReplayFile::parse(&std::fs::read(file).unwrap()).unwrap();
        assert_eq!(ReplayFile::new(&game), stored, "the bot plays {mode:?} as it did");
        let replayed = stored.replay(&levels).unwrap().play(levels.clone());
        assert_eq!(
            (replayed.score(), replayed.round(), replayed.ended()),
            (stored.score, game.round(), game.ended()),
            "{mode:?}"
        );
    }
}

//! Stored replays of every mode must score the same on every CPU; `./dev arm` runs this on ARM.
//! After a deliberate change to the rules or the levels, run it with `DONUT_BLESS=1`.

use std::path::Path;

use donut_content::Library;
use donut_content::replay_file::{ReplayFile, stored_score};
use donut_rules::bot::{Bot, Skill};
use donut_rules::modes::race::Course;
use donut_rules::{Game, Mode, ModeKind, Plan, SECOND, Settings};

#[test]
fn golden_replays_give_their_results() {
    let levels = Library::shipped().levels();
    for &mode in ModeKind::ALL {
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("../donutctl/tests/replays/{}.json", mode.name()));
        let plan = Plan::new(
            if mode == ModeKind::Race { Mode::Race(Course::new(1)) } else { mode.into() },
            8,
            0,
        );
        let mut game = Game::new(plan, Settings::default(), levels.clone());
        Bot::new(Skill::Average, 8)
            .play_game(&mut game, if mode == ModeKind::Practice { 20 } else { 300 } * SECOND);
        if std::env::var_os("DONUT_BLESS").is_some() {
            std::fs::write(&file, ReplayFile::new(&game).to_bytes()).unwrap();
        }
        let stored = ReplayFile::parse(&std::fs::read(file).unwrap()).unwrap();
        assert_eq!(Ok(game.replay()), stored.replay(&levels), "the bot plays {mode:?} as it did");
        let replayed = stored.replay(&levels).unwrap().play(levels.clone());
        assert_eq!(
            (stored_score(replayed.outcome()), replayed.round(), replayed.ended()),
            (stored.score, game.round(), game.ended()),
            "{mode:?}"
        );
    }
}

#[test]
fn golden_share_code_from_the_first_release_is_read_and_written_the_same() {
    const CODE: &str = "DONUT1.dyv4whIW_1tLU0g3VE1Lz0VAR1A6UMn_P0FBP0hAR_8cSUJES4pDRU__GoRNUDFXX4JekpByVEk4_zFAP05AUjlVZOdKP1JATE9G__8ijUxQTkVkOKH_N4dbQkr_dI4_Qf-OQopEYT1CjVL_y6FmvKE__zw7RjJYRlpF_56moulGSVRMVJhFToBM_6pbW0lTHSX30Q.";
    let (settings, levels) = (Settings::default(), Library::shipped().levels());
    let taps = donut_content::share_code::decode(CODE, settings, &levels).unwrap();
    assert_eq!(donut_content::share_code::encode(taps, settings, &levels), CODE);
}

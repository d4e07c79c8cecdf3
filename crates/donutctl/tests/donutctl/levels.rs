use std::path::Path;

use donut_content::Library;
use donut_content::replay_file::ReplayFile;
use donut_rules::bot::{Bot, Skill};
use donut_rules::{Game, ModeKind, Plan, SECOND, Settings};
use tempfile::tempdir;

use crate::donutctl;

#[test]
fn the_shipped_levels_are_fair_and_follow_the_curve() {
    let (status, json) = donutctl("levels", "check");
    assert_eq!((status, json["warnings"].to_string()), (0, "[]".to_owned()), "{json}");
    let levels = json["levels"].as_array().unwrap();
    assert!(levels.iter().all(|level| level["winnable"] == true && level["always_a_gap"] == true));
    let rate = |level: usize, bot: &str| levels[level - 1][bot].as_f64().unwrap();
    assert!(rate(1, "win_rate_novice") >= 0.95);
    assert!((0.28..0.39).contains(&rate(30, "win_rate_skilled")));
    for boss in [5, 10, 15, 20, 25, 30] {
        assert!(
            (1..boss).all(|earlier| rate(earlier, "win_rate") > rate(boss, "win_rate")),
            "boss {boss} is the hardest yet"
        );
        assert!(
            boss == 30 || rate(boss + 1, "win_rate") > rate(boss, "win_rate") + 0.05,
            "a breather follows boss {boss}"
        );
    }
}

#[test]
fn a_bad_row_is_named_and_the_others_are_still_checked() {
    let folder = tempdir().unwrap();
    let (sheet, song) = (folder.path().join("sheet.csv"), "songs/menu.ogg,songs/menu.mid");
    let rows = format!(
        "level,song,audio,chart,candies,speed_low,speed_medium,speed_high\n\
         1,Good,{song},5,80,120,160\n2,Crowded,{song},30,80,120,160\n3,Lost,gone.ogg,songs/menu.mid,5,80,120,160\n\
         4,Swapped,songs/menu.mid,songs/menu.ogg,5,80,120,160\n"
    );
    std::fs::write(&sheet, rows).unwrap();
    let (status, json) = donutctl("levels check", &sheet);
    let problems = json["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| format!("{} {}", problem["row"], problem["column"]));
    assert_eq!(problems.collect::<Vec<_>>(), ["3 \"candies\"", "4 \"audio\"", "5 \"chart\""]);
    assert_eq!((status, json["levels"][0]["winnable"].as_bool()), (1, Some(true)));
}

#[test]
fn a_revision_under_a_shipped_name_is_a_problem_and_a_plain_copy_is_not() {
    let (folder, assets) = (tempdir().unwrap(), Path::new("../../assets"));
    let sheet = folder.path().join("levels.csv");
    let shipped = std::fs::read_to_string(assets.join("levels.csv")).unwrap();
    std::fs::write(&sheet, shipped.lines().take(2).collect::<Vec<_>>().join("\n")).unwrap();
    std::fs::create_dir(folder.path().join("songs")).unwrap();
    for (source, renames) in [("01_sugar_sunrise", 0), ("menu", 2)] {
        for kind in ["ogg", "mid"] {
            let copy = folder.path().join(format!("songs/01_sugar_sunrise.{kind}"));
            std::fs::copy(assets.join(format!("songs/{source}.{kind}")), copy).unwrap();
        }
        let problems = donutctl("levels check", &sheet).1["problems"].to_string();
        assert_eq!(problems.matches("rename it").count(), renames, "{problems}");
    }
}

#[test]
fn a_replay_is_valid_only_with_its_true_score() {
    let (folder, levels) = (tempdir().unwrap(), Library::shipped().levels());
    let mut run = Game::new(Plan::new(ModeKind::Endless, 1, 0), Settings::default(), levels);
    Bot::new(Skill::Average, 1).play_game(&mut run, 600 * SECOND);
    let file = folder.path().join("run.json");
    for (claim, expected) in [(run.points(), (0, true)), (run.points() + 1, (1, false))] {
        let mut stored = ReplayFile::new(&run);
        stored.score = claim;
        std::fs::write(&file, stored.to_bytes()).unwrap();
        let (status, json) = donutctl("replay", &file);
        assert_eq!(
            ((status, json["valid"] == true), &json["score"]),
            (expected, &run.points().into())
        );
    }
}

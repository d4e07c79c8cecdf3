//! From rows to one install's values.

use donut_content::level_row::LevelRow;
use donut_content::{Content, Library};
use donut_liveops::config::document::parse;
use donut_liveops::config::resolve::{Install, Resolved};
use donut_liveops::config::value::Kind;
use donut_liveops::config::{Config, KEYS};
use proptest::prelude::*;

const HEADER: &str = "key,value,platform,min_version,percent,experiment\n";

fn resolve_for(rows: &str, id: usize, last_good: &Resolved) -> Resolved {
    let install =
        Install { id: id.to_string(), platform: "ios", version: "1.10.0".parse().unwrap() };
    Resolved::new(&parse(format!("{HEADER}{rows}").as_bytes()).unwrap(), &install, last_good)
}

fn resolve(rows: &str) -> Resolved {
    resolve_for(rows, 0, &Resolved::default())
}

#[test]
fn the_first_row_that_matches_wins() {
    let rows = "gift.fruit,1,android\ngift.fruit,2,,1.11\ngift.fruit,3,iOS,1.9\ngift.fruit,4";
    assert_eq!(resolve(rows).config().gift_fruit, 3);
}

#[test]
fn a_row_under_one_for_everyone_is_named_as_never_used() {
    let resolved = resolve("ads.enabled,no,android\nads.enabled,yes\nads.enabled,no,,,20");
    let problems: Vec<_> = resolved.problems.iter().map(ToString::to_string).collect();
    assert!(resolved.config().ads_enabled);
    assert!(
        matches!(&problems[..], [only] if only.starts_with("row 4") && only.contains("row 3 sets")),
        "{problems:?}"
    );
}

#[test]
fn json_of_any_shape_means_the_same_as_csv() {
    let expected = resolve("ads.enabled,no\nspin.speed_scale,1.5").config();
    for json in [
        r#"{"ads.enabled": false, "spin.speed_scale": "1.5"}"#,
        r#"{"ads": {"enabled": false}, "spin": {"speed_scale": 1.5}}"#,
        r#"[{"Key": "ads.enabled", "value": false, "percent": 100}, {"key": "spin.speed_scale", "value": 1.5, "note": "x"}]"#,
    ] {
        assert_eq!(
            Resolved::new(
                &parse(json.as_bytes()).unwrap(),
                &Install::here(""),
                &Resolved::default()
            )
            .config(),
            expected
        );
    }
}

#[test]
fn a_mistake_keeps_that_keys_last_good_value_and_the_rest_applies() {
    let last_good = resolve("spin.speed_scale,1.5\nads.enabled,no");
    for (row, problem) in [
        (
            "spin.speed_scale,125",
            "row 2, column value: spin.speed_scale: 125 is not between 0.5 and 2",
        ),
        (
            "spin.speed_scael,1.2",
            "row 2, column key: \"spin.speed_scael\" is not a key; did you mean spin.speed_scale?",
        ),
        (
            "spin.speed_scale,1,25",
            "row 2, column platform: \"25\" is not android, ios, web or desktop",
        ),
        (
            "spin.speed_scale,\"1,250\"",
            "row 2, column value: spin.speed_scale: \"1,250\" could be thousands",
        ),
        ("spin.speed_scale,1.2,,,lots", "row 2, column percent: \"lots\" is not a number"),
        ("spin.speed_scale,", "row 2, column value: spin.speed_scale: this cell is empty"),
    ] {
        let resolved = resolve_for(&format!("{row}\ngift.fruit,7"), 0, &last_good);
        assert!(
            matches!(&resolved.problems[..], [only] if only.to_string().starts_with(problem)),
            "{:?}",
            resolved.problems
        );
        assert_eq!(
            resolved.config(),
            Config { spin_speed_scale: 1.5, gift_fruit: 7, ..Config::default() }
        );
    }
}

#[test]
fn targeting_under_another_name_is_never_ignored() {
    for column in ["percentage", "Percent (%)", "OS", "Minimum version", "rollout"] {
        let problem =
            parse(format!("key,value,{column}\nads.enabled,no,1").as_bytes()).unwrap_err();
        assert!(problem.message.starts_with("unknown column; did you mean"), "{column}");
    }
    for sheet in ["key,value,\nspin.speed_scale,2,ios", "key,value,notes\nspin.speed_scale,1,25"] {
        let resolved = Resolved::new(
            &parse(sheet.as_bytes()).unwrap(),
            &Install::here(""),
            &Resolved::default(),
        );
        assert_eq!((resolved.values.len(), resolved.problems.len()), (0, 1), "{sheet}");
    }
}

#[test]
fn an_install_keeps_its_bucket_as_a_rollout_grows() {
    let inside = |percent: u32| {
        (0..2_000)
            .filter(|&id| {
                !resolve_for(&format!("ads.enabled,no,,,{percent}%"), id, &Resolved::default())
                    .config()
                    .ads_enabled
            })
            .collect::<Vec<_>>()
    };
    let (few, more) = (inside(10), inside(50));
    assert!((160..240).contains(&few.len()) && (930..1_070).contains(&more.len()));
    assert!(few.iter().all(|id| more.contains(id)));
}

#[test]
fn an_experiments_rows_stack_and_experiments_split_independently() {
    let rows = "gift.fruit,20,,,25,gifts\ngift.fruit,30,,,25,gifts\nads.enabled,no,,,50,quiet";
    let mut counts = std::collections::BTreeMap::<_, u32>::new();
    for resolved in (0..8_000).map(|id| resolve_for(rows, id, &Resolved::default())) {
        let config = resolved.config();
        *counts
            .entry((config.gift_fruit, resolved.experiments["gifts"].clone(), config.ads_enabled))
            .or_default() += 1;
    }
    let shares: Vec<_> = counts
        .iter()
        .map(|((fruit, group, _), count)| (*fruit, group.as_str(), (count + 150) / 500))
        .collect();
    assert_eq!(
        shares,
        [
            (10, "control", 4),
            (10, "control", 4),
            (20, "a", 2),
            (20, "a", 2),
            (30, "b", 2),
            (30, "b", 2)
        ]
    );
    assert!(
        resolve("gift.fruit,20,,,60,x\ngift.fruit,30,,,60,x").problems[0]
            .message
            .contains("over 100")
    );
}

#[test]
fn a_combination_that_spoils_the_game_is_refused() {
    let first = Library::shipped().contents()[0].clone();
    let crowded = Library::new(vec![Content::new(
        LevelRow { candies: 28, ..first.row },
        first.song,
        first.chart,
    )])
    .unwrap();
    let last_good = resolve("throw.hit_width_degrees,5");
    let mut resolved = resolve(
        "throw.hit_width_degrees,8\nendless.enabled,no\nchallenge.enabled,no\ngift.fruit,7",
    );
    resolved.refuse_unplayable(&crowded, &last_good);
    assert_eq!(
        (resolved.config(), resolved.problems.len()),
        (Config { hit_width_degrees: 5.0, gift_fruit: 7, ..Config::default() }, 2)
    );
}

#[test]
fn every_key_takes_its_default_and_the_ends_of_its_range() {
    for (key, (_, default)) in KEYS.iter().zip(Config::default().values()) {
        let others = match key.kind {
            Kind::Whole(low, high) => vec![low.to_string(), high.to_string()],
            Kind::Number(low, high) => vec![low.to_string(), high.to_string()],
            _ => Vec::new(),
        };
        for value in others.into_iter().chain([default.to_string()]) {
            let resolved = resolve(&format!("{},{value}", key.name));
            assert!(
                resolved.problems.is_empty()
                    && resolved
                        .config()
                        .values()
                        .iter()
                        .any(|(name, held)| *name == key.name && held.to_string() == value)
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3_000, ..crate::seeded() })]

    #[test]
    fn a_mangled_config_never_gives_a_value_out_of_range(edits in proptest::collection::vec((0..110_usize, proptest::sample::select(b",;\"\n{[-.09e%\xff".to_vec())), 1..6)) {
        let mut file = format!("{HEADER}spin.speed_scale,1.25,ios,1.0,50,test\nthrow.flight_ms,120,,,,\n").into_bytes();
        for (place, byte) in edits {
            file[place] = byte;
        }
        if let Ok(sheet) = parse(&file) {
            let config = Resolved::new(&sheet, &Install::here("x"), &Resolved::default()).config();
            prop_assert!((0.5..=2.0).contains(&config.spin_speed_scale) && (40..=250).contains(&config.flight_ms));
        }
    }
}

#[test]
fn the_default_config_is_the_default_rules() {
    assert_eq!(Config::default().settings(), donut_rules::Settings::default());
}

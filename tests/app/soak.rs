//! The monkey. `./dev soak` runs it for an hour on each of twenty seeds.

use hit_the_donut::tools::smoke::scenarios;

use super::*;

#[test]
fn random_use_breaks_nothing() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let seconds = setting("DONUT_SOAK_SECONDS", 200);
    for seed in 1..=u64::from(setting("DONUT_SOAK_SEEDS", 3)) {
        let rig = Rig { options: Options { seed: Some(seed), ..default() }, ..default() };
        let log = rig.fly(async move |pilot| scenarios::play(8, pilot, seed, seconds).await);
        println!("seed {seed}: {:?}", serde_json::to_string(&log.entries().figures).unwrap());
        assert!(log.entries().figures["monkey"]["screens"].as_u64().unwrap() >= 10);
    }
}

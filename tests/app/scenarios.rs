//! The smoke scenarios, headless; and the tour of every screen in every language and shape.

use donut_host::protocol::Insets;
use hit_the_donut::look::LANGUAGES;
use hit_the_donut::tools::smoke::scenarios;

use super::*;

#[test]
fn every_scenario_passes_on_several_seeds() {
    for (scenario, seed) in
        [1, 2, 3, 5, 6, 7].into_iter().flat_map(|scenario| (1..4).map(move |seed| (scenario, seed)))
    {
        println!("scenario {scenario}, seed {seed}");
        let rig = Rig { options: Options { seed: Some(seed), ..default() }, ..default() };
        let log = rig.fly(async move |pilot| scenarios::play(scenario, pilot, seed, 0).await);
        assert!(log.entries().checks.len() >= 3);
    }
}

#[test]
fn each_game_loop_link_starts_its_scenario() {
    let (folder, shim) = (tempfile::tempdir().unwrap(), Recorder::default());
    let mut app =
        launch::headless(device(shim.clone(), Output::none(), folder.path()), default(), CLOCK);
    for scenario in [3, 1] {
        let args = vec!["--smoke".to_owned(), scenario.to_string()];
        app.world_mut().resource_mut::<Platform>().injected.push(Event::Launch { args });
        let verdict = (0..20_000).find_map(|_| {
            app.update();
            shim.0.take().into_iter().find_map(|command| match command {
                Command::SmokeDone { passed, json, .. } => Some((passed, json)),
                _ => None,
            })
        });
        let (passed, json) = verdict.unwrap();
        assert!(passed && json.contains(&format!("\"scenario\": {scenario}")), "{json}");
    }
}

#[test]
fn every_screen_is_readable_and_clear_of_notches_in_every_language_and_shape() {
    let shapes = [
        uvec2(360, 640),
        uvec2(360, 840),
        uvec2(768, 1024),
        uvec2(1200, 500),
        uvec2(640, 360),
        uvec2(1024, 768),
    ];
    let pairs = LANGUAGES
        .iter()
        .flat_map(|language| shapes.into_iter().enumerate().map(move |shape| (language, shape)));
    for (language, (place, size)) in pairs {
        println!("{} at {size}", language.name);
        let options = Options {
            seed: Some(1),
            size: Some(size),
            locale: Some(language.tag.to_owned()),
            ..default()
        };
        Rig { options, ..default() }.fly(async move |pilot| {
            pilot.get::<Live>().links = crate::phone::LINKS;
            pilot.get::<Profile>().edit().preferences.left_handed = place % 2 == 1;
            pilot
                .shim_says(Event::Insets(Insets {
                    top: 59,
                    bottom: 34,
                    left: 20 * place as u32,
                    right: 0,
                }))
                .await;
            scenarios::play(4, pilot, 0, 0).await
        });
    }
}

#[test]
fn play_is_drawn_in_few_calls_with_little_overdraw() {
    let rig = Rig {
        options: Options { seed: Some(1), size: Some(uvec2(390, 845)), ..default() },
        ..default()
    };
    let log = rig.fly(async |pilot| scenarios::play(4, pilot, 0, 0).await);
    for scene in ["play", "boss", "race-play", "party-play", "time_attack-ghost"] {
        let figures = log.entries().figures[scene].clone();
        println!("{scene}: {figures}");
        assert!(
            figures["overdraw"].as_f64().unwrap() < 3.0
                && figures["draw_calls"].as_u64().unwrap() <= 6
        );
    }
}

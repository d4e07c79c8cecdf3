//! The data folder: what earlier releases left in it, and two games on one.

use donut_content::replay_file::{ReplayFile, stored_score};
use donut_content::source::Place;
use serde_json::Value;

use super::*;

#[test]
fn a_folder_from_format_1_opens_whole_and_its_replays_give_their_scores() {
    fly(async |pilot| {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored-v1");
        let folder = &pilot.setup.folder;
        pilot.get::<Profile>().flush();
        for name in ["save.json", "device/state.json"] {
            std::fs::copy(fixture.join(name), folder.join(name)).unwrap();
        }
        pilot.relaunch().await?;
        assert_eq!(pilot.get::<Profile>().notice, None);
        pilot.get::<Profile>().flush();
        for name in ["save.json", "device/state.json"] {
            let [old, new] = [&fixture, folder].map(|folder| {
                serde_json::from_slice::<Value>(&std::fs::read(folder.join(name)).unwrap()).unwrap()
            });
            // A launch picks a new sky and candy.
            for (key, old) in old
                .as_object()
                .unwrap()
                .iter()
                .filter(|(key, _)| !["version", "picks"].contains(&key.as_str()))
            {
                assert!(holds(&new[key], old), "{key}: {old} became {}", new[key]);
            }
        }

        let disk = donut_host::native::host().storage;
        let levels =
            Library::load(&Place::File(fixture.join("levels.csv")), &disk).unwrap().levels();
        for name in ["last", "best-endless", "best-race_1", "best-time_attack"] {
            let stored = ReplayFile::parse(
                &std::fs::read(fixture.join(format!("replays/{name}.json"))).unwrap(),
            )?;
            assert_eq!(
                stored_score(stored.replay(&levels)?.play(levels.clone()).outcome()),
                stored.score,
                "{name}"
            );
        }
        Ok(())
    });
}

/// Whether `new` has all that `old` had. Objects may have gained fields.
fn holds(new: &Value, old: &Value) -> bool {
    old.as_object().map_or(new == old, |old| old.iter().all(|(key, old)| holds(&new[key], old)))
}

#[test]
fn a_second_copy_says_so_and_leaves_the_folder_alone() {
    fly(async |pilot| {
        let folder = &pilot.setup.folder;
        let options = Options { play: Some(ModeKind::Endless), ..default() };
        let mut second =
            launch::headless(device(default(), Output::none(), folder), options, CLOCK);
        pilot.get::<Profile>().edit().wallet = Wallet::holding(2_486);
        pilot.get::<Profile>().flush();
        let stored = || {
            ["save.json", "save.backup.json"].map(|name| std::fs::read(folder.join(name)).unwrap())
        };
        let before = stored();

        (0..60).for_each(|_| second.update());
        assert_eq!(**second.world().resource::<State<hit_the_donut::nav::Screen>>(), NOTICE);
        second.world_mut().write_message(AppExit::Success);
        second.update();
        drop(second);
        assert_eq!(stored(), before);
        pilot.relaunch().await?;
        assert_eq!(pilot.save().wallet.fruit(), 2_486);
        Ok(())
    });
}

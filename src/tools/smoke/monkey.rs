//! Scenario 8: seeded random use, checking that nothing is lost and nothing grows.

use std::collections::HashSet;

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy_window::Window;
use donut_engine::input::Input;
use donut_engine::layout::Layout;
use donut_engine::shim::Event;
use donut_progress::Save;
use donut_progress::trophies::Stat;
use donut_rules::random::{Random, Stream};
use donut_rules::{MILLI, Micros, SECOND};

use super::pilot::{Pilot, Step};
use crate::player::{Ads, Live};
use crate::screens::{CONTINUE, MENU, PAUSE, PLAY};

const CONFIGS: [&str; 7] = [
    "",
    "spin.speed_scale,2\nthrow.flight_ms,250",
    "ads.enabled,no\nanalytics.enabled,no",
    "ads.interstitial_min_seconds,30\nads.interstitial_min_runs,1\nads.grace_minutes,2",
    "endless.enabled,no\nrace.enabled,no\nparty.enabled,no\ngift.enabled,no",
    "message.text,Hello!\nupdate.min_version,99\ncontinue.fruit_cost,1\ncontinue.per_run,5",
    "spin.speed_scale,soon\nchallenge.levels,2000\nchallenge.first_level,2000",
];
/// Every screen is this few presses of Back or Menu from the menu.
const STEPS_HOME: usize = 12;

/// Fruit may fall only by buying or continuing, and nothing else may fall at all.
fn is_no_loss(before: &Save, after: &Save, may_have_spent: bool) -> bool {
    (after.wallet.fruit() >= before.wallet.fruit() || may_have_spent)
        && before.wallet.owned_candies().all(|candy| after.wallet.owns(candy))
        && after.trophies.is_superset(&before.trophies)
        && after.challenge.cleared >= before.challenge.cleared
        && before.stats.iter().all(|(name, value)| after.stats.get(name) >= Some(value))
}

/// Resident kilobytes, threads and open files, where the system tells.
fn resources() -> Option<[u64; 3]> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = |name| {
        status
            .lines()
            .find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
    };
    Some([
        field("VmRSS:")?,
        field("Threads:")?,
        std::fs::read_dir("/proc/self/fd").ok()?.count() as u64,
    ])
}

/// The least of several readings, because a write in progress holds files open for a moment.
fn settled_resources() -> Option<[u64; 3]> {
    resources()?;
    let readings = (0..10).filter_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(40));
        resources()
    });
    readings.reduce(|least, reading| std::array::from_fn(|kind| least[kind].min(reading[kind])))
}

pub(super) async fn play(pilot: &Pilot, seed: u64, seconds: u32) -> Step {
    let mut random = Random::new(seed, Stream::Bot);
    let start = pilot.now();
    let length = Micros::from(seconds) * SECOND;
    let mut seen = HashSet::new();
    let mut samples = Vec::new();
    let mut actions = 0_u32;
    let mut before = pilot.save();
    while pilot.now() < start + length {
        let may_spend = pilot.screen() == CONTINUE;
        act(pilot, &mut random).await?;
        let after = pilot.save();
        if !is_no_loss(
            &before,
            &after,
            may_spend
                || pilot.screen() == CONTINUE
                || after.stat(Stat::Purchases) > before.stat(Stat::Purchases),
        ) {
            return Err(format!("nothing is lost, but {before:?} became {after:?}"));
        }
        before = after;
        seen.insert(pilot.screen());
        actions += 1;
        if actions.is_multiple_of(400) {
            go_home(pilot).await?;
        }
        if pilot.now() >= start + length * (samples.len() as i64 + 1) / 2 {
            samples.push(settled_resources());
        }
    }
    go_home(pilot).await?;
    let kept = pilot.save();
    pilot.relaunch().await?;
    pilot.check("no fruit or progress is lost", is_no_loss(&kept, &pilot.save(), false));
    if let [then, .., now] = samples[..] {
        pilot.log.entries().figures.insert(
            "halfway_and_end".to_owned(),
            serde_json::json!({ "kb_threads_files": [then, now] }),
        );
        if let (Some(then), Some(now), true) = (then, now, seconds >= 300) {
            pilot.check(
                format!("memory, threads and files level off: {then:?}, then {now:?}"),
                now[0] <= then[0] + 30_000 && now[1] <= then[1] + 2 && now[2] <= then[2] + 2,
            );
        }
    }
    pilot.log.entries().figures.insert(
        "monkey".to_owned(),
        serde_json::json!({ "actions": actions, "screens": seen.len() }),
    );
    Ok(())
}

async fn act(pilot: &Pilot, random: &mut Random) -> Step {
    let view = pilot.get::<Layout>().view;
    let anywhere = view.min
        + view.size() * vec2(random.below(1_000) as f32, random.below(1_000) as f32) / 1_000.0;
    // The GM panel can wipe the save on purpose.
    let controls: Vec<_> = pilot
        .get::<Input>()
        .hotspots
        .iter()
        .filter(|spot| spot.id.0 != "gm" && !spot.rect.is_empty())
        .map(|spot| spot.rect.center())
        .collect();
    let on_gm = pilot.find("gm").is_some_and(|button| button.contains(anywhere));
    let playing = pilot.screen() == PLAY;
    match random.below(100) {
        0..45 if playing && pilot.room(0).is_some_and(|room| room > 12 * donut_rules::DEGREE) => {
            pilot.tap(super::moves::OPEN_SPACE).await
        }
        0..75 if playing => pilot.wait(random.below(300) as i64 * MILLI).await,
        0..75 if !controls.is_empty() => pilot.tap(controls[random.below(controls.len())]).await,
        75..90 if !on_gm => {
            let phase = [
                TouchPhase::Started,
                TouchPhase::Started,
                TouchPhase::Moved,
                TouchPhase::Ended,
                TouchPhase::Canceled,
            ];
            pilot.touch(random.below(5) as u64, phase[random.below(5)], anywhere);
        }
        90..93 => pilot.back().await,
        93 => {
            pilot.set_suspended(true).await;
            pilot.set_suspended(false).await;
        }
        94 if cfg!(desktop) => {
            let mut world = pilot.world();
            let size = vec2(240.0 + random.below(200) as f32, 320.0 + random.below(320) as f32);
            world
                .query::<&mut Window>()
                .iter_mut(&mut world)
                .for_each(|mut window| window.resolution.set(size.x, size.y));
        }
        95 => {
            pilot.write_config(CONFIGS[random.below(CONFIGS.len())]);
            pilot.get::<Live>().remote.refresh(0, true);
        }
        96..99 => {
            let ticket = random.below(12) as u32;
            let events = [
                Event::AdRewarded { ticket },
                Event::AdClosed { ticket },
                Event::AdOpened { ticket },
                Event::Interrupted,
                Event::Clipboard { text: "DONUT1.x".to_owned() },
            ];
            pilot.shim_says(events[random.below(events.len())].clone()).await;
        }
        _ => {}
    }
    pilot.frame().await;
    Ok(())
}

async fn go_home(pilot: &Pilot) -> Step {
    (0..5).for_each(|finger| pilot.touch(finger, TouchPhase::Canceled, Vec2::ZERO));
    for _ in 0..STEPS_HOME {
        let under_ad = pilot.get::<Ads>().policy.is_showing();
        match pilot.screen() {
            screen if screen == MENU && !under_ad => return Ok(()),
            screen if screen == PAUSE && !under_ad => pilot.press("menu").await?,
            _ => pilot.back().await,
        }
        pilot.wait(if under_ad { 2_500 } else { 300 } * MILLI).await;
    }
    Err(format!("every screen has a way out, but {:?} has none", pilot.screen()))
}

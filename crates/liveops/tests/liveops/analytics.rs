use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use donut_host::native::host;
use donut_host::protocol::Command;
use donut_liveops::analytics::posthog::{MOST_QUEUED, PostHog};
use donut_liveops::analytics::{Analytics, Consent, Entry, PLAN, Sinks, Tracked};
use tempfile::tempdir;

use crate::server::{Server, reply};

const SOON: Duration = Duration::from_millis(10);

fn launch(server: &Server, folder: &Path, interval: Duration) -> Analytics {
    Analytics::new(Sinks::start(
        &host(),
        None,
        Some(PostHog {
            host: server.url("").parse().unwrap(),
            api_key: "key".to_owned(),
            queue_file: folder.join("queue.jsonl"),
            interval: interval.as_micros() as i64,
        }),
    ))
}

fn given() -> Consent {
    Consent::Given { id: Some("player".to_owned()) }
}

fn level(level: u32) -> Tracked {
    Tracked::LevelStart { mode: "endless", level }
}

fn received(server: &Server) -> Vec<Entry> {
    let batch = |body: &str| {
        serde_json::from_value::<Vec<Entry>>(
            serde_json::from_str::<serde_json::Value>(body).unwrap()["batch"].take(),
        )
        .unwrap()
    };
    server.take_seen().iter().flat_map(|request| batch(&request.body)).collect()
}

fn eventually(mut is_so: impl FnMut() -> bool) {
    assert!((0..3_000).any(|_| is_so() || {
        std::thread::sleep(SOON);
        false
    }));
}

#[test]
fn nothing_leaves_or_is_stored_before_consent_or_after_a_decline() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    server.put("/batch/", "{}");
    let mut analytics = launch(&server, folder.path(), SOON);
    for (number, consent) in [(1, Consent::Unanswered), (2, Consent::Declined)] {
        analytics.set_consent(consent);
        analytics.track(level(number), 0);
        analytics.flush();
        assert!(
            analytics.commands.is_empty() && folder.path().read_dir().unwrap().next().is_none()
        );
    }
    analytics.set_consent(given());
    analytics.track(level(3), 0);
    let mut seen = Vec::new();
    eventually(|| {
        seen.extend(received(&server));
        !seen.is_empty()
    });
    assert!(matches!(&seen[..], [only] if only.properties["level"] == 3));
}

#[test]
fn withdrawing_consent_empties_the_queue() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let mut analytics = launch(&server, folder.path(), Duration::from_secs(999));
    analytics.set_consent(given());
    analytics.track(level(1), 0);
    analytics.flush();
    assert!(folder.path().join("queue.jsonl").exists());
    analytics.set_consent(Consent::Declined);
    analytics.flush();
    assert!(!folder.path().join("queue.jsonl").exists());
    assert_eq!(analytics.commands, [Command::AnalyticsStop]);
}

#[test]
fn every_event_arrives_under_one_id_across_outages_and_kills() {
    let (server, folder, mut seen) = (Server::start(), tempdir().unwrap(), Vec::new());
    let queue = folder.path().join("queue.jsonl");
    // The last outage takes the batch and hangs up without answering.
    let outages = [
        reply(503, "", ""),
        reply(429, "", ""),
        reply(200, "", "<html>Wi-Fi sign-in"),
        b"HTT".to_vec(),
    ];
    for (day, outage) in (0..).zip(outages) {
        server.set("/batch/", outage);
        let mut analytics = launch(&server, folder.path(), Duration::from_secs(999));
        analytics.set_consent(given());
        (0..60)
            .for_each(|number| analytics.track(level(day * 60 + number), i64::from(day) * 200_000));
        analytics.flush();
        let before = seen.len();
        eventually(|| {
            seen.extend(received(&server));
            seen.len() > before
        });
        // A kill leaves the queue as it was, with perhaps half a line.
        std::fs::write(&queue, std::fs::read_to_string(&queue).unwrap() + "\n{\"uuid\":\"torn")
            .unwrap();
    }
    server.put("/batch/", "{}");
    let mut analytics = launch(&server, folder.path(), SOON);
    analytics.set_consent(given());
    eventually(|| queue.metadata().unwrap().len() == 0);
    let accepted = received(&server);
    assert!(accepted.iter().map(|entry| entry.properties["level"].as_u64().unwrap()).eq(0..240));
    let by_id: BTreeMap<_, _> = accepted.iter().map(|entry| (&entry.uuid, entry)).collect();
    assert!(by_id.len() == 240 && seen.iter().all(|retry| by_id[&retry.uuid] == retry));
}

#[test]
fn the_queue_is_capped_and_keeps_the_newest() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let mut analytics = launch(&server, folder.path(), Duration::from_secs(999));
    analytics.set_consent(given());
    (0..=MOST_QUEUED as u32 + 50).for_each(|number| analytics.track(level(number), 0));
    let queue = || std::fs::read_to_string(folder.path().join("queue.jsonl")).unwrap_or_default();
    eventually(|| queue().contains(&format!("\"level\":{}", MOST_QUEUED + 50)));
    assert!(queue().lines().count() <= MOST_QUEUED);
}

#[test]
fn names_fit_every_vendor_and_map_to_their_standard_events() {
    let fits = |name: &str| {
        (2..=40).contains(&name.len())
            && name
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
    };
    for planned in PLAN {
        let reserved = [
            "error",
            "first_open",
            "session_start",
            "user_engagement",
            "app_update",
            "ad_click",
            "ad_reward",
        ];
        assert!(
            fits(planned.name)
                && planned.properties.iter().all(|name| fits(name))
                && !reserved.contains(&planned.name)
        );
    }
    let mut analytics = Analytics::new(Sinks::start(&host(), None, None));
    analytics.set_consent(given());
    analytics.track(Tracked::LevelClear { mode: "endless", level: 3, score: 9 }, 0);
    let Some(Command::Track { appsflyer, facebook }) = analytics.commands.pop() else { panic!() };
    assert_eq!(
        (&*appsflyer.name, &*facebook.name),
        ("af_level_achieved", "fb_mobile_level_achieved")
    );
    assert!(appsflyer.values["af_level"] == 3 && facebook.values["fb_level"] == 3);
}

#[test]
fn a_decline_erases_the_id_from_every_file_but_an_off_switch_keeps_the_log() {
    let folder = tempdir().unwrap();
    let [log, old] = ["events.jsonl", "events.old.jsonl"].map(|name| folder.path().join(name));
    std::fs::write(&old, "player").unwrap();
    let mut analytics = Analytics::new(Sinks::start(&host(), Some(log.clone()), None));
    analytics.set_consent(given());
    analytics.track(level(1), 0);
    for (consent, is_kept) in [(Consent::SwitchedOff, true), (Consent::Declined, false)] {
        analytics.set_consent(consent);
        analytics.flush();
        assert_eq!([log.exists(), old.exists()], [is_kept; 2]);
    }
    assert_eq!(analytics.commands, [Command::AnalyticsStop]);
}

#[test]
fn the_first_releases_device_state_opens_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/stored-v1");
    let state = donut_liveops::device::DeviceState::open(&*host().storage, &folder);
    assert_eq!(
        serde_json::json!(state),
        host().storage.read_json::<serde_json::Value>(&folder.join("device/state.json")).unwrap()
    );
}

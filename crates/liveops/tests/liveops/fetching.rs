//! Config and levels from real loopback servers.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use donut_content::Library;
use donut_content::cache::Cache;
use donut_content::source::{Blob, CHART, Files, Place, SONG};
use donut_host::Host;
use donut_host::memory::Guarded;
use donut_host::native::{Client, block_on, host};
use donut_host::share_link::direct_link;
use donut_host::storage::Limit;
use donut_liveops::config::fetcher::{Input, Update};
use donut_liveops::config::remote::Driver;
use donut_liveops::config::resolve::Install;
use donut_liveops::config::source::Source;
use tempfile::tempdir;

use crate::server::{Server, reply};

pub const FAST: &str = "key,value\nspin.speed_scale,1.25\n";
pub const HEADER: &str = "level,song,audio,chart,candies,speed_low,speed_medium,speed_high\n";

fn impatient(root: Option<&[u8]>) -> Host {
    Host { http: Arc::new(Client::new(Duration::from_millis(400), root)), ..host() }
}

fn launch_on(host: &Host, folder: &Path, url: &str, release: &str) -> Driver {
    let install = Install { version: release.parse().unwrap(), ..Install::here("install-1") };
    let mut driver = Driver::open(
        host,
        folder,
        Source::new(url, Some("secret".to_owned())),
        install,
        Library::shipped(),
    );
    driver.load(0);
    driver
}

pub fn launch(folder: &Path, url: &str) -> Driver {
    launch_on(&impatient(None), folder, url, "1.0.0")
}

/// A launch that will end in a crash.
fn doomed(folder: &Path, url: &str) -> Driver {
    let driver = launch(folder, url);
    driver.crashes.note_crash();
    driver
}

pub fn refresh(fetcher: &mut Driver, now: i64, force: bool, deliver: impl FnMut(Update)) {
    block_on(fetcher.settle(Input::Refresh { now, force }, deliver));
}

fn end_run(fetcher: &mut Driver, edition: Option<u32>) {
    let edition = edition.unwrap_or(fetcher.current().edition);
    block_on(fetcher.settle(Input::RunEnded { edition }, drop));
}

pub fn fetch(fetcher: &mut Driver) -> Update {
    refresh(fetcher, 0, true, drop);
    fetcher.current()
}

fn speed(update: &Update) -> f64 {
    update.resolved.config().spin_speed_scale
}

#[test]
fn no_bad_reply_changes_anything_now_or_after_a_relaunch() {
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    bomb.write_all(
        &[b"key,value\nspin.speed_scale,2\n".as_slice(), &vec![b'\n'; 20 << 20]].concat(),
    )
    .unwrap();
    let whole = reply(200, "", "key,value\nspin.speed_scale,1.55\n");
    let replies = [
        (reply(404, "", ""), "no such file"),
        (reply(429, "", ""), "too many requests"),
        (reply(500, "", "key,value\n"), "HTTP 500"),
        (Vec::new(), "timeout"),
        (whole[..whole.len() - 2].to_vec(), "cut short"),
        (reply(200, "Content-Encoding: gzip\r\n", bomb.finish().unwrap()), "256 KB"),
        (reply(200, "", ""), "empty"),
        (reply(200, "", "{}"), "empty"),
        (reply(200, "", "[]"), "empty"),
        (reply(200, "", r#"{"flags":[]}"#), "not a config"),
        (
            b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\nkey,value\nspin.speed_scale,1".to_vec(),
            "no Content-Length",
        ),
        (reply(200, "", "<!doctype html><form>Sign in</form>"), "web page"),
        (reply(200, "", r#"{"spin.speed_scale": 1."#), "cut short"),
        (reply(200, "", r#"{"error": "not found"}"#), "not a config"),
        (reply(302, "Location: /config\r\n", ""), "too many times"),
        (reply(302, "Location: http://insecure.invalid/config\r\n", ""), "not https"),
        (reply(302, "Location: file:///config.csv\r\n", ""), "not https"),
    ];
    let (server, folder) = (Server::start(), tempdir().unwrap());
    server.put("/config", FAST);
    fetch(&mut launch(folder.path(), &server.url("/config")));
    for (bad, reason) in replies {
        server.set("/config", bad);
        let update = fetch(&mut launch(folder.path(), &server.url("/config")));
        assert!(
            update.trouble.as_ref().unwrap().contains(reason),
            "{reason}: {:?}",
            update.trouble
        );
        assert_eq!(
            [speed(&update), speed(&launch(folder.path(), &server.url("/config")).current())],
            [1.25; 2]
        );
    }
}

#[test]
fn offline_keeps_the_last_good_config() {
    let (listener, folder) =
        (std::net::TcpListener::bind("127.0.0.1:0").unwrap(), tempdir().unwrap());
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let once = std::thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        std::io::Read::read(&mut stream, &mut [0; 4_096])
            .and_then(|_| stream.write_all(&reply(200, "", FAST)))
            .unwrap();
    });
    fetch(&mut launch(folder.path(), &url));
    once.join().unwrap();
    assert!(fetch(&mut launch(folder.path(), &url)).trouble.is_some());
    assert_eq!(speed(&launch(folder.path(), &url).current()), 1.25);
}

#[test]
fn tls_works_through_a_redirect_and_only_with_a_trusted_certificate() {
    let ((server, certificate), folder) = (Server::start_tls(), tempdir().unwrap());
    server.set("/link", reply(307, "Location: /file\r\n", ""));
    server.put("/file", FAST);
    assert_eq!(
        speed(&fetch(&mut launch_on(
            &impatient(Some(&certificate)),
            folder.path(),
            &server.url("/link"),
            "1.0.0"
        ))),
        1.25
    );
    server.put("/file", "key,value\n");
    let untrusting = fetch(&mut launch(folder.path(), &server.url("/link")));
    assert!(untrusting.trouble.unwrap().contains("certificate"));
    assert_eq!(speed(&launch(folder.path(), &server.url("/link")).current()), 1.25);
}

#[test]
fn fetches_keep_to_the_etag_the_interval_back_off_and_retry_after_across_relaunches() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let asks_at = |now: i64| {
        refresh(&mut launch(folder.path(), &server.url("/c")), now, false, drop);
        server.take_seen().pop()
    };
    server.set("/c", reply(200, "ETag: \"v1\"\r\n", FAST));
    assert!(asks_at(1_000).is_some_and(
        |request| !request.head.contains("secret") && !request.head.contains("install-1")
    ));
    server.set("/c", reply(304, "", ""));
    assert!(asks_at(1_299).is_none());
    assert!(asks_at(1_300).unwrap().head.contains("if-none-match: \"v1\""));
    assert_eq!(speed(&launch(folder.path(), &server.url("/c")).current()), 1.25);
    server.set("/c", reply(500, "", ""));
    assert_eq!(
        [1_600, 1_629, 1_630, 1_689].map(|now| asks_at(now).is_some()),
        [true, false, true, false]
    );
    server.set("/c", reply(429, "Retry-After: 900\r\n", ""));
    assert_eq!(
        [1_690, 2_589, 2_590, 5].map(|now| asks_at(now).is_some()),
        [true, false, true, true]
    );
}

pub fn host_levels(server: &Server) {
    server.put("/config", format!("{FAST}levels.url,{}\n", server.url("/levels.csv")));
    server.put("/new.ogg", Blob::shipped("songs/menu.ogg").unwrap().read(SONG).unwrap());
    server.put("/new.mid", Blob::shipped("songs/menu.mid").unwrap().read(CHART).unwrap());
    server.put("/levels.csv", format!("{HEADER}1,New,new.ogg,new.mid,5,80,120,160\n2,Old,songs/menu.ogg,songs/menu.mid,5,80,120,160\n"));
}

#[test]
fn new_levels_switch_on_only_when_whole_and_fair() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let mut fetcher = launch(folder.path(), &server.url("/config"));
    host_levels(&server);
    server.put("/new.ogg", &Blob::shipped("songs/menu.ogg").unwrap().read(SONG).unwrap()[..3_000]);
    let update = fetch(&mut fetcher);
    assert_eq!(
        (update.library.contents().len(), speed(&update)),
        (30, 1.25),
        "the values still apply"
    );
    assert!(update.trouble.unwrap().contains("row 2, column audio"));

    server.take_seen();
    fetch(&mut fetcher);
    assert_eq!(server.take_seen().len(), 2, "a refused sheet's songs are not fetched again");

    host_levels(&server);
    let mut fetcher = launch(folder.path(), &server.url("/config"));
    assert_eq!(fetch(&mut fetcher).library.contents().len(), 2);
    server.take_seen();
    fetch(&mut fetcher);
    assert_eq!(server.take_seen().len(), 2, "an unchanged sheet's songs are not fetched again");
    for (row, reason) in [
        ("1,A,new.ogg,new.mid,40,80,120,160", "level 1"),
        ("1,A,file:///a.ogg,new.mid,5,80,120,160", "cannot name a file"),
    ] {
        server.put("/levels.csv", format!("{HEADER}{row}"));
        assert!(fetch(&mut fetcher).trouble.unwrap().contains(reason));
    }
    assert_eq!(
        launch(folder.path(), &server.url("/config")).current().library.contents()[0].row.song,
        "New"
    );
    server.put("/config", "key,value\n");
    let update = fetch(&mut fetcher);
    assert_eq!(
        (update.library.contents().len(), speed(&update)),
        (30, 1.0),
        "removed rows go back to the default"
    );
}

#[test]
fn a_chart_corrected_at_the_same_link_arrives_at_the_next_launch() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    host_levels(&server);
    for beats in [1, 3] {
        let actions: Vec<_> =
            (0..beats).map(|beat| (beat, donut_rules::chart::Action::Hop)).collect();
        server.set(
            "/new.mid",
            reply(
                200,
                &format!("ETag: {beats}\r\n"),
                donut_rules::chart::write_chart(&[0, 500_000], &actions),
            ),
        );
        assert_eq!(
            fetch(&mut launch(folder.path(), &server.url("/config"))).library.contents()[0]
                .chart
                .notes
                .len(),
            beats
        );
    }
}

#[test]
fn two_crashes_on_a_new_version_go_back_until_it_is_changed() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let start = || doomed(folder.path(), &server.url("/config"));
    let state = |update: Update| (speed(&update), update.library.contents().len());
    server.put("/config", "key,value\nspin.speed_scale,1.1\n");
    let mut first = start();
    fetch(&mut first);
    end_run(&mut first, None);
    host_levels(&server);
    fetch(&mut first);
    first.crashes.note_crash();
    assert_eq!(state(start().current()), (1.25, 2), "one crash could be anything");
    let mut third = start();
    assert_eq!([state(third.current()), state(fetch(&mut third))], [(1.1, 30); 2]);
    server.put(
        "/config",
        format!("key,value\nspin.speed_scale,1.2\nlevels.url,{}", server.url("/levels.csv")),
    );
    assert_eq!(
        state(fetch(&mut third)),
        (1.2, 30),
        "another edit does not bring those levels back"
    );
    server.put("/config", "key,value\nspin.speed_scale,1.3\n");
    assert_eq!(state(fetch(&mut third)), (1.3, 30));
    (0..3).for_each(|_| end_run(&mut third, None));
    assert!(
        (0..4).all(|_| speed(&start().current()) == 1.3),
        "a version that has worked is not blamed"
    );
}

#[test]
fn runs_that_ended_during_a_download_do_not_vouch_for_it() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let start = || doomed(folder.path(), &server.url("/config"));
    host_levels(&server);
    let (mut first, mut played_on) = (start(), None);
    refresh(&mut first, 0, true, |update| _ = played_on.get_or_insert(update.edition));
    first.crashes.note_crash();
    (0..3).for_each(|_| end_run(&mut first, played_on));
    assert_eq!([(); 2].map(|()| start().current().library.contents().len()), [2, 30]);
}

#[test]
fn a_download_that_stalls_gives_up_and_carries_on_from_that_row_at_the_next_launch() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    host_levels(&server);
    let rows = ["new", "new", "late"].iter().enumerate();
    let rows = rows.map(|(level, name)| format!("{level},A,{name}.ogg,{name}.mid,5,80,120,160\n"));
    server.put("/levels.csv", HEADER.to_owned() + &rows.collect::<String>());
    server.put("/late.mid", Blob::shipped("songs/menu.mid").unwrap().read(CHART).unwrap());
    server.set("/late.ogg", Vec::new());
    let trouble = fetch(&mut launch(folder.path(), &server.url("/config"))).trouble.unwrap();
    assert!(trouble.contains("late.ogg: timeout"), "{trouble}");
    server.put("/late.ogg", Blob::shipped("songs/menu.ogg").unwrap().read(SONG).unwrap());
    server.take_seen();
    let update = fetch(&mut launch(folder.path(), &server.url("/config")));
    assert_eq!(update.library.contents().len(), 3);
    assert!(server.take_seen().iter().all(|request| !request.head.contains("/new.")));
}

#[test]
fn a_launch_takes_each_songs_length_from_the_download_and_does_not_measure_again() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let frames = |update: Update| update.library.contents()[0].song.frames;
    host_levels(&server);
    let measured = frames(fetch(&mut launch(folder.path(), &server.url("/config"))));
    let stored = folder.path().join("config.json");
    let text = std::fs::read_to_string(&stored).unwrap();
    std::fs::write(stored, text.replace(&format!(":{measured}}}"), ":500000}")).unwrap();
    assert_eq!(frames(launch(folder.path(), &server.url("/config")).current()), 500_000);
}

#[test]
fn values_that_crash_the_game_as_they_arrive_are_given_up_after_two_launches() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let start = || launch(folder.path(), &server.url("/config"));
    host_levels(&server);
    let crashes = [(); 4].map(|()| {
        let play = |update| assert_ne!(speed(&update), 1.25);
        let mut fetcher = start();
        catch_unwind(AssertUnwindSafe(|| refresh(&mut fetcher, 0, true, play)))
            .inspect_err(|_| fetcher.crashes.note_crash())
            .is_err()
    });
    assert_eq!(crashes, [true, true, false, false]);
    server.put("/config", "key,value\nspin.speed_scale,1.3\n");
    assert_eq!(speed(&fetch(&mut start())), 1.3);
}

#[test]
fn a_song_that_crashes_its_reader_twice_is_refused_until_it_or_the_game_changes() {
    let levels_after = |crashes: usize, release: &str, mend: &dyn Fn(&Server)| {
        let (server, folder) = (Server::start(), tempdir().unwrap());
        host_levels(&server);
        let song = format!(
            "{:x}",
            <sha2::Sha256 as sha2::Digest>::digest(
                Blob::shipped("songs/menu.ogg").unwrap().read(SONG).unwrap()
            )
        );
        for _ in 0..crashes {
            // The cache looks at the song twice at most; after that it is the reader.
            let hook = Arc::new(OnceLock::<donut_liveops::config::crashes::Crashes>::new());
            let (song, counted, touches) =
                (song.clone(), hook.clone(), std::sync::atomic::AtomicU32::new(0));
            let allow = move |access, path: &Path| {
                if access == donut_host::memory::Access::Read
                    && path.ends_with(&song)
                    && touches.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == 2
                {
                    counted.wait().note_crash();
                    panic!("the reader");
                }
                Ok(())
            };
            let host = Host {
                storage: Arc::new(Guarded { inner: host().storage, allow }),
                ..impatient(None)
            };
            let mut fetcher = launch_on(&host, folder.path(), &server.url("/config"), release);
            hook.set(fetcher.crashes.clone()).ok();
            assert!(catch_unwind(AssertUnwindSafe(|| fetch(&mut fetcher))).is_err());
        }
        mend(&server);
        let [_, _, update] =
            [(); 3].map(|()| fetch(&mut launch(folder.path(), &server.url("/config"))));
        assert_eq!(speed(&update), 1.25, "the values still apply");
        update.trouble.map_or(Ok(update.library.contents().len()), Err)
    };
    let this = "1.0.0";
    assert_eq!(levels_after(1, this, &|_| {}), Ok(2));
    let refusal = levels_after(2, this, &|_| {}).unwrap_err();
    assert!(refusal.ends_with("audio: new.ogg: reading it crashed the game twice"), "{refusal}");
    assert_eq!(levels_after(2, "0.0.1", &|_| {}), Ok(2));
    let other = Library::shipped().contents()[0].row.audio.clone();
    let other = Blob::shipped(&other).unwrap().read(SONG).unwrap();
    assert_eq!(levels_after(2, this, &|server| server.put("/new.ogg", &other[..])), Ok(2));
}

#[test]
fn the_download_cache_is_capped() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let open = || {
        let mut cache = Cache::open(&host(), folder.path());
        cache.capacity = Limit { bytes: 2_500, name: "the test" };
        cache
    };
    let get = |cache: &mut Cache, number: u8| {
        server.put(&format!("/{number}"), [number; 1_000]);
        let url: url::Url = server.url(&format!("/{number}")).parse().unwrap();
        block_on(cache.fetch(&Place::Web(url.clone()), SONG));
        cache.downloaded(&url)
    };
    assert!((0..6).all(|number| get(&mut open(), number).is_ok()));
    assert_eq!(folder.path().read_dir().unwrap().count(), 3, "two files and the index");
    let mut one_sheet = open();
    assert_eq!([6, 7, 8].map(|number| get(&mut one_sheet, number).is_ok()), [true, true, false]);
    let mut third_edition = open();
    third_edition.keep = vec![one_sheet.used().clone()];
    assert_eq!(
        [9, 10].map(|number| get(&mut third_edition, number).is_ok()),
        [true; 2],
        "editions that are kept take none of its room"
    );
}

#[test]
fn a_flag_service_is_asked_and_read_as_ofrep_says() {
    let (server, folder, route) = (Server::start(), tempdir().unwrap(), "/ofrep/v1/evaluate/flags");
    let mut fetcher = launch(folder.path(), &server.url(route));
    server.put(route, r#"{"flags":[{"key":"spin.speed_scale","value":1.25,"reason":"SPLIT","variant":"fast"},
        {"key":"ads.enabled","value":false,"reason":"STATIC"},{"key":"another.apps.flag","value":{},"reason":"STATIC"}]}"#);
    let (update, request) = (fetch(&mut fetcher), server.take_seen().remove(0));
    assert!(
        request.head.starts_with("post") && request.head.contains("authorization: bearer secret")
    );
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&request.body).unwrap()["context"]["targetingKey"],
        "install-1"
    );
    assert_eq!(
        (
            speed(&update),
            &update.resolved.experiments["spin.speed_scale"][..],
            update.resolved.problems.len()
        ),
        (1.25, "fast", 0)
    );

    server.put(route, r#"{"flags":[{"key":"spin.speed_scale","errorCode":"GENERAL"},{"key":"ads.enabled","reason":"DISABLED"}]}"#);
    let config = fetch(&mut fetcher).resolved.config();
    assert_eq!(
        (config.spin_speed_scale, config.ads_enabled),
        (1.25, true),
        "an error keeps the value; no value is the default"
    );
    server.set(route, reply(401, "", ""));
    fetch(&mut fetcher);
    server.take_seen();
    refresh(&mut fetcher, 1_000_000, false, drop);
    assert!(server.take_seen().is_empty(), "a refused token stops the polling");
}

#[test]
fn share_links_become_direct_ones() {
    for (pasted, direct) in [
        (
            "docs.google.com/spreadsheets/u/1/d/ID/edit?usp=sharing#gid=7",
            "docs.google.com/spreadsheets/d/ID/export?format=csv&gid=7",
        ),
        (
            "docs.google.com/spreadsheets/d/e/PUB/pubhtml?gid=3",
            "docs.google.com/spreadsheets/d/e/PUB/pub?output=csv&gid=3",
        ),
        (
            "drive.google.com/file/u/0/d/ID/view?usp=drive_link",
            "drive.google.com/uc?export=download&id=ID",
        ),
        ("drive.google.com/open?id=ID", "drive.google.com/uc?export=download&id=ID"),
        (
            "www.dropbox.com/scl/fi/X/a.csv?rlkey=K&dl=0",
            "www.dropbox.com/scl/fi/X/a.csv?dl=1&rlkey=K",
        ),
        ("cdn.example.com/a.csv?v=2", "cdn.example.com/a.csv?v=2"),
    ] {
        assert_eq!(
            direct_link(&format!("https://{pasted}").parse().unwrap()).as_str(),
            format!("https://{direct}")
        );
    }
}

#[test]
fn a_reply_whose_end_is_known_in_any_way_is_taken() {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(FAST.as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    let chunks = format!("{:x}\r\n{FAST}\r\n0\r\n\r\n", FAST.len());
    for (header, body, expected) in [
        ("", &br#"{"spin.speed_scale":1.25}"#[..], 1.25),
        ("Transfer-Encoding: chunked\r\n", chunks.as_bytes(), 1.25),
        ("Content-Encoding: gzip\r\n", &packed, 1.25),
        ("Content-Encoding: gzip\r\n", &packed[..packed.len() - 4], 1.0),
    ] {
        let (server, folder) = (Server::start(), tempdir().unwrap());
        server.set(
            "/c",
            [format!("HTTP/1.1 200 OK\r\nConnection: close\r\n{header}\r\n").as_bytes(), body]
                .concat(),
        );
        assert_eq!(
            speed(&fetch(&mut launch(folder.path(), &server.url("/c")))),
            expected,
            "{header}"
        );
    }
}

#[test]
fn a_rollback_keeps_the_off_switches_and_an_update_tries_again() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let url = server.url("/c");
    let state = |update: Update| (speed(&update), update.resolved.config().ads_enabled);
    server.put("/c", format!("{FAST}ads.enabled,no"));
    fetch(&mut launch(folder.path(), &url));
    assert!(
        (0..5).all(|_| state(launch(folder.path(), &url).current()) == (1.25, false)),
        "a kill is no crash"
    );
    (0..2).for_each(|_| drop(doomed(folder.path(), &url)));
    let mut rolled_back = launch(folder.path(), &url);
    assert_eq!([state(rolled_back.current()), state(fetch(&mut rolled_back))], [(1.0, false); 2]);
    assert_eq!(
        state(fetch(&mut launch_on(&impatient(None), folder.path(), &url, "1.0.1"))),
        (1.25, false)
    );
}

#[test]
fn a_flag_service_cannot_wipe_values_apply_a_placeholder_or_send_the_id_elsewhere() {
    let (server, other, folder, route) =
        (Server::start(), Server::start(), tempdir().unwrap(), "/ofrep/v1/evaluate/flags");
    let mut fetcher = launch(folder.path(), &server.url(route));
    server.put(route, r#"{"flags":[{"key":"spin.speed_scale","value":1.25},{"key":"gift.fruit","value":99,"reason":"DISABLED"}]}"#);
    assert_eq!(fetch(&mut fetcher).resolved.config().gift_fruit, 10);
    for (bad, reason) in [
        (reply(200, "", r#"{"flags":[]}"#), "empty"),
        (reply(307, &format!("Location: {}\r\n", other.url(route)), ""), "another host"),
    ] {
        server.set(route, bad);
        let update = fetch(&mut fetcher);
        assert!(speed(&update) == 1.25 && update.trouble.unwrap().contains(reason));
    }
    assert!(other.take_seen().is_empty());
}

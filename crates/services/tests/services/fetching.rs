//! Config and levels from real loopback servers.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

use donut_services::config::crashes::Trial;
use donut_services::config::fetcher::{Fetcher, Update};
use donut_services::config::resolve::Install;
use donut_services::config::source::Source;
use donut_services::content::Library;
use donut_services::content::source::{Blob, CHART, Downloads, SONG};
use donut_services::files::Limit;
use donut_services::net::cache::Cache;
use donut_services::net::{Client, direct_link};
use tempfile::tempdir;

use crate::server::{Server, reply};

const FAST: &str = "key,value\nspin.speed_scale,1.25\n";
const HEADER: &str = "level,song,audio,chart,candies,speed_low,speed_medium,speed_high\n";

fn launch_with(folder: &Path, url: &str, root: Option<&[u8]>) -> Fetcher {
    let (source, client) = (
        Source::new(url, Some("secret".to_owned())),
        Client::new(Duration::from_millis(400), root),
    );
    Fetcher::open(folder, source, Install::here("install-1"), client, Library::shipped())
}

/// After a clean stop.
fn launch(folder: &Path, url: &str) -> Fetcher {
    let fetcher = launch_with(folder, url, None);
    fetcher.crash_mark().clear();
    fetcher
}

fn fetch(fetcher: &mut Fetcher) -> Update {
    fetcher.refresh(0, true, drop);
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
        speed(&fetch(&mut launch_with(folder.path(), &server.url("/link"), Some(&certificate)))),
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
        launch(folder.path(), &server.url("/c")).refresh(now, false, drop);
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

fn host_levels(server: &Server) {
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
    let start = || launch_with(folder.path(), &server.url("/config"), None);
    let state = |update: Update| (speed(&update), update.library.contents().len());
    server.put("/config", "key,value\nspin.speed_scale,1.1\n");
    let mut first = start();
    fetch(&mut first);
    first.note_run(first.current().edition);
    host_levels(&server);
    fetch(&mut first);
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
    (0..3).for_each(|_| third.note_run(third.current().edition));
    assert!(
        (0..4).all(|_| speed(&start().current()) == 1.3),
        "a version that has worked is not blamed"
    );
}

#[test]
fn runs_that_ended_during_a_download_do_not_vouch_for_it() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let start = || launch_with(folder.path(), &server.url("/config"), None);
    host_levels(&server);
    let (mut first, mut played_on) = (start(), None);
    first.refresh(0, true, |update| _ = played_on.get_or_insert(update.edition));
    (0..3).for_each(|_| first.note_run(played_on.unwrap()));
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
    let start = || launch_with(folder.path(), &server.url("/config"), None);
    host_levels(&server);
    let crashes = [(); 4].map(|()| {
        let play = |update| assert_ne!(speed(&update), 1.25);
        catch_unwind(AssertUnwindSafe(|| start().refresh(0, true, play))).is_err()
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
        let downloads = folder.path().join("downloads");
        for _ in 0..crashes {
            let cache = Cache::open(&downloads, Client::default());
            let trial = Trial::new(&downloads, &release.parse().unwrap());
            let never_finished = trial.of(&cache);
            for name in ["/levels.csv", "/new.mid", "/new.ogg"] {
                never_finished.fetch(&server.url(name).parse().unwrap(), SONG).unwrap();
            }
        }
        mend(&server);
        let [_, _, update] =
            [(); 3].map(|()| fetch(&mut launch(folder.path(), &server.url("/config"))));
        assert_eq!(speed(&update), 1.25, "the values still apply");
        update.trouble.map_or(Ok(update.library.contents().len()), Err)
    };
    let this = env!("CARGO_PKG_VERSION");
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
        let mut cache = Cache::open(folder.path(), Client::default());
        cache.capacity = Limit { bytes: 2_500, name: "the test" };
        cache
    };
    let get = |cache: &Cache, number: u8| {
        server.put(&format!("/{number}"), [number; 1_000]);
        cache.fetch(&server.url(&format!("/{number}")).parse().unwrap(), SONG)
    };
    assert!((0..6).all(|number| get(&open(), number).is_ok()));
    assert_eq!(folder.path().read_dir().unwrap().count(), 3, "two files and the index");
    let one_sheet = open();
    assert_eq!([6, 7, 8].map(|number| get(&one_sheet, number).is_ok()), [true, true, false]);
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
    fetcher.refresh(1_000_000, false, drop);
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

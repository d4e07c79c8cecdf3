//! What a level sheet costs in data and memory.

use std::sync::Arc;
use std::time::Duration;

use donut_content::Library;
use donut_content::source::{Blob, SONG};
use donut_host::Host;
use donut_host::memory::{Access, Guarded};
use donut_host::native::host;
use donut_liveops::config::remote::Driver;
use donut_liveops::config::resolve::Install;
use donut_liveops::config::source::Source;
use donut_rules::chart::{Action, write_chart};
use tempfile::tempdir;

use crate::fetching::{FAST, HEADER, fetch, host_levels, launch, refresh};
use crate::server::{Server, reply};

fn song() -> Vec<u8> {
    Blob::shipped("songs/menu.ogg").unwrap().read(SONG).unwrap().to_vec()
}

fn song_requests(server: &Server) -> Vec<String> {
    server
        .take_seen()
        .into_iter()
        .map(|seen| seen.head)
        .filter(|head| head.contains("/new.ogg"))
        .collect()
}

fn open(host: &Host, folder: &std::path::Path, server: &Server) -> Driver {
    Driver::open(
        host,
        folder,
        Source::new(&server.url("/config"), None),
        Install::here(""),
        Library::shipped(),
    )
}

#[test]
fn a_song_that_cannot_be_kept_is_not_downloaded_again_that_day() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    host_levels(&server);
    let name = format!("{:x}", <sha2::Sha256 as sha2::Digest>::digest(song()));
    let allow = move |access, path: &std::path::Path| {
        if access == Access::Write && path.ends_with(&name) {
            Err(std::io::ErrorKind::StorageFull.into())
        } else {
            Ok(())
        }
    };
    let host = Host { storage: Arc::new(Guarded { inner: host().storage, allow }), ..host() };
    let downloads = [0, 300, 600, 90_000].map(|now| {
        let mut fetcher = open(&host, folder.path(), &server);
        refresh(&mut fetcher, now, true, drop);
        assert!(fetcher.current().trouble.unwrap().contains("new.ogg"));
        song_requests(&server).len()
    });
    assert_eq!(downloads, [1, 0, 0, 1]);
}

#[test]
fn a_host_with_only_dates_is_asked_by_date() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let dated = |day: u8, body: &[u8]| {
        reply(200, &format!("Last-Modified: Mon, 0{day} Jan 2027 10:00:00 GMT\r\n"), body)
    };
    host_levels(&server);
    server.set("/new.ogg", dated(1, &song()));
    for hops in [1, 3] {
        let actions: Vec<_> = (0..hops).map(|beat| (beat, Action::Hop)).collect();
        server.set("/new.mid", dated(hops as u8, &write_chart(&[0, 500_000], &actions)));
        let update = fetch(&mut launch(folder.path(), &server.url("/config")));
        assert_eq!(
            update.library.contents()[0].chart.notes.len(),
            hops,
            "a replaced chart is noticed"
        );
    }
    server.put("/levels.csv", format!("{HEADER}1,Edited,new.ogg,new.mid,5,80,120,160"));
    // The body would not decode, so it cannot have been read.
    server.set("/new.ogg", dated(1, b"the same song"));
    server.take_seen();
    assert_eq!(
        fetch(&mut launch(folder.path(), &server.url("/config"))).library.contents()[0].row.song,
        "Edited"
    );
    assert!(song_requests(&server)[0].contains("if-modified-since: mon, 01 jan"));
}

#[test]
fn a_damaged_download_is_mended() {
    for keep in [10, 20_000] {
        let (server, folder) = (Server::start(), tempdir().unwrap());
        host_levels(&server);
        let file = fetch(&mut launch(folder.path(), &server.url("/config"))).library.contents()[0]
            .song
            .file()
            .unwrap()
            .to_owned();
        std::fs::write(&file, &song()[..keep]).unwrap();
        assert_eq!(
            fetch(&mut launch(folder.path(), &server.url("/config"))).library.contents().len(),
            2
        );
        assert!(std::fs::read(&file).unwrap() == song());
    }
}

#[test]
fn an_off_switch_arrives_while_a_song_is_still_downloading() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    host_levels(&server);
    server.set("/new.ogg", Vec::new());
    let remote = open(&host(), folder.path(), &server).start();
    let pause = || std::thread::sleep(Duration::from_millis(5));
    remote.refresh(0, true);
    while song_requests(&server).is_empty() {
        pause();
    }
    server
        .put("/config", format!("{FAST}ads.enabled,no\nlevels.url,{}", server.url("/levels.csv")));
    remote.refresh(1, true);
    let mut updates = std::iter::repeat_with(|| {
        pause();
        remote.latest()
    })
    .take(4_000)
    .flatten();
    let first_news =
        updates.find(|update| update.trouble.is_some() || !update.resolved.config().ads_enabled);
    assert_eq!(first_news.unwrap().trouble, None, "the download has not ended yet");
}

#[test]
fn rows_that_share_a_chart_share_its_memory_and_too_many_spins_are_refused() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    host_levels(&server);
    // 300,000 changes of speed within the song, in 900 KB.
    let notes = (0..300_000).flat_map(|note| [1, 60 + 4 * (note % 2) as u8, 100]);
    let events: Vec<u8> =
        [0, 0x90, 62, 100].into_iter().chain(notes).chain([0, 0xFF, 0x2F, 0]).collect();
    server.put(
        "/new.mid",
        [
            b"MThd\0\0\0\x06\0\0\0\x01\x7F\xFFMTrk",
            &(events.len() as u32).to_be_bytes()[..],
            &events,
        ]
        .concat(),
    );
    let sheet = |faster: u32| {
        (1..=30).fold(HEADER.to_owned(), |sheet, level| {
            sheet + &format!("{level},A,new.ogg,new.mid,5,80,120,{}\n", 160 + faster * level)
        })
    };
    server.put("/levels.csv", sheet(0));
    let mut fetcher = launch(folder.path(), &server.url("/config"));
    let update = fetch(&mut fetcher);
    let [first, .., last] = update.library.contents() else { panic!() };
    assert!(update.trouble.is_none() && Arc::ptr_eq(&first.chart, &last.chart));
    assert!(
        30 * first.level.track.size() > 5_000_000,
        "a copy for each row would be over the limit"
    );
    server.put("/levels.csv", sheet(1));
    assert!(fetch(&mut fetcher).trouble.unwrap().contains("over the limit of 5 million"));
}

//! Real failures of the disk and the process. Each runs in a child copy of this test program.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use donut_rules::random::{Random, Stream};

use tempfile::tempdir;

use crate::saves::{load, open, with_fruit};

const FOLDER: &str = "DONUT_TEST_SAVE_FOLDER";

fn child(test: &str, folder: &Path) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", &format!("save_faults::{test}"), "--nocapture"]);
    command.env(FOLDER, folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn folder_if_child() -> Option<PathBuf> {
    std::env::var_os(FOLDER).map(PathBuf::from)
}

/// The kernel then refuses to let any file of this process grow past `bytes`.
fn limit_file_size(bytes: libc::rlim_t) {
    let limit = libc::rlimit { rlim_cur: bytes, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: both calls only change settings of this process, and `limit` outlives them.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        assert_eq!(libc::setrlimit(libc::RLIMIT_FSIZE, &limit), 0);
    }
}

#[test]
fn a_write_that_fails_at_any_byte_leaves_the_old_save() {
    let Some(folder) = folder_if_child() else {
        let output =
            child("a_write_that_fails_at_any_byte_leaves_the_old_save", tempdir().unwrap().path())
                .output()
                .unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        return;
    };
    let (old, new, mut store) = (with_fruit(1), with_fruit(2), open(&folder).0);
    store.write(&old).unwrap();
    drop(store);
    let length = new.to_bytes().len() as libc::rlim_t;
    for room in 0..length {
        limit_file_size(room);
        assert!(open(&folder).0.write(&new).is_err());
        assert_eq!(load(&folder), (old.clone(), None), "with room for {room} bytes");
    }
    limit_file_size(length);
    open(&folder).0.write(&new).unwrap();
    assert_eq!(load(&folder), (new, None));
}

#[test]
fn two_hundred_kills_each_leave_a_whole_save() {
    if let Some(folder) = folder_if_child() {
        let (mut store, save, _) = open(&folder);
        for fruit in save.wallet.fruit() + 1..save.wallet.fruit() + 10_000 {
            store.write(&with_fruit(fruit)).unwrap();
            eprintln!("{fruit}");
        }
        return;
    }
    let (folder, mut random) = (tempdir().unwrap(), Random::new(9, Stream::Decoration));
    for _ in 0..200 {
        let mut saver =
            child("two_hundred_kills_each_leave_a_whole_save", folder.path()).spawn().unwrap();
        let mut written = BufReader::new(saver.stderr.take().unwrap())
            .lines()
            .map_while(|line| line.ok()?.parse::<u32>().ok());
        let first = written.next().unwrap();
        std::thread::sleep(Duration::from_micros(random.below(8_000) as u64));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let confirmed = written.last().unwrap_or(first);
        let (save, notice) = load(folder.path());
        assert_eq!((&save, notice), (&with_fruit(save.wallet.fruit()), None));
        assert!(
            (confirmed..=confirmed + 2).contains(&save.wallet.fruit()),
            "{} after {confirmed}",
            save.wallet.fruit()
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3, "temporary files are cleared away");
}

//! The real `donutctl` program, run as its users run it.

mod config;
mod docs;
mod golden;
mod levels;
mod samples;
mod songs;

use std::ffi::OsStr;
use std::process::Command;

use serde_json::Value;

/// The exit status and the JSON printed.
fn donutctl(words: &str, last: impl AsRef<OsStr>) -> (i32, Value) {
    let output = Command::new(env!("CARGO_BIN_EXE_donutctl"))
        .arg("--json")
        .args(words.split(' '))
        .arg(last)
        .output()
        .unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    (output.status.code().unwrap(), json)
}

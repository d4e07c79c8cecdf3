//! The real `donutctl` program, run as its users run it.

mod config;
mod docs;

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

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    for arguments in ["config template", "--json config template", "--help", "--version"] {
        let mut program = Command::new(env!("CARGO_BIN_EXE_donutctl"));
        assert!(program.args(arguments.split(' ')).output().unwrap().status.success());
        let output = program.stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"), "{arguments}");
    }
}

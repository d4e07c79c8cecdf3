//! The real program in a real window, under Xvfb.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use serde_json::Value;

/// Software rendering takes every core, so one window runs at a time.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn with_display(test: impl FnOnce(&dyn Fn(&str) -> Command, &Path)) {
    let _turn = ONE_AT_A_TIME.lock();
    let arguments =
        ["-displayfd", "1", "-screen", "0", "640x640x24", "-nolisten", "tcp", "-noreset"];
    let mut xvfb = Killed(
        Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("./dev test installs Xvfb"),
    );
    let display = format!(
        ":{}",
        BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let on_display = |program: &str| {
        let mut command = Command::new(program);
        command.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
        command
    };
    test(&on_display, tempfile::tempdir().unwrap().path());
}

const VULKAN: &[(&str, &str)] = &[];
const GLES_3_ALONE: &[(&str, &str)] = &[
    ("VK_DRIVER_FILES", "/nonexistent"),
    ("VK_ICD_FILENAMES", "/nonexistent"),
    ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
    ("MESA_GL_VERSION_OVERRIDE", "2.1"),
];
const NO_GPU: &[(&str, &str)] = &[
    ("VK_DRIVER_FILES", "/nonexistent"),
    ("VK_ICD_FILENAMES", "/nonexistent"),
    ("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent"),
];

/// Whether it exited 0, and its report.
fn smoke(drivers: &[(&str, &str)], arguments: &str) -> (bool, Value) {
    let mut result = None;
    with_display(|on_display, folder| {
        let report = folder.join("report.json");
        let mut game = on_display(env!("CARGO_BIN_EXE_hit-the-donut"));
        let output = game
            .envs(drivers.iter().copied())
            .args(["--size", "234x507", "--report"])
            .arg(&report)
            .args(arguments.split(' '))
            .output()
            .unwrap();
        let json: Value = serde_json::from_slice(&std::fs::read(&report).unwrap()).unwrap();
        let junit = std::fs::read_to_string(report.with_extension("xml")).unwrap();
        assert_eq!(junit.contains("<failure"), json["passed"] == false);
        result = Some((output.status.success(), json));
    });
    result.unwrap()
}

#[test]
fn every_smoke_scenario_passes_on_both_backends() {
    let runs =
        |drivers, backend, last| (1..=last).map(move |scenario| (drivers, backend, scenario));
    for (drivers, backend, scenario) in
        runs(VULKAN, "(Vulkan)", 8).chain(runs(GLES_3_ALONE, "(Gl)", 7))
    {
        let (succeeded, report) = smoke(drivers, &format!("--smoke {scenario} --seconds 15"));
        assert!(
            report["device"]["gpu"].as_str().is_some_and(|gpu| gpu.ends_with(backend)),
            "{report:#}"
        );
        println!("scenario {scenario} {backend} took {:.0} s", report["seconds"].as_f64().unwrap());
        assert!(
            succeeded && report["passed"] == true && report["scenario"] == scenario,
            "{report:#}"
        );
    }
}

#[test]
fn a_panic_a_hang_and_a_blank_screen_each_fail_the_report() {
    for fault in ["panic", "hang", "blank"] {
        let (succeeded, report) = smoke(VULKAN, &format!("--smoke 3 --inject {fault}"));
        let failed =
            report["checks"].as_array().unwrap().iter().find(|check| check["passed"] == false);
        assert!(
            !succeeded
                && report["passed"] == false
                && failed.unwrap()["name"].as_str().unwrap().contains(fault),
            "{report:#}"
        );
    }
}

#[test]
fn real_clicks_start_a_run_and_score() {
    with_display(|on_display, folder| {
        let _game = Killed(
            on_display(env!("CARGO_BIN_EXE_hit-the-donut"))
                .args(["--size", "234x507", "--data-dir"])
                .arg(folder)
                .spawn()
                .unwrap(),
        );
        // This point is on Play at the menu, and throws in a run; throwing blindly soon clashes.
        let scored = (0..600).any(|_| {
            on_display("xdotool").args(["mousemove", "117", "372", "click", "1"]).status().unwrap();
            std::thread::sleep(Duration::from_millis(100));
            let save = std::fs::read(folder.join("save.json"))
                .ok()
                .and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
            save.is_some_and(|save| save["records"]["endless"][0]["score"].as_u64() > Some(0))
        });
        assert!(scored);
    });
}

#[test]
fn with_no_gpu_the_player_is_told_and_a_report_fails() {
    with_display(|on_display, folder| {
        let mut game = on_display(env!("CARGO_BIN_EXE_hit-the-donut"));
        let output = game
            .envs(NO_GPU.iter().copied())
            .args(["--locale", "en", "--data-dir"])
            .arg(folder)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            said.contains("cannot draw on this device") && !said.contains("panicked"),
            "{said}"
        );
        assert_eq!(output.status.code(), Some(1));
    });
    let (succeeded, report) = smoke(NO_GPU, "--smoke 1");
    assert!(
        !succeeded && report["checks"].to_string().contains("the game can draw, but"),
        "{report:#}"
    );
}

fn wait_for(what: &str, mut is_so: impl FnMut() -> bool) {
    let came = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        is_so()
    });
    assert!(came, "{what}");
}

/// Sends what a window manager does for the close button.
fn press_close(on_display: &dyn Fn(&str) -> Command) {
    use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

    let mut search = on_display("xdotool");
    let found = search.args(["search", "--name", "Hit The Donut"]).output().unwrap().stdout;
    let window = String::from_utf8(found).unwrap().trim().parse().unwrap();
    let display = search
        .get_envs()
        .find(|(name, _)| *name == "DISPLAY")
        .and_then(|(_, value)| value?.to_str());
    let (server, _) = x11rb::connect(display).unwrap();
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let message = ClientMessageEvent::new(
        32,
        window,
        atom("WM_PROTOCOLS"),
        [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
    );
    server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
}

fn json_in(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap_or_default()).unwrap_or_default()
}

#[test]
fn a_killed_smoke_run_leaves_a_report_that_fails() {
    with_display(|on_display, folder| {
        let report = folder.join("report.json");
        std::fs::write(&report, r#"{"passed":true}"#).unwrap();
        let mut game = on_display(env!("CARGO_BIN_EXE_hit-the-donut"));
        let game = Killed(
            game.env("TMPDIR", folder)
                .args(["--smoke", "8", "--seconds", "600", "--report"])
                .arg(&report)
                .spawn()
                .unwrap(),
        );
        wait_for("the old report goes", || json_in(&report)["passed"] != true);
        drop(game);
        assert_eq!(json_in(&report)["result"], "failed");
        assert!(
            std::fs::read_to_string(report.with_extension("xml")).unwrap().contains("<failure")
        );
    });
}

#[test]
fn no_way_of_quitting_loses_the_save_or_counts_as_a_crash() {
    with_display(|on_display, folder| {
        let config = folder.join("config.csv");
        std::fs::write(&config, "key,value\nads.enabled,no\n").unwrap();
        let save = folder.join("save.json");
        // No window manager runs, so the window never has the focus.
        for (launch, way) in (1..).zip(["close", "TERM", "INT", "HUP", "KILL", "close", "TERM"]) {
            let mut game = on_display(env!("CARGO_BIN_EXE_hit-the-donut"));
            game.args(["--size", "234x507", "--play", "endless", "--config"])
                .arg(&config)
                .arg("--data-dir")
                .arg(folder);
            let picks = json_in(&save)["picks"]["flavour"].clone();
            let mut game = Killed(game.spawn().unwrap());
            wait_for("a run starts", || {
                json_in(&save)["picks"]["flavour"]
                    .as_array()
                    .is_some_and(|now| !now.is_empty() && picks != Value::from(now.clone()))
            });
            if way == "close" {
                press_close(on_display)
            } else {
                assert!(
                    Command::new("sh")
                        .args(["-c", &format!("kill -{way} {}", game.0.id())])
                        .status()
                        .unwrap()
                        .success()
                );
            }
            wait_for("it ends", || game.0.try_wait().unwrap().is_some());
            assert_eq!(game.0.wait().unwrap().success(), way != "KILL", "launch {launch}: {way}");
            assert_eq!(json_in(&save)["version"], 2);
            assert!(!folder.join("cache/crashes").exists(), "{way}");
            assert!(
                json_in(&folder.join("cache/config.json")).to_string().contains("ads.enabled"),
                "{way}"
            );
        }
    });
}

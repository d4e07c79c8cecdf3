//! A scenario's report, as JSON and JUnit XML. It is written even after a panic or a hang.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use donut_rules::{Micros, SECOND};
use donut_services::files;
use serde::Serialize;
use serde_json::json;

use crate::platform::{Command, Hello, LAST_WORDS};
use crate::tracking::FrameTimes;
use crate::wall::monotonic;

const HANG: Micros = 10 * SECOND;
/// The first frames also wait for the driver to compile its shaders.
const FIRST_HANG: Micros = 40 * SECOND;
/// Time for a phone's shim to hand the report over before the process ends.
const HANDOVER: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub name: String,
    pub passed: bool,
}

#[derive(Default)]
pub struct Entries {
    pub checks: Vec<Check>,
    /// Named moments, in microseconds from launch.
    pub loads: Vec<(&'static str, Micros)>,
    /// Named measurements, for the reader.
    pub figures: serde_json::Map<String, serde_json::Value>,
    frames: FrameTimes,
    frame_count: u32,
    cpu: FrameTimes,
    cpu_so_far: Micros,
    last_frame: Micros,
    /// Frames to leave out of `cpu`, because the scenario is doing what no player does.
    pub excused_frames: u32,
    finished: bool,
}

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Entries>>);

impl Log {
    pub fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
pub struct Reporter {
    scenario: u8,
    file: Option<PathBuf>,
    hello: Hello,
    scratch: PathBuf,
    log: Log,
}

impl Reporter {
    pub fn start(scenario: u8, file: Option<PathBuf>, hello: Hello, scratch: PathBuf) -> Self {
        // Where the Game Loop looks on iOS, whose shim cannot be reached after a panic.
        let game_loop = std::env::home_dir()
            .filter(|_| cfg!(target_os = "ios"))
            .map(|home| home.join(format!("Documents/GameLoopResults/scenario-{scenario}.json")));
        let reporter =
            Self { scenario, file: file.or(game_loop), hello, scratch, log: Log::default() };
        let (on_panic, watchdog, print) =
            (reporter.clone(), reporter.clone(), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            print(panic);
            if !on_panic.is_finished() {
                on_panic.abort(format!("no panic: {panic}"));
            }
        }));
        std::thread::spawn(move || {
            while !watchdog.is_finished() {
                std::thread::sleep(Duration::from_millis(500));
                let (last, count) = {
                    let entries = watchdog.log.entries();
                    (entries.last_frame, entries.frame_count)
                };
                if monotonic() - last > if count < 5 { FIRST_HANG } else { HANG } {
                    watchdog.abort("no hang: frames stopped".to_owned());
                }
            }
        });
        reporter
    }

    pub fn log(&self) -> Log {
        self.log.clone()
    }

    pub fn is_finished(&self) -> bool {
        self.log.entries().finished
    }

    pub fn note_frame(&self, delta: Micros) {
        let mut entries = self.log.entries();
        entries.last_frame = monotonic();
        entries.frame_count += 1;
        let cpu = thread_cpu();
        let spent = cpu - std::mem::replace(&mut entries.cpu_so_far, cpu);
        if entries.excused_frames == 0 && entries.loads.len() > 1 {
            entries.cpu.add(spent);
        }
        entries.excused_frames = entries.excused_frames.saturating_sub(1);
        match entries.frame_count {
            1 => entries.loads.push(("first frame", monotonic())),
            _ => entries.frames.add(delta),
        }
    }

    fn abort(&self, why: String) {
        let done = self.finish(Err(why), None);
        if let Some(send) = LAST_WORDS.get() {
            send(done);
            std::thread::sleep(HANDOVER);
        }
        std::process::exit(1);
    }

    pub fn finish(&self, result: Result<(), String>, gpu: Option<String>) -> Command {
        let mut entries = self.log.entries();
        entries.finished = true;
        entries.checks.push(Check {
            passed: result.is_ok(),
            name: result.err().unwrap_or_else(|| "the scenario ran to its end".to_owned()),
        });
        let (mut passed, seconds) =
            (entries.checks.iter().all(|check| check.passed), monotonic() as f64 / 1e6);
        let tidy = |ms: f32| (f64::from(ms) * 100.0).round() / 100.0;
        let [p50, p95, p99, max] = entries.frames.percentiles([50, 95, 99, 100]).map(tidy);
        let cpu = entries.cpu.percentiles([50, 99, 100]).map(tidy);
        let report = json!({
            "name": format!("Hit The Donut smoke {}", self.scenario),
            "scenario": self.scenario,
            "passed": passed,
            "checks": entries.checks,
            "seconds": seconds,
            "frame_ms": { "frames": entries.frame_count, "p50": p50, "p95": p95, "p99": p99, "max": max },
            "main_thread_cpu_ms": { "p50": cpu[0], "p99": cpu[1], "max": cpu[2] },
            "loading_stats": entries.loads.iter().map(|(name, time)| json!({ "name": name, "total_time": time })).collect::<Vec<_>>(),
            "figures": entries.figures,
            "device": { "model": self.hello.device, "os": self.hello.os, "locale": self.hello.locale, "gpu": gpu, "version": env!("CARGO_PKG_VERSION") },
        });
        let (json, junit) =
            (format!("{report:#}\n"), junit(self.scenario, &entries.checks, seconds));
        for check in &entries.checks {
            println!("{} {}", if check.passed { "ok    " } else { "FAILED" }, check.name);
        }
        if let Some(file) = &self.file {
            let written = files::replace(&file.with_extension("xml"), junit.as_bytes())
                .and_then(|()| files::replace(file, json.as_bytes()));
            passed &= written
                .inspect_err(|error| eprintln!("cannot write {}: {error}", file.display()))
                .is_ok();
        }
        std::fs::remove_dir_all(&self.scratch).ok();
        Command::SmokeDone { passed, json, junit }
    }
}

/// The CPU time that this thread has used; zero where the system does not say.
fn thread_cpu() -> Micros {
    #[cfg(unix)]
    {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is valid to write to.
        unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32).as_micros() as Micros
    }
    #[cfg(not(unix))]
    0
}

fn junit(scenario: u8, checks: &[Check], seconds: f64) -> String {
    let cases = checks.iter().map(|check| {
        let name = check
            .name
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('"', "&quot;")
            .replace(char::is_control, " ");
        format!(
            "  <testcase classname=\"smoke{scenario}\" name=\"{name}\">{}</testcase>\n",
            if check.passed { "" } else { "<failure/>" }
        )
    });
    let (tests, failures) = (checks.len(), checks.iter().filter(|check| !check.passed).count());
    let head = format!(
        "<testsuite name=\"smoke{scenario}\" tests=\"{tests}\" failures=\"{failures}\" time=\"{seconds:.1}\">"
    );
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{head}\n{}</testsuite>\n",
        cases.collect::<String>()
    )
}

//! A scenario's report, as JSON and JUnit XML. It is written even after a panic or a hang, and
//! until then it says that the run did not finish.

use std::path::PathBuf;
use std::time::Duration;

use donut_engine::shim::{Command, FROM_ANY_THREAD, Hello};
use donut_host::Host;
use donut_rules::{Micros, SECOND};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::log::{Check, Entries, Log};

const HANG: Micros = 10 * SECOND;
/// The first frames also wait for the driver to compile its shaders.
const FIRST_HANG: Micros = 40 * SECOND;
/// Time for a phone's shim to hand the report over before the process ends.
const HANDOVER: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Reporter {
    host: Host,
    scenario: u8,
    file: Option<PathBuf>,
    hello: Hello,
    scratch: PathBuf,
    pub log: Log,
}

struct Report {
    /// A skipped scenario has neither passed nor failed.
    has_failed: bool,
    json: String,
    junit: String,
}

impl Reporter {
    pub fn start(
        host: Host,
        scenario: u8,
        file: Option<PathBuf>,
        hello: Hello,
        scratch: PathBuf,
    ) -> Self {
        // Where the Game Loop looks on iOS, whose shim cannot be reached after a panic.
        let game_loop = std::env::home_dir()
            .filter(|_| cfg!(target_os = "ios"))
            .map(|home| home.join(format!("Documents/GameLoopResults/scenario-{scenario}.json")));
        let reporter =
            Self { host, scenario, file: file.or(game_loop), hello, scratch, log: Log::default() };
        let mut killed = Entries::default();
        killed.checks.push(Check {
            name: "the scenario ran to its end, but it was stopped".to_owned(),
            passed: false,
        });
        reporter.write(&reporter.report(&killed, None));
        reporter.clone().report_panics();
        // A page has one thread, so whatever drives the browser must notice a hang.
        if cfg!(not(web)) {
            reporter.clone().report_hangs();
        }
        reporter
    }

    fn report_panics(self) {
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            print(panic);
            if !self.is_finished() {
                self.abort(format!("no panic: {panic}"));
            }
        }));
    }

    fn report_hangs(self) {
        std::thread::spawn(move || {
            while !self.is_finished() {
                std::thread::sleep(Duration::from_millis(500));
                let entries = self.log.entries();
                let deadline =
                    entries.last_frame + if entries.frame_count < 5 { FIRST_HANG } else { HANG };
                drop(entries);
                if self.host.clock.monotonic() > deadline {
                    self.abort("no hang: frames stopped".to_owned());
                }
            }
        });
    }

    pub fn is_finished(&self) -> bool {
        self.log.entries().finished
    }

    fn abort(&self, why: String) {
        let done = self.finish(Err(why), None);
        if let Some(send) = FROM_ANY_THREAD.get() {
            send(done);
            if cfg!(web) {
                return;
            }
            std::thread::sleep(HANDOVER);
        }
        std::process::exit(1);
    }

    pub fn finish(&self, result: Result<(), String>, gpu: Option<String>) -> Command {
        let mut entries = self.log.entries();
        entries.finished = true;
        match result {
            Err(name) => entries.checks.push(Check { name, passed: false }),
            Ok(()) if entries.skipped.is_some() => {}
            Ok(()) => entries
                .checks
                .push(Check { name: "the scenario ran to its end".to_owned(), passed: true }),
        }
        for check in &entries.checks {
            println!("{} {}", if check.passed { "ok    " } else { "FAILED" }, check.name);
        }
        entries.skipped.iter().for_each(|why| println!("skipped: {why}"));
        let report = self.report(&entries, gpu);
        let is_written = self.write(&report);
        std::fs::remove_dir_all(&self.scratch).ok();
        Command::SmokeDone {
            passed: is_written && !report.has_failed,
            json: report.json,
            junit: report.junit,
        }
    }

    fn write(&self, report: &Report) -> bool {
        let Some(file) = &self.file else { return true };
        let written = self
            .host
            .storage
            .write(&file.with_extension("xml"), report.junit.as_bytes())
            .and_then(|()| self.host.storage.write(file, report.json.as_bytes()));
        written.inspect_err(|error| eprintln!("cannot write {}: {error}", file.display())).is_ok()
    }

    fn report(&self, entries: &Entries, gpu: Option<String>) -> Report {
        let has_failed = entries.checks.iter().any(|check| !check.passed);
        let result = match entries.skipped {
            _ if has_failed => "failed",
            Some(_) => "skipped",
            None => "passed",
        };
        let time = Duration::from_micros(self.host.clock.monotonic() as u64);
        let tidy = |ms: f32| (f64::from(ms) * 100.0).round() / 100.0;
        let [p50, p95, p99, max] = entries.frames.percentiles([50, 95, 99, 100]).map(tidy);
        let cpu = entries.cpu.percentiles([50, 99, 100]).map(tidy);
        let json = json!({
            "name": format!("Hit The Donut smoke {}", self.scenario),
            "scenario": self.scenario,
            "result": result,
            "passed": result == "passed",
            "skipped": entries.skipped,
            "checks": entries.checks,
            "seconds": time.as_secs_f64(),
            "frame_ms": { "frames": entries.frame_count, "p50": p50, "p95": p95, "p99": p99, "max": max },
            "main_thread_cpu_ms": { "p50": cpu[0], "p99": cpu[1], "max": cpu[2] },
            "loading_stats": entries.loads.iter().map(|(name, time)| json!({ "name": name, "total_time": time })).collect::<Vec<_>>(),
            "figures": entries.figures,
            "device": { "model": self.hello.device, "os": self.hello.os, "locale": self.hello.locale, "gpu": gpu, "version": env!("CARGO_PKG_VERSION") },
        });
        Report { has_failed, json: format!("{json:#}\n"), junit: self.junit(entries, time) }
    }

    fn junit(&self, entries: &Entries, time: Duration) -> String {
        let name = format!("smoke{}", self.scenario);
        let checks = entries.checks.iter().map(|check| {
            (
                &*check.name,
                if check.passed {
                    TestCaseStatus::success()
                } else {
                    TestCaseStatus::non_success(NonSuccessKind::Failure)
                },
            )
        });
        let mut suite = TestSuite::new(&name);
        for (case, status) in
            checks.chain(entries.skipped.map(|why| (why, TestCaseStatus::skipped())))
        {
            let mut case = TestCase::new(case, status);
            case.set_classname(&name);
            suite.add_test_case(case);
        }
        suite.set_time(time);
        quick_junit::Report::new(&name)
            .add_test_suite(suite)
            .to_string()
            .expect("it is written to memory")
    }
}

#[test]
fn a_skipped_scenario_has_not_passed() {
    let reporter = Reporter {
        host: donut_host::native::host(),
        scenario: 6,
        file: None,
        hello: Hello::default(),
        scratch: PathBuf::new(),
        log: Log::default(),
    };
    reporter.log.entries().skipped = Some("no <ad>");
    let Command::SmokeDone { json, junit, .. } = reporter.finish(Ok(()), None) else { panic!() };
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&json["result"], &json["passed"]), (&json!("skipped"), &json!(false)));
    assert!(junit.contains("<skipped") && junit.contains("no &lt;ad&gt;"), "{junit}");
}

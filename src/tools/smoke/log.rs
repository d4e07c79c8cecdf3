//! What a scenario has seen so far.

use std::sync::{Arc, Mutex, MutexGuard};

use donut_host::tasks::lock;
use donut_rules::Micros;
use serde::Serialize;

use crate::player::frame_times::FrameTimes;

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub name: String,
    pub passed: bool,
}

#[derive(Default)]
pub struct Entries {
    pub checks: Vec<Check>,
    /// Why the scenario was not run.
    pub skipped: Option<&'static str>,
    /// Named moments, in microseconds from launch.
    pub loads: Vec<(&'static str, Micros)>,
    /// Named measurements, for the reader.
    pub figures: serde_json::Map<String, serde_json::Value>,
    /// Frames to leave out of `cpu`, because the scenario is doing what no player does.
    pub excused_frames: u32,
    pub(super) frames: FrameTimes,
    pub(super) frame_count: u32,
    pub(super) cpu: FrameTimes,
    cpu_so_far: Micros,
    pub(super) last_frame: Micros,
    pub(super) finished: bool,
}

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Entries>>);

impl Log {
    pub fn entries(&self) -> MutexGuard<'_, Entries> {
        lock(&self.0)
    }

    pub(super) fn note_frame(&self, now: Micros, delta: Micros) {
        let mut entries = self.entries();

        entries.last_frame = now;
        entries.frame_count += 1;
        let cpu = thread_cpu();
        let spent = cpu - std::mem::replace(&mut entries.cpu_so_far, cpu);
        if entries.excused_frames == 0 && entries.loads.len() > 1 {
            entries.cpu.add(spent);
        }
        entries.excused_frames = entries.excused_frames.saturating_sub(1);
        match entries.frame_count {
            1 => entries.loads.push(("first frame", now)),
            _ => entries.frames.add(delta),
        }
    }
}

/// The CPU time that this thread has used; zero where the system does not say.
fn thread_cpu() -> Micros {
    #[cfg(unix)]
    {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is valid to write to.
        unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
        std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32).as_micros() as Micros
    }
    #[cfg(not(unix))]
    0
}

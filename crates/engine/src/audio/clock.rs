//! Follows the audio device smoothly, and the wall clock when there is no device.

use donut_host::clock::{MILLI, Micros};

const ERROR_HALF_LIFE: f64 = 80.0 * MILLI as f64;
/// A device that has not reported for this long is no guide.
const STALE: Micros = 250 * MILLI;

/// The device plays `position` on the song clock at wall time `at`.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub position: Micros,
    pub at: Micros,
}

#[derive(Default)]
pub struct SongClock {
    position: f64,
    wall: Micros,
    report: Option<Report>,
}

impl SongClock {
    pub fn position(&self) -> Micros {
        self.position as Micros
    }

    pub fn tick(&mut self, now: Micros, report: Option<Report>) {
        let elapsed = (now - std::mem::replace(&mut self.wall, now)) as f64;
        self.report = report.or(self.report).filter(|report| now - report.at < STALE);
        let error = self.report.map_or(0.0, |report| {
            (report.position + now - report.at) as f64 - self.position - elapsed
        });
        // The error decays instead of jumping, and the clock waits instead of going back.
        self.position +=
            (elapsed + error * (1.0 - 0.5_f64.powf(elapsed / ERROR_HALF_LIFE))).max(0.0);
    }
}

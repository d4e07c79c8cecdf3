//! A game's own time, which starts, stops and seeks on the song clock.

use donut_host::clock::Micros;

#[derive(Clone, Copy, Debug)]
pub struct Playhead {
    time: Micros,
    /// The song clock at time zero; none while stopped.
    origin: Option<Micros>,
    /// 2 is half speed.
    stretch: Micros,
}

impl Playhead {
    pub fn stopped_at(time: Micros) -> Self {
        Self { time, origin: None, stretch: 1 }
    }

    /// As of the last [`Self::follow`]. It never goes back while running.
    pub fn time(self) -> Micros {
        self.time
    }

    pub fn is_started(self) -> bool {
        self.origin.is_some()
    }

    /// Carries on from where it is once the song clock reaches `at`.
    pub fn start(&mut self, at: Micros, stretch: Micros) {
        self.stretch = stretch;
        self.origin = Some(at - self.time * stretch);
    }

    /// Returns whether it had been started.
    pub fn stop(&mut self) -> bool {
        self.origin.take().is_some()
    }

    /// The time when the song clock reads `now`; none while stopped, or still waiting to start.
    pub fn time_at(self, now: Micros) -> Option<Micros> {
        Some((now - self.origin?) / self.stretch).filter(|&time| time >= self.time)
    }

    /// What the song clock will read at `time`; none while stopped.
    pub fn clock_at(self, time: Micros) -> Option<Micros> {
        Some(self.origin? + time * self.stretch)
    }

    /// Moves with the song clock. Returns whether it is under way.
    pub fn follow(&mut self, now: Micros) -> bool {
        self.time_at(now).map(|time| self.time = time).is_some()
    }
}

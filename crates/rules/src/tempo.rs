//! The tempo map: where the beats fall.

use crate::units::Micros;

/// The length of a beat until a file says otherwise.
pub const DEFAULT_BEAT: Micros = 500_000;
/// Beat positions are counted in millionths of a beat.
const BEAT: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TempoMap(Vec<Span>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Span {
    start: Micros,
    position: i64,
    beat_length: Micros,
}

impl Span {
    fn position_at(&self, time: Micros) -> i64 {
        self.position + (time - self.start) * BEAT / self.beat_length
    }
}

impl TempoMap {
    pub fn steady(beat_length: Micros) -> Self {
        Self(vec![Span { start: 0, position: 0, beat_length }])
    }

    /// Appends a tempo change; `start` is never before the previous one.
    pub(crate) fn change(&mut self, start: Micros, beat_length: Micros) {
        let position = self.span_at(start).position_at(start);
        self.0.pop_if(|last| last.start == start);
        self.0.push(Span { start, position, beat_length });
    }

    fn span_at(&self, time: Micros) -> &Span {
        &self.0[self.0.partition_point(|span| span.start <= time).saturating_sub(1)]
    }

    /// The number of the last beat at or before `time`, counted from 0.
    pub fn beat_at(&self, time: Micros) -> i64 {
        let beat = self.span_at(time).position_at(time) / BEAT;
        // Positions round down, which can leave a beat's own time just short of it.
        beat + i64::from(self.time_of(beat + 1) <= time)
    }

    pub fn time_of(&self, beat: i64) -> Micros {
        let position = beat * BEAT;
        let span = &self.0[self.0.partition_point(|s| s.position <= position).saturating_sub(1)];
        span.start + (position - span.position) * span.beat_length / BEAT
    }
}

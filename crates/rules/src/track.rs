//! A chart looped to its song's length: the beat, the spin and the hops.

use std::sync::Arc;

use crate::chart::{Action, Chart};
use crate::fingerprint::Fingerprint;
use crate::spin::Spin;
use crate::units::{Micros, SECOND, Speed};

/// Shorter songs are refused when loaded.
pub const SHORTEST_SONG: Micros = SECOND;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    pub spin: Spin,
    /// Slow, medium and fast.
    pub speeds: [Speed; 3],
    length: Micros,
    beats: Arc<[Micros]>,
    hops: Arc<[Micros]>,
}

/// The beats on either side of a moment: `start <= moment < end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beat {
    pub number: i64,
    pub start: Micros,
    pub end: Micros,
}

impl Track {
    /// Notes at or past `length` are never reached.
    pub fn new(chart: &Chart, length: Micros, speeds: [Speed; 3]) -> Self {
        let notes = &chart.notes[..chart.notes.partition_point(|note| note.time < length)];
        let mut beats: Vec<_> =
            (0..=chart.tempo.beat_at(length - 1)).map(|beat| chart.tempo.time_of(beat)).collect();
        // A song a few samples over a whole number of beats must not gain a beat at its seam.
        if let [.., before, last] = beats[..]
            && length - last < (last - before) / 4
        {
            beats.pop();
        }
        let hops = notes.iter().filter(|note| note.action() == Some(Action::Hop));
        Self {
            spin: Spin::new(notes, length, speeds),
            speeds,
            length,
            beats: beats.into(),
            hops: hops.map(|note| note.time).collect(),
        }
    }

    pub(crate) fn add_to(&self, print: Fingerprint) -> Fingerprint {
        let Self { spin, speeds, length, beats, hops } = self;
        spin.add_to(print).numbers(speeds).i64(*length).numbers(beats).numbers(hops)
    }

    /// What it takes to keep, in moments. A clone shares them.
    pub fn size(&self) -> usize {
        self.spin.size() + self.beats.len() + self.hops.len()
    }

    pub fn length(&self) -> Micros {
        self.length
    }

    pub fn beat(&self, time: Micros) -> Beat {
        let (pass, within) = (time.div_euclid(self.length), time.rem_euclid(self.length));
        let next = self.beats.partition_point(|&beat| beat <= within);
        Beat {
            number: pass * self.beats.len() as i64 + next as i64 - 1,
            start: pass * self.length + self.beats[next - 1],
            end: pass * self.length + self.beats.get(next).unwrap_or(&self.length),
        }
    }

    pub fn nearest_beat(&self, time: Micros) -> Micros {
        let Beat { start, end, .. } = self.beat(time);
        if time - start <= end - time { start } else { end }
    }

    /// How long ago the fruits last hopped, if they have.
    pub fn since_hop(&self, time: Micros) -> Option<Micros> {
        let within = time.rem_euclid(self.length);
        let hop = match self.hops.partition_point(|&hop| hop <= within) {
            0 => self.hops.last()? - self.length,
            next => self.hops[next - 1],
        };
        Some(within - hop).filter(|&since| since <= time)
    }
}

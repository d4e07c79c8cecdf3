//! Measures a song in one streaming pass: its outline, its onsets and its faults.

use donut_rules::{MILLI, Micros, SECOND};
use symphonia::core::dsp::complex::Complex;
use symphonia::core::dsp::fft::Fft;

use crate::song::{Frame, Song};

/// The song is measured at about this rate, whatever its own.
const WORKING_RATE: u32 = 11_025;
const WINDOW: usize = 256;
const HOP: usize = 64;
/// Edges of the bands in which onsets are looked for, in bins of about 43 Hz.
const BANDS: [usize; 19] = [1, 2, 3, 4, 5, 7, 9, 11, 14, 18, 23, 29, 37, 47, 60, 76, 96, 112, 128];
const BASS_BANDS: usize = 3;
/// An onset registers when it is this far into the window.
const ONSET_IN_WINDOW: f64 = 0.72;
const FULL_SCALE: f32 = 0.999;

#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    pub peak: f32,
    pub power: f32,
    /// How sharply the sound rose, over all bands and in the bass alone.
    pub onset: f32,
    pub bass_onset: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Analysis {
    pub moments: Vec<Moment>,
    /// Microseconds from one moment to the next.
    pub step: f64,
    /// Runs of three or more samples at full scale, and when the first was.
    pub clipping: Option<(u32, Micros)>,
    /// Whether going from the last sample to the first would click.
    pub loud_seam: bool,
}

struct Ear {
    fft: Fft,
    taper: [f32; WINDOW],
    recent: Vec<f32>,
    levels: [[f32; BANDS.len() - 1]; 2],
}

impl Ear {
    fn moment(&mut self, peak: f32) -> Moment {
        let mut spectrum: [_; WINDOW] =
            std::array::from_fn(|n| Complex::new(self.recent[n] * self.taper[n], 0.0));
        self.fft.fft_inplace(&mut spectrum);
        let power = |band: usize| {
            spectrum[BANDS[band]..BANDS[band + 1]]
                .iter()
                .map(|bin| bin.re * bin.re + bin.im * bin.im)
                .sum::<f32>()
        };
        let levels = std::array::from_fn(|band| (1.0 + 4.0 * power(band).sqrt()).ln());
        // Against the louder of the last two, so that a wavering low note is not an onset.
        let rise =
            |band: usize| (levels[band] - self.levels[0][band].max(self.levels[1][band])).max(0.0);
        let (onset, bass_onset) =
            ((0..BANDS.len() - 1).map(rise).sum(), (0..BASS_BANDS).map(rise).sum());
        let power = self.recent.iter().map(|sample| sample * sample).sum::<f32>() / WINDOW as f32;
        self.levels = [levels, self.levels[0]];
        self.recent.drain(..HOP);
        Moment { peak, power, onset, bass_onset }
    }
}

impl Analysis {
    pub fn of(song: &Song) -> Result<Self, String> {
        let merged = ((song.sample_rate + WORKING_RATE / 2) / WORKING_RATE).max(1) as usize;
        let mut analysis = Self {
            step: (HOP * merged) as f64 * 1e6 / f64::from(song.sample_rate),
            ..Self::default()
        };
        let taper = std::array::from_fn(|n| {
            (std::f32::consts::PI * n as f32 / WINDOW as f32).sin().powi(2)
        });
        let lead_in = vec![0.0; (WINDOW as f64 * ONSET_IN_WINDOW) as usize];
        let mut ear =
            Ear { fft: Fft::new(WINDOW), taper, recent: lead_in, levels: Default::default() };
        let (mut sum, mut count, mut peak, mut at_full_scale, mut position) =
            (0.0, 0, 0.0_f32, 0, 0);
        let (mut start, mut end) = (Vec::<Frame>::new(), Vec::<Frame>::new());
        song.scan(|block| {
            start.extend(block.iter().take(WINDOW - start.len()));
            end.extend(&block[block.len().saturating_sub(WINDOW)..]);
            end.drain(..end.len().saturating_sub(WINDOW));
            for &[left, right] in block {
                let size = left.abs().max(right.abs());
                at_full_scale = if size >= FULL_SCALE { at_full_scale + 1 } else { 0 };
                if at_full_scale == 3 {
                    analysis
                        .clipping
                        .get_or_insert((0, position * SECOND / i64::from(song.sample_rate)))
                        .0 += 1;
                }
                (sum, count, peak, position) =
                    (sum + left + right, count + 1, peak.max(size), position + 1);
                if count == merged {
                    ear.recent.push(sum / (2 * merged) as f32);
                    (sum, count) = (0.0, 0);
                    if ear.recent.len() == WINDOW {
                        analysis.moments.push(ear.moment(std::mem::take(&mut peak)));
                    }
                }
            }
        })?;
        let jump = |a: &Frame, b: &Frame| (a[0] - b[0]).abs().max((a[1] - b[1]).abs());
        let usual = start
            .windows(2)
            .chain(end.windows(2))
            .map(|pair| jump(&pair[0], &pair[1]))
            .fold(0.0, f32::max);
        analysis.loud_seam = start
            .first()
            .zip(end.last())
            .is_some_and(|(first, last)| jump(first, last) > (2.0 * usual).max(0.1));
        Ok(analysis)
    }

    pub fn at(&self, time: Micros) -> Moment {
        let place = (time as f64 / self.step).round();
        if place < 0.0 {
            Moment::default()
        } else {
            self.moments.get(place as usize).copied().unwrap_or_default()
        }
    }

    /// How much later than the song's onsets these times are, if they clearly and steadily are.
    pub fn lateness(&self, times: &[Micros]) -> Option<Micros> {
        const NOTICEABLE: Micros = 20 * MILLI;
        let sample: Vec<_> = times.iter().step_by(times.len() / 500 + 1).collect();
        let fit = |late: Micros| {
            sample.iter().map(|&&time| self.at(time - late).onset.sqrt()).sum::<f32>()
        };
        let best_within = |reach: Micros| {
            (-reach..=reach)
                .step_by(2_000)
                .map(|late| (fit(late), late))
                .max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let ((best, late), (on_time, _)) =
            (best_within(100 * MILLI)?, best_within(NOTICEABLE / 2)?);
        (times.len() >= 4 && late.abs() >= NOTICEABLE && best > 1.3 * on_time).then_some(late)
    }
}

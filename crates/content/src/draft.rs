//! Drafts a chart from a song: finds its tempo and beats, then follows its energy.

use donut_rules::chart::{Action, write_chart};
use donut_rules::{MILLI, Micros, SECOND};

use crate::listen::Analysis;

const FASTEST_BEAT: f64 = 315_000.0;
const SLOWEST_BEAT: f64 = 860_000.0;
/// Of two tempos that fit, people tap the one nearer this.
const FAVOURITE_BEAT: f64 = 500_000.0;
/// How much the beat tracker dislikes a change of tempo.
const STEADINESS: f32 = 400.0;
const BEATS_A_BAR: usize = 4;
/// A level may be over in five seconds, so the spin must change by then.
const FIRST_CHANGE: Micros = 3 * SECOND;

pub struct Draft {
    pub beats: Vec<Micros>,
    /// By beat number.
    pub actions: Vec<(usize, Action)>,
}

/// Onsets in units of their own spread, with the bass counted extra: it usually marks the beat.
fn accents(analysis: &Analysis) -> Option<Vec<f32>> {
    let raw: Vec<_> =
        analysis.moments.iter().map(|moment| moment.onset + 3.0 * moment.bass_onset).collect();
    let smooth: Vec<_> = (0..raw.len())
        .map(|n| raw[n.saturating_sub(1)..raw.len().min(n + 2)].iter().sum::<f32>() + raw[n])
        .collect();
    let mean = smooth.iter().sum::<f32>() / smooth.len() as f32;
    let spread = (smooth.iter().map(|value| (value - mean).powi(2)).sum::<f32>()
        / smooth.len() as f32)
        .sqrt();
    (spread > 0.05).then(|| smooth.iter().map(|value| (value - mean) / spread).collect())
}

/// The beat's length in moments: the one whose multiples and half the song best repeats at.
fn period(accents: &[f32], step: f64) -> Option<f32> {
    let longest = (8.0 * SLOWEST_BEAT / step) as usize + 2;
    let likeness = |lag: usize| {
        accents.iter().zip(accents.get(lag..).unwrap_or_default()).map(|(a, b)| a * b).sum::<f32>()
    };
    let repeats: Vec<_> = (0..=longest).map(likeness).collect();
    let score = |period: f64| {
        let fit: f32 = [0.5, 1.0, 2.0, 4.0, 8.0]
            .iter()
            .map(|beats| repeats[(period * beats).round() as usize])
            .sum();
        fit * (-0.5 * ((period * step / FAVOURITE_BEAT).log2() / 0.9).powi(2)).exp() as f32
    };
    let periods = ((FASTEST_BEAT / step * 16.0) as usize..(SLOWEST_BEAT / step * 16.0) as usize)
        .map(|sixteenths| sixteenths as f64 / 16.0);
    periods.max_by(|&a, &b| score(a).total_cmp(&score(b))).map(|period| period as f32)
}

/// The chain of moments, about a period apart, that gathers the most accent.
fn track(accents: &[f32], period: f32) -> Vec<usize> {
    let gaps: Vec<_> = ((period * 0.8) as usize..=(period * 1.25) as usize)
        .map(|gap| (gap, STEADINESS * (gap as f32 / period).ln().powi(2)))
        .collect();
    let mut best: Vec<(f32, Option<usize>)> = Vec::with_capacity(accents.len());
    for (moment, accent) in accents.iter().enumerate() {
        let earlier = gaps.iter().filter_map(|&(gap, cost)| {
            moment.checked_sub(gap).map(|before| (best[before].0 - cost, Some(before)))
        });
        let fresh = (moment as f32 <= period).then_some((0.0, None));
        let (score, before) =
            earlier.chain(fresh).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        best.push((score + accent, before));
    }
    let last = (accents.len().saturating_sub(period as usize)..accents.len())
        .max_by(|&a, &b| best[a].0.total_cmp(&best[b].0));
    let mut beats: Vec<_> = std::iter::successors(last, |&beat| best[beat].1).collect();
    beats.reverse();
    beats
}

/// Gives a song that keeps time one tempo, which is what a DAW user expects to see.
fn straighten(beats: &mut [Micros]) {
    let (count, middle) = (beats.len() as f64, (beats.len() - 1) as f64 / 2.0);
    let mean = beats.iter().sum::<Micros>() as f64 / count;
    let slope =
        beats.iter().enumerate().map(|(n, &time)| (n as f64 - middle) * time as f64).sum::<f64>()
            / (count * (count * count - 1.0) / 12.0);
    let straight = |n: usize| (mean + (n as f64 - middle) * slope.round()).max(0.0) as Micros;
    let strays = beats
        .iter()
        .enumerate()
        .filter(|&(n, time)| (time - straight(n)).abs() > 20 * MILLI)
        .count();
    if strays * 10 < beats.len() {
        beats.iter_mut().enumerate().for_each(|(n, time)| *time = straight(n));
    }
}

impl Draft {
    pub fn of(analysis: &Analysis) -> Result<Self, &'static str> {
        const NO_BEAT: &str =
            "no beat can be found: the song is silent, featureless or under two bars long";
        let accents = accents(analysis).ok_or(NO_BEAT)?;
        let moments = track(&accents, period(&accents, analysis.step).ok_or(NO_BEAT)?);
        if moments.len() < 2 * BEATS_A_BAR {
            return Err(NO_BEAT);
        }
        let mut beats: Vec<_> =
            moments.iter().map(|&moment| (moment as f64 * analysis.step) as Micros).collect();
        straighten(&mut beats);
        let weight = |first: usize| {
            moments
                .iter()
                .skip(first)
                .step_by(BEATS_A_BAR)
                .map(|&moment| accents[moment])
                .sum::<f32>()
        };
        let downbeat =
            (0..BEATS_A_BAR).max_by(|&a, &b| weight(a).total_cmp(&weight(b))).unwrap_or(0);

        let bars: Vec<_> = (downbeat..moments.len() - 1).step_by(BEATS_A_BAR).collect();
        let energy = |&bar: &usize| {
            let span = &analysis.moments
                [moments[bar]..moments[(bar + BEATS_A_BAR).min(moments.len() - 1)]];
            span.iter().map(|moment| moment.power.sqrt()).sum::<f32>() / span.len() as f32
        };
        let energies: Vec<_> = bars.iter().map(energy).collect();
        let mut ranked = energies.clone();
        ranked.sort_by(f32::total_cmp);
        let (quiet, loud) = (ranked[ranked.len() / 4], ranked[ranked.len() * 2 / 3]);
        // The spin is medium until a note says otherwise.
        let (mut actions, mut pace, mut has_changed) = (Vec::new(), Action::Medium, false);
        for (number, (&bar, &energy)) in bars.iter().zip(&energies).enumerate() {
            let wanted = if energy <= quiet {
                Action::Slow
            } else if energy >= loud {
                Action::Fast
            } else {
                Action::Medium
            };
            let is_last_chance =
                !has_changed && bars.get(number + 1).is_none_or(|&next| beats[next] > FIRST_CHANGE);
            if number % 4 == 3 || is_last_chance && wanted == pace {
                actions.push((bar, Action::Reverse));
            } else if wanted != pace {
                pace = wanted;
                actions.push((bar, pace));
            }
            has_changed |=
                beats[bar] > SECOND / 2 && actions.last().is_some_and(|&(beat, _)| beat == bar);
            actions.push((bar, Action::Hop));
        }
        Ok(Self { beats, actions })
    }

    pub fn bpm(&self) -> f64 {
        (self.beats.len() - 1) as f64 * 60e6
            / (self.beats[self.beats.len() - 1] - self.beats[0]) as f64
    }

    pub fn to_midi(&self) -> Vec<u8> {
        write_chart(&self.beats, &self.actions)
    }
}

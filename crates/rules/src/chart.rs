//! Reads a Standard MIDI File into timed notes and a tempo map.

use midly::{MetaMessage, MidiMessage, Timing, TrackEventKind};

use crate::tempo::{DEFAULT_BEAT, TempoMap};
use crate::units::{MILLI, Micros, SECOND};

pub const MAX_CHART_BYTES: usize = 2 << 20;
const MAX_CHART_TIME: Micros = 24 * 3_600 * SECOND;
/// 6,000 bpm. Anything faster is a damaged file.
const SHORTEST_BEAT: Micros = 10 * MILLI;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Slow,
    Medium,
    Fast,
    Reverse,
    Hop,
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Slow => "slow",
            Self::Medium => "medium",
            Self::Fast => "fast",
            Self::Reverse => "reverse",
            Self::Hop => "hop",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub time: Micros,
    pub pitch: u8,
}

impl Note {
    /// Only the note name counts, because DAWs disagree on octave numbers.
    pub fn action(self) -> Option<Action> {
        match self.pitch % 12 {
            0 => Some(Action::Slow),
            2 => Some(Action::Medium),
            4 => Some(Action::Fast),
            5 => Some(Action::Reverse),
            7 => Some(Action::Hop),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    /// Every note-on, by time and then pitch.
    pub notes: Vec<Note>,
    pub tempo: TempoMap,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChartError {
    #[error("the chart is over the limit of 2 MB")]
    TooBig,
    #[error("not a MIDI file: export the chart as a Standard MIDI File, unencrypted")]
    NotMidi,
    #[error("the MIDI file is damaged: {0}")]
    Damaged(&'static str),
}

enum Mark {
    Tempo(Micros),
    Note(u8),
}

impl Chart {
    pub fn parse(bytes: &[u8]) -> Result<Self, ChartError> {
        if bytes.len() > MAX_CHART_BYTES {
            return Err(ChartError::TooBig);
        }
        let (timing, marks) = read_marks(bytes)?;
        // A tick lasts `tick_length / divisor` microseconds; dividing last keeps it exact.
        let (mut tick_length, divisor) = match timing {
            Timing::Metrical(ticks_per_beat) => (DEFAULT_BEAT, i64::from(ticks_per_beat.as_int())),
            Timing::Timecode(midly::Fps::Fps29, ticks) => {
                (1_001 * SECOND, 30_000 * i64::from(ticks))
            }
            Timing::Timecode(fps, ticks) => (SECOND, i64::from(fps.as_int()) * i64::from(ticks)),
        };
        if divisor == 0 {
            return Err(ChartError::Damaged("its header gives no ticks per beat"));
        }
        let mut chart = Self { notes: Vec::new(), tempo: TempoMap::steady(DEFAULT_BEAT) };
        let (mut last_tick, mut elapsed) = (0, 0_i64);
        for (tick, mark) in marks {
            elapsed = elapsed.saturating_add((tick - last_tick).saturating_mul(tick_length));
            last_tick = tick;
            let time = elapsed / divisor;
            if time > MAX_CHART_TIME {
                return Err(ChartError::Damaged("it lasts over 24 hours"));
            }
            match mark {
                Mark::Note(pitch) => chart.notes.push(Note { time, pitch }),
                Mark::Tempo(beat) if beat < SHORTEST_BEAT => {
                    return Err(ChartError::Damaged("it has a tempo over 6,000 bpm"));
                }
                Mark::Tempo(beat) => {
                    chart.tempo.change(time, beat);
                    if matches!(timing, Timing::Metrical(_)) {
                        tick_length = beat;
                    }
                }
            }
        }
        chart.notes.sort_unstable();
        Ok(chart)
    }
}

/// Tempo changes and note-ons of all tracks, merged by tick: a tempo applies to every track.
fn read_marks(bytes: &[u8]) -> Result<(Timing, Vec<(i64, Mark)>), ChartError> {
    let raw =
        bytes.windows(14).find(|chunk| chunk.starts_with(b"MThd")).ok_or(ChartError::NotMidi)?;
    // midly negates the frame rate byte unchecked, so -128 must not reach it.
    if raw[12] == 0x80 {
        return Err(ChartError::Damaged("its header gives an unknown frame rate"));
    }
    let (header, tracks) = midly::parse(bytes).map_err(|_| ChartError::NotMidi)?;
    // midly stops quietly at damage, which would drop the rest of the notes.
    const CUT_SHORT: ChartError = ChartError::Damaged("it is cut short or holds a bad event");
    let declared = usize::from(u16::from_be_bytes([raw[10], raw[11]]));
    if tracks.clone().count() < declared || last_track_is_cut(bytes) {
        return Err(CUT_SHORT);
    }
    let mut marks = Vec::new();
    for track in tracks {
        let mut events = track.map_err(|_| CUT_SHORT)?;
        let mut tick = 0;
        while !events.unread().is_empty() {
            let status = events.running_status();
            let event = events.next().and_then(Result::ok).ok_or(CUT_SHORT)?;
            // Many programs carry the running status across a meta event; midly would not.
            *events.running_status_mut() = events.running_status().or(status);
            tick += i64::from(event.delta.as_int());
            match event.kind {
                TrackEventKind::Meta(MetaMessage::EndOfTrack) => break,
                TrackEventKind::Meta(MetaMessage::Tempo(beat)) => {
                    marks.push((tick, Mark::Tempo(beat.as_int().into())));
                }
                TrackEventKind::Midi { message: MidiMessage::NoteOn { key, vel }, .. }
                    if vel > 0 =>
                {
                    marks.push((tick, Mark::Note(key.as_int())));
                }
                _ => {}
            }
        }
    }
    marks.sort_by_key(|&(tick, _)| tick);
    Ok((header.timing, marks))
}

fn last_track_is_cut(bytes: &[u8]) -> bool {
    let start = bytes.windows(8).rposition(|chunk| chunk.starts_with(b"MTrk"));
    let length_and_body = start.and_then(|start| bytes[start + 4..].split_first_chunk());
    length_and_body.is_some_and(|(length, body)| body.len() < u32::from_be_bytes(*length) as usize)
}

/// A Standard MIDI File whose beats fall at `beats`, with each action on its numbered beat.
pub fn write_chart(beats: &[Micros], actions: &[(usize, Action)]) -> Vec<u8> {
    const TICKS: i64 = 480;
    let first_length = beats.get(1).map_or(DEFAULT_BEAT, |second| second - beats[0]);
    // A song may start part-way through a beat; a whole beat of its own tempo then leads in.
    let lead_in = beats.first().copied().filter(|&first| first >= 2 * SHORTEST_BEAT);
    let (offset, mut events) = (i64::from(lead_in.is_some()), Vec::new());
    let lengths = lead_in
        .into_iter()
        .chain([first_length])
        .chain(beats.windows(2).skip(1).map(|pair| pair[1] - pair[0]));
    let mut previous = None;
    for (beat, length) in (0..).zip(lengths) {
        if previous.replace(length) != Some(length) {
            events.push((
                beat * TICKS,
                TrackEventKind::Meta(MetaMessage::Tempo((length as u32).into())),
            ));
        }
    }
    for &(beat, action) in actions {
        let pitch =
            (60..72).find(|&pitch| Note { time: 0, pitch }.action() == Some(action)).unwrap_or(60);
        let (tick, key) = ((beat as i64 + offset) * TICKS, pitch.into());
        let note = |message| TrackEventKind::Midi { channel: 0.into(), message };
        events.push((tick, note(MidiMessage::NoteOn { key, vel: 100.into() })));
        events.push((tick + TICKS / 2, note(MidiMessage::NoteOff { key, vel: 0.into() })));
    }
    events.sort_by_key(|&(tick, _)| tick);
    events.push((
        events.last().map_or(0, |&(tick, _)| tick),
        TrackEventKind::Meta(MetaMessage::EndOfTrack),
    ));
    let mut last_tick = 0;
    let timed = events.into_iter().map(|(tick, kind)| midly::TrackEvent {
        delta: ((tick - std::mem::replace(&mut last_tick, tick)) as u32).into(),
        kind,
    });
    let header =
        midly::Header::new(midly::Format::SingleTrack, Timing::Metrical((TICKS as u16).into()));
    let mut bytes = Vec::new();
    midly::Smf { header, tracks: vec![timed.collect()] }
        .write_std(&mut bytes)
        .expect("writing to memory cannot fail");
    bytes
}

//! Sound in a browser. Whole recordings are handed to Web Audio, which loops them on its own
//! thread, so a stall of the page is never heard.

mod recording;

use std::sync::Arc;

use donut_content::song::Song;
use donut_content::source::Blob;
use donut_host::clock::Micros;
use donut_host::{Clock, Host};
use wasm_bindgen::prelude::*;
use web_sys::{
    AudioBuffer, AudioBufferSourceNode, AudioContextState, AudioNode, AudioScheduledSourceNode,
    BaseAudioContext, GainNode,
};

use super::clock::Report;
use super::cue::{Cue, DeviceChange};
use recording::Recording;

/// The menu's, this level's and the last.
const SONGS_KEPT: usize = 3;
const MUSIC_VOLUME: f32 = 0.6;
const EFFECTS_VOLUME: f32 = 0.56;
/// In seconds, as are all times here that are not `Micros`.
const FADE: f64 = 0.01;
/// Time for the audio thread to hear of a song before it has to start.
const NOTICE: f64 = 0.03;
/// A device that is further than this from the song clock has had a break.
const BREAK: f64 = 0.25;

/// The node that all sound goes to. The page starts its context at the first touch.
pub struct Output(pub AudioNode);

#[wasm_bindgen]
extern "C" {
    type Stamped;
    #[wasm_bindgen(method, js_name = getOutputTimestamp)]
    fn output_timestamp(this: &Stamped) -> Stamp;
    type Stamp;
    #[wasm_bindgen(method, getter, js_name = contextTime)]
    fn context_time(this: &Stamp) -> f64;
    #[wasm_bindgen(method, getter, js_name = performanceTime)]
    fn performance_time(this: &Stamp) -> f64;
}

struct Voice {
    source: AudioBufferSourceNode,
    volume: GainNode,
}

pub(super) struct Speakers {
    clock: Arc<dyn Clock>,
    context: BaseAudioContext,
    output: AudioNode,
    /// The song clock less the context's; none while there is no sound.
    offset: Option<f64>,
    effects: Vec<Recording>,
    /// The latest cued is last.
    songs: Vec<Recording>,
    /// A cue whose song is not ready. It will join in at the right place.
    waiting: Option<Cue>,
    voice: Option<Voice>,
    /// Fading out, or playing until the next song takes over.
    outgoing: Option<Voice>,
    music_on: bool,
}

fn seconds(time: Micros) -> f64 {
    time as f64 / 1e6
}

impl Voice {
    fn end(&self, when: f64) {
        self.volume.gain().set_target_at_time(0.0, when, FADE).ok();
        AudioScheduledSourceNode::stop_with_when(&self.source, when + 6.0 * FADE).ok();
    }
}

impl Speakers {
    pub fn new(host: &Host, Output(output): Output, effects: Vec<Blob>) -> Self {
        let context: BaseAudioContext = output.context().unchecked_into();
        let effects = effects.into_iter().map_while(|file| {
            Some(Recording::start(Song::open(file).ok()?, &context, &host.clock))
        });
        Self {
            effects: effects.collect(),
            clock: host.clock.clone(),
            context,
            output,
            offset: None,
            songs: Vec::new(),
            waiting: None,
            voice: None,
            outgoing: None,
            music_on: true,
        }
    }

    /// The context's time that is coming out of the speaker at `now`.
    fn heard(&self, now: Micros) -> Option<f64> {
        let stamp = self.context.unchecked_ref::<Stamped>().output_timestamp();
        let age = seconds(now) - stamp.performance_time() / 1e3;
        let mixed = self.context.current_time();
        // Some Safaris give nonsense. The audio delay setting then has to cover the latency.
        let heard = Some(stamp.context_time() + age)
            .filter(|heard| (mixed - heard).abs() < 1.0)
            .unwrap_or(mixed);
        (self.context.state() == AudioContextState::Running && age < BREAK).then_some(heard)
    }

    fn voice(&self, buffer: &AudioBuffer, level: f32) -> Option<Voice> {
        let source = self.context.create_buffer_source().ok()?;
        let volume = self.context.create_gain().ok()?;
        source.set_buffer(Some(buffer));
        volume.gain().set_value(level);
        source.connect_with_audio_node(&volume).ok()?.connect_with_audio_node(&self.output).ok()?;
        Some(Voice { source, volume })
    }

    pub fn cue(&mut self, cue: Option<Cue>) {
        let now = self.context.current_time();
        let handover = cue
            .as_ref()
            .zip(self.offset)
            .map_or(now, |(cue, offset)| now.max(seconds(cue.from) - offset));
        self.outgoing.iter().chain(&self.voice).for_each(|voice| voice.end(handover));
        self.outgoing = self.voice.take().filter(|_| cue.is_some());
        if let Some(Cue { song, .. }) = &cue {
            let known = self
                .songs
                .iter()
                .position(|known| known.song == *song)
                .map(|place| self.songs.remove(place));
            self.songs.push(
                known.unwrap_or_else(|| Recording::start(song.clone(), &self.context, &self.clock)),
            );
            self.songs.drain(..self.songs.len().saturating_sub(SONGS_KEPT));
        }
        self.waiting = cue;
        self.start_waiting();
    }

    fn start_waiting(&mut self) -> Option<()> {
        let cue = self.waiting.as_ref().filter(|_| self.music_on)?;
        let offset = self.offset?;
        let buffer = self.songs.last()?.buffer()?;
        let when =
            (seconds(cue.from.max(cue.start)) - offset).max(self.context.current_time() + NOTICE);
        let voice = self.voice(buffer, MUSIC_VOLUME)?;
        voice.source.set_loop(true);
        let into_song = (when + offset - seconds(cue.start)).max(0.0) % buffer.duration();
        voice.source.start_with_when_and_grain_offset(when, into_song).ok()?;
        self.voice = Some(voice);
        self.waiting.take().map(drop)
    }

    pub fn play(&mut self, effect: usize, semitones: f32, time: Micros) {
        let buffer = self.effects.get(effect).and_then(Recording::buffer);
        if let Some((offset, voice)) =
            self.offset.and_then(|offset| Some((offset, self.voice(buffer?, EFFECTS_VOLUME)?)))
        {
            voice.source.playback_rate().set_value((semitones / 12.0).exp2());
            voice.source.start_with_when((seconds(time) - offset).max(0.0)).ok();
        }
    }

    pub fn set_awake(&mut self, _: bool) {
        self.offset = None;
        self.cue(None);
    }

    pub fn report(&mut self, now: Micros) -> Option<Report> {
        Some(Report { position: ((self.offset? + self.heard(now)?) * 1e6) as Micros, at: now })
    }

    /// `clock` is where the song clock is now.
    pub fn keep_up(&mut self, clock: Report, awake: bool, music_on: bool) -> DeviceChange {
        let mut change = DeviceChange {
            is_new: std::mem::replace(&mut self.music_on, music_on) != music_on,
            is_lost: false,
        };
        match self.heard(clock.at).filter(|_| awake).map(|heard| seconds(clock.position) - heard) {
            Some(offset) if self.offset.is_none_or(|old| (old - offset).abs() > BREAK) => {
                self.offset = Some(offset);
                change.is_new = true;
            }
            // A call on iOS, or the device has gone.
            None if self.offset.is_some() && self.context.state() != AudioContextState::Running => {
                self.set_awake(false);
                change.is_lost = true;
            }
            _ => _ = self.start_waiting(),
        }
        change
    }
}

//! The music, on the audio thread. Each sample is chosen by the song clock, so a voice that
//! starts late or runs dry comes back in exactly the right place.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use donut_host::clock::Micros;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, interpolate_frame};
use rtrb::Consumer;

/// Seconds. In is short enough to keep the first beat's attack.
const FADE_IN: f64 = 0.002;
const FADE_OUT: f64 = 0.04;
/// Leaves room for the effects on top.
const VOLUME: f32 = 0.6;

pub struct Voice {
    frames: Consumer<[f32; 2]>,
    rate: f64,
    start: f64,
    from: f64,
    until: f64,
    /// The four frames before number `next`.
    window: [Frame; 4],
    next: i64,
}

impl Voice {
    pub fn new(
        frames: Consumer<[f32; 2]>,
        rate: u32,
        start: Micros,
        from: Micros,
        first: i64,
    ) -> Self {
        let (start, from) = (start as f64 / 1e6, from as f64 / 1e6);
        Self {
            frames,
            rate: rate.into(),
            start,
            from,
            until: f64::MAX,
            window: [Frame::ZERO; 4],
            next: first,
        }
    }

    fn sample(&mut self, time: f64) -> Frame {
        let gain =
            ((time - self.from) / FADE_IN).min(1.0 + (self.until - time) / FADE_OUT).min(1.0);
        if gain <= 0.0 {
            return Frame::ZERO;
        }
        let place = (time - self.start) * self.rate;
        while self.next < place as i64 + 3 {
            let Ok([left, right]) = self.frames.pop() else { return Frame::ZERO };
            let [_, a, b, c] = self.window;
            (self.window, self.next) = ([a, b, c, Frame::new(left, right)], self.next + 1);
        }
        let [before, current, next, after] = self.window;
        interpolate_frame(before, current, next, after, (place - (place as i64) as f64) as f32)
            * gain as f32
    }
}

/// What the game, the device and the music share.
#[derive(Default)]
pub struct Shared {
    /// The song clock at the start of the buffer being filled, as the bits of its seconds.
    pub buffer_start: AtomicU64,
    pub muted: AtomicBool,
}

pub struct Music {
    shared: Arc<Shared>,
    /// None stops the music.
    cues: Consumer<Option<Voice>>,
    /// The outgoing voice and the current one.
    voices: [Option<Voice>; 2],
    time: f64,
    volume: f32,
}

impl Music {
    pub fn new(shared: Arc<Shared>, cues: Consumer<Option<Voice>>) -> Self {
        Self { shared, cues, voices: [None, None], time: 0.0, volume: 0.0 }
    }
}

impl Sound for Music {
    fn on_start_processing(&mut self) {
        self.time = f64::from_bits(self.shared.buffer_start.load(Ordering::Relaxed));
        while let Ok(cue) = self.cues.pop() {
            let handover = cue.as_ref().map_or(self.time, |voice| voice.from.max(self.time));
            if let Some(heard) = self.voices[1].take().filter(|voice| voice.from <= self.time) {
                self.voices[0] = Some(heard);
            }
            if let Some(outgoing) = &mut self.voices[0] {
                outgoing.until = outgoing.until.min(handover);
            }
            self.voices[1] = cue;
        }
        self.voices[0].take_if(|outgoing| self.time > outgoing.until + FADE_OUT);
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let target = if self.shared.muted.load(Ordering::Relaxed) { 0.0 } else { VOLUME };
        let step = (dt / FADE_OUT) as f32;
        for frame in out {
            self.volume += (target - self.volume).clamp(-step, step);
            let voices = self.voices.iter_mut().flatten();
            *frame =
                voices.fold(Frame::ZERO, |sum, voice| sum + voice.sample(self.time)) * self.volume;
            self.time += dt;
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Music {
    type Error = std::convert::Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Self::Error> {
        Ok((Box::new(self), ()))
    }
}

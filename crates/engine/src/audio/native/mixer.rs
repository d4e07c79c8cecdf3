//! The two ends of kira: the [`Mixer`] that the game holds and the [`Speaker`] that a device does.

use std::convert::Infallible;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use donut_host::clock::{Micros, SECOND};
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Decibels, Semitones};
use rtrb::{Consumer, Producer, RingBuffer};

use super::music::{Music, Shared, Voice};
use crate::audio::clock::Report;

const EFFECTS_VOLUME: Decibels = Decibels(-5.0);

/// A buffer this much later than it was due follows a break, not jitter.
const BREAK: Micros = 80 * donut_host::clock::MILLI;

/// kira's own backend hides when a buffer will be heard, so this one only hands the renderer over.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub struct Mixer {
    manager: AudioManager<Handover>,
    shared: Arc<Shared>,
    anchor: Arc<OnceLock<Report>>,
    cues: Producer<Option<Voice>>,
    reports: Consumer<Report>,
}

pub struct Speaker {
    renderer: Renderer,
    shared: Arc<Shared>,
    anchor: Arc<OnceLock<Report>>,
    reports: Producer<Report>,
    sample_rate: u32,
    /// The song clock at the next frame, in seconds.
    time: Option<f64>,
    /// When that frame should be heard, if the device keeps going.
    due: Micros,
}

pub fn connect(sample_rate: u32) -> (Mixer, Speaker) {
    let settings = AudioManagerSettings {
        backend_settings: sample_rate,
        internal_buffer_size: 512,
        ..Default::default()
    };
    let Ok(mut manager) = AudioManager::<Handover>::new(settings);
    let renderer = manager.backend_mut().0.take().expect("kira starts its backend at once");
    let (shared, anchor) = (Arc::<Shared>::default(), Arc::<OnceLock<_>>::default());
    let ((cues, cue_queue), (report_queue, reports)) = (RingBuffer::new(16), RingBuffer::new(256));
    manager.play(Music::new(shared.clone(), cue_queue)).expect("a new mixer has room");
    let speaker = Speaker {
        renderer,
        shared: shared.clone(),
        anchor: anchor.clone(),
        reports: report_queue,
        sample_rate,
        time: None,
        due: 0,
    };
    (Mixer { manager, shared, anchor, cues, reports }, speaker)
}

impl Mixer {
    /// A new device joins the running song clock; from then on the clock follows the device.
    pub(super) fn start_at(&mut self, position: Micros, at: Micros) {
        self.anchor.set(Report { position, at }).ok();
    }

    pub(super) fn latest_report(&mut self) -> Option<Report> {
        std::iter::from_fn(|| self.reports.pop().ok()).last()
    }

    pub(super) fn cue(&mut self, voice: Option<Voice>) {
        self.cues.push(voice).ok();
    }

    pub(super) fn set_music(&mut self, on: bool) {
        self.shared.muted.store(!on, Ordering::Relaxed);
    }

    /// At `time` on the song clock, or at once if that has passed.
    pub(super) fn play(&mut self, sound: &StaticSoundData, semitones: f32, time: Micros) {
        let mixed = f64::from_bits(self.shared.buffer_start.load(Ordering::Relaxed));
        let wait = Duration::try_from_secs_f64(time as f64 / 1e6 - mixed).unwrap_or_default();
        // With every voice busy, one more sound is not missed.
        self.manager
            .play(
                sound
                    .volume(EFFECTS_VOLUME)
                    .playback_rate(Semitones(semitones.into()))
                    .start_time(wait),
            )
            .ok();
    }
}

impl Speaker {
    /// Fills a buffer whose first frame will be heard at wall time `heard`.
    pub fn fill(&mut self, samples: &mut [f32], channels: u16, heard: Micros) {
        let joined =
            || self.anchor.get().map(|anchor| (anchor.position + heard - anchor.at) as f64 / 1e6);
        // iOS stops a stream for a call and starts it again with no word. The song clock ran on.
        let missed = Some(heard - self.due).filter(|&late| late > BREAK).unwrap_or(0);
        let Some(time) = self.time.map(|time| time + missed as f64 / 1e6).or_else(joined) else {
            return samples.fill(0.0);
        };
        self.reports.push(Report { position: (time * SECOND as f64) as Micros, at: heard }).ok();
        self.shared.buffer_start.store(time.to_bits(), Ordering::Relaxed);
        self.renderer.on_start_processing();
        self.renderer.process(samples, channels);
        let length = (samples.len() / usize::from(channels)) as f64 / f64::from(self.sample_rate);
        self.time = Some(time + length);
        self.due = heard + (length * 1e6) as Micros;
    }
}

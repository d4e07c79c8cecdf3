//! Sound on a desktop or a phone: kira, mixing on the device's own thread.

pub mod device;
pub mod mixer;
mod music;
mod stream;

use async_channel::Receiver;
use donut_content::song::Song;
use donut_content::source::Blob;
use donut_host::Host;
use donut_host::clock::{MILLI, Micros};
use kira::sound::static_sound::StaticSoundData;

use super::clock::Report;
use super::cue::{Cue, DeviceChange};
pub use device::Output;
use device::{News, Order};
use mixer::Mixer;

/// After some interruptions, iOS never starts a stream again.
const SILENT_TOO_LONG: Micros = 2_000 * MILLI;

pub(super) struct Speakers {
    host: Host,
    output: Output,
    mixer: Option<Mixer>,
    decoding: Receiver<StaticSoundData>,
    effects: Vec<StaticSoundData>,
    /// When the device last asked for sound.
    last_report: Micros,
}

impl Speakers {
    pub fn new(host: &Host, output: Output, effects: Vec<Blob>) -> Self {
        let (done, decoding) = async_channel::unbounded();
        host.tasks.spawn(Box::pin(async move {
            effects
                .into_iter()
                .map_while(decode_effect)
                .try_for_each(|sound| done.try_send(sound).ok());
        }));
        output.orders.send(Order::Open).ok();
        Self {
            host: host.clone(),
            output,
            mixer: None,
            decoding,
            effects: Vec::new(),
            last_report: 0,
        }
    }

    pub fn cue(&mut self, cue: Option<Cue>) {
        if let Some(mixer) = &mut self.mixer {
            mixer.cue(cue.map(|cue| stream::open(&self.host, &cue.song, cue.start, cue.from)));
        }
    }

    pub fn play(&mut self, effect: usize, semitones: f32, time: Micros) {
        if let (Some(mixer), Some(data)) = (&mut self.mixer, self.effects.get(effect)) {
            mixer.play(data, semitones, time);
        }
    }

    pub fn set_awake(&mut self, awake: bool) {
        self.mixer = None;
        self.output.orders.send(if awake { Order::Open } else { Order::Close }).ok();
    }

    pub fn report(&mut self, now: Micros) -> Option<Report> {
        let report = self.mixer.as_mut().and_then(Mixer::latest_report);
        if report.is_some() || self.mixer.is_none() {
            self.last_report = now;
        } else if now - self.last_report > SILENT_TOO_LONG {
            self.last_report = now;
            self.output.orders.send(Order::Renew).ok();
        }
        report
    }

    /// `clock` is where the song clock is now.
    pub fn keep_up(&mut self, clock: Report, awake: bool, music_on: bool) -> DeviceChange {
        self.effects.extend(std::iter::from_fn(|| self.decoding.try_recv().ok()));
        let mut change = DeviceChange::default();
        while let Ok(news) = self.output.news.try_recv() {
            match news {
                News::Opened(mut mixer) if awake => {
                    mixer.start_at(clock.position, clock.at);
                    self.mixer = Some(*mixer);
                    change.is_new = true;
                }
                News::Opened(_) => {}
                News::Lost => change.is_lost |= self.mixer.take().is_some(),
            }
        }
        self.mixer.iter_mut().for_each(|mixer| mixer.set_music(music_on));
        change
    }
}

pub fn decode_effect(file: Blob) -> Option<StaticSoundData> {
    let song = Song::open(file).ok()?;
    let mut frames = Vec::new();
    song.scan(|block| {
        frames.extend(block.iter().map(|&[left, right]| kira::Frame::new(left, right)))
    })
    .ok()?;
    Some(StaticSoundData {
        sample_rate: song.sample_rate,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    })
}

//! Keeps the system's audio device open on a thread, and opens it again when it is lost.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    ErrorKind, FromSample, OutputCallbackInfo, SampleFormat, SizedSample, Stream, StreamConfig,
};
use donut_rules::Micros;

use super::mixer::{self, Mixer};
use crate::wall;

const FIRST_RETRY: Duration = Duration::from_millis(500);
const SLOWEST_RETRY: Duration = Duration::from_secs(30);

pub enum Order {
    Open,
    Close,
    /// From the stream itself.
    Reopen,
}

pub enum News {
    Opened(Box<Mixer>),
    Lost,
}

/// The game's line to whatever plays its sound.
pub struct Output {
    pub orders: Sender<Order>,
    pub news: Receiver<News>,
}

impl Output {
    /// No device at all; the game plays on in silence.
    pub fn none() -> Self {
        Self { orders: channel().0, news: channel().1 }
    }

    pub fn system() -> Self {
        let ((orders, order_queue), (news_queue, news)) = (channel(), channel());
        let faults = orders.clone();
        std::thread::spawn(move || serve(&order_queue, &faults, &news_queue));
        Self { orders, news }
    }
}

fn serve(orders: &Receiver<Order>, faults: &Sender<Order>, news: &Sender<News>) {
    let (mut stream, mut wanted, mut retry) = (None, false, FIRST_RETRY);
    loop {
        match orders.recv_timeout(if wanted && stream.is_none() { retry } else { Duration::MAX }) {
            Ok(Order::Open) => (wanted, retry) = (true, FIRST_RETRY),
            Ok(Order::Close) => (stream, wanted) = (None, false),
            Ok(Order::Reopen) => {
                if stream.take().is_some() {
                    news.send(News::Lost).ok();
                }
                // Wait before opening, so that a device that fails at once cannot spin the thread.
                retry = FIRST_RETRY;
                continue;
            }
            Err(RecvTimeoutError::Timeout) => retry = (retry * 2).min(SLOWEST_RETRY),
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if wanted && stream.is_none() {
            match open(faults.clone()) {
                Ok((opened, mixer)) => {
                    stream = Some(opened);
                    news.send(News::Opened(mixer.into())).ok();
                }
                Err(error) => log::info!("no sound: {error}"),
            }
        }
    }
}

type Opened = Result<(Stream, Mixer), Box<dyn std::error::Error>>;

fn open(faults: Sender<Order>) -> Opened {
    let device = cpal::default_host().default_output_device().ok_or("there is no audio device")?;
    let config = device.default_output_config()?;
    match config.sample_format() {
        SampleFormat::I16 => start::<i16>(&device, config.into(), faults),
        SampleFormat::I32 => start::<i32>(&device, config.into(), faults),
        _ => start::<f32>(&device, config.into(), faults),
    }
}

fn start<S: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    faults: Sender<Order>,
) -> Opened {
    let (mixer, mut speaker) = mixer::connect(config.sample_rate);
    let (channels, mut mixed) = (config.channels, Vec::with_capacity(16_384));
    let fill = move |out: &mut [S], info: &OutputCallbackInfo| {
        let latency =
            info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        mixed.resize(out.len(), 0.0);
        speaker.fill(&mut mixed, channels, wall::monotonic() + latency.as_micros() as Micros);
        out.iter_mut().zip(&mixed).for_each(|(out, &sample)| *out = S::from_sample(sample));
    };
    let report = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            faults.send(Order::Reopen).ok();
        }
    };
    let stream = device.build_output_stream(config, fill, report, None)?;
    stream.play()?;
    Ok((stream, mixer))
}

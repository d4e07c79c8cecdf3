//! Keeps the system's audio device open, and opens it again when it is lost.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    ErrorKind, FromSample, OutputCallbackInfo, SampleFormat, SizedSample, Stream, StreamConfig,
};
use donut_host::clock::Micros;

use super::mixer::{self, Mixer};
use donut_host::{Clock, Host};
use std::sync::Arc;

const FIRST_RETRY: Duration = Duration::from_millis(500);
const SLOWEST_RETRY: Duration = Duration::from_secs(30);
/// AAudio may call back once more after it says that it has stopped, and crashes if closed by then.
const LAST_CALLBACK: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Open,
    Close,
    /// The device has gone, and play should pause.
    Lost,
    /// The device is still there, but this stream no longer reaches it.
    Renew,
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

/// A stream that is playing. Dropping it closes it.
pub trait Playing {
    /// Returns once it has stopped.
    fn stop(&self);
}

impl Playing for Stream {
    fn stop(&self) {
        // A stream whose device has gone refuses, and has stopped already.
        self.pause().ok();
    }
}

struct Running<P: Playing>(P);

impl<P: Playing> Drop for Running<P> {
    fn drop(&mut self) {
        self.0.stop();
        std::thread::sleep(LAST_CALLBACK);
    }
}

impl Output {
    /// No device at all; the game plays on in silence.
    pub fn none() -> Self {
        Self { orders: channel().0, news: channel().1 }
    }

    /// `prepare` is called before each stream is opened.
    pub fn system(host: &Host, prepare: fn()) -> Self {
        let clock = host.clock.clone();
        Self::on(host, move |faults| {
            prepare();
            open(clock.clone(), faults)
        })
    }

    /// `open` starts a stream, and gives it a line on which to report its faults.
    pub fn on<P: Playing>(
        host: &Host,
        mut open: impl FnMut(Sender<Order>) -> Opened<P> + Send + 'static,
    ) -> Self {
        let ((orders, order_queue), (news_queue, news)) = (channel(), channel());
        let faults = orders.clone();
        // It blocks, as cpal does. A browser needs an `Output` of its own.
        host.tasks.spawn(Box::pin(async move {
            serve(&order_queue, &news_queue, || open(faults.clone()))
        }));
        Self { orders, news }
    }
}

fn serve<P: Playing>(
    orders: &Receiver<Order>,
    news: &Sender<News>,
    mut open: impl FnMut() -> Opened<P>,
) {
    let (mut stream, mut wanted, mut retry) = (None, false, FIRST_RETRY);
    loop {
        match orders.recv_timeout(if wanted && stream.is_none() { retry } else { Duration::MAX }) {
            Ok(Order::Open) => (wanted, retry) = (true, FIRST_RETRY),
            Ok(Order::Close) => (stream, wanted) = (None, false),
            Ok(Order::Renew) => stream = None,
            Ok(Order::Lost) => {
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
            match open() {
                Ok((opened, mixer)) => {
                    stream = Some(Running(opened));
                    news.send(News::Opened(mixer.into())).ok();
                }
                Err(error) => log::info!("no sound: {error}"),
            }
        }
    }
}

/// What to do about a stream's error.
pub fn remedy(error: ErrorKind) -> Option<Order> {
    match error {
        ErrorKind::Xrun | ErrorKind::RealtimeDenied => None,
        // On iOS, this is an ad SDK changing the audio category.
        ErrorKind::StreamInvalidated => Some(Order::Renew),
        _ => Some(Order::Lost),
    }
}

pub type Opened<P = Stream> = Result<(P, Mixer), Box<dyn std::error::Error>>;

fn open(clock: Arc<dyn Clock>, faults: Sender<Order>) -> Opened {
    let device = cpal::default_host().default_output_device().ok_or("there is no audio device")?;
    let config = device.default_output_config()?;
    match config.sample_format() {
        SampleFormat::I16 => start::<i16>(&device, config.into(), clock, faults),
        SampleFormat::I32 => start::<i32>(&device, config.into(), clock, faults),
        _ => start::<f32>(&device, config.into(), clock, faults),
    }
}

fn start<S: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    clock: Arc<dyn Clock>,
    faults: Sender<Order>,
) -> Opened {
    let (mixer, mut speaker) = mixer::connect(config.sample_rate);
    let (channels, mut mixed) = (config.channels, Vec::with_capacity(16_384));
    let fill = move |out: &mut [S], info: &OutputCallbackInfo| {
        let latency =
            info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        mixed.resize(out.len(), 0.0);
        speaker.fill(&mut mixed, channels, clock.monotonic() + latency.as_micros() as Micros);
        out.iter_mut().zip(&mixed).for_each(|(out, &sample)| *out = S::from_sample(sample));
    };
    let report = move |error: cpal::Error| {
        if let Some(order) = remedy(error.kind()) {
            faults.send(order).ok();
        }
    };
    let stream = device.build_output_stream(config, fill, report, None)?;
    stream.play()?;
    Ok((stream, mixer))
}

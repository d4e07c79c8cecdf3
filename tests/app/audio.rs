//! A simulated audio device, playing a song whose samples say where in the song they are.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use donut_content::Content;
use donut_content::song::Song;
use donut_content::source::Blob;
use donut_engine::audio::device::{News, Order, Playing, remedy};
use donut_engine::audio::mixer::{Speaker, connect};
use donut_host::native::Disk;

use super::*;

const SONG_SECONDS: f64 = 2.0;
const BUFFER: usize = 480;
const LATENCY: f64 = 0.04;

/// A 16-bit stereo WAV file.
pub fn wav(rate: u32, frames: impl ExactSizeIterator<Item = [i16; 2]>) -> Vec<u8> {
    let size = 4 * frames.len() as u32;
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let format = words(&[16, 0x0002_0001, rate, rate * 4, 0x0010_0004]);
    let head =
        [b"RIFF".as_slice(), &words(&[36 + size]), b"WAVEfmt ", &format, b"data", &words(&[size])]
            .concat();
    head.into_iter().chain(frames.flatten().flat_map(i16::to_le_bytes)).collect()
}

/// The right channel is steady, and the left rises from nothing to match it over the song.
fn use_position_song(pilot: &Pilot) {
    let (file, frames) = (pilot.setup.folder.join("position.wav"), 88_200);
    std::fs::write(
        &file,
        wav(44_100, (0..frames).map(|frame| [(frame * 20_000 / frames) as i16, 20_000])),
    )
    .unwrap();
    let first = &pilot.setup.library.contents()[0];
    let content = Content::new(
        first.row.clone(),
        Song::open(Blob::File(Arc::new(Disk), file)).unwrap(),
        first.chart.clone(),
    );
    let mut live = pilot.get::<Live>();
    (live.remote, live.library) = (default(), Library::new(vec![content]).unwrap());
}

/// Plays 0.5% slow, and keeps every frame with the wall time at which it is heard.
struct Device {
    speaker: Speaker,
    next_fill: f64,
    heard: Vec<(f64, [f32; 2])>,
}

impl Device {
    fn plug_in(news: &Sender<News>, now: Micros) -> Self {
        let (mixer, speaker) = connect(48_000);
        news.send(News::Opened(mixer.into())).unwrap();
        Self { speaker, next_fill: now as f64 / 1e6, heard: Vec::new() }
    }

    async fn play(&mut self, pilot: &Pilot, time: Micros) {
        let (end, frame_time) = (pilot.now() + time, 1.005 / 48_000.0);
        while pilot.now() < end {
            pilot.frame().await;
            // The decoder is a real thread, and the simulated clock would leave it behind.
            std::thread::sleep(Duration::from_micros(150));
            self.heard.drain(..self.heard.len().saturating_sub(9_600));
            while self.next_fill <= pilot.now() as f64 / 1e6 {
                let (mut buffer, heard) = ([0.0; 2 * BUFFER], self.next_fill + LATENCY);
                self.speaker.fill(&mut buffer, 2, (heard * 1e6) as Micros);
                self.heard.extend(
                    buffer
                        .as_chunks()
                        .0
                        .iter()
                        .enumerate()
                        .map(|(n, frame)| (heard + n as f64 * frame_time, *frame)),
                );
                self.next_fill += BUFFER as f64 * frame_time;
            }
        }
    }

    fn frame_at(&self, time: Micros) -> [f32; 2] {
        self.heard[self.heard.partition_point(|(heard, _)| *heard < time as f64 / 1e6)].1
    }

    async fn error(&mut self, pilot: &Pilot) -> f64 {
        self.lead(pilot).await.abs()
    }

    /// How far the music is ahead of the donut, in milliseconds, once there is music to compare with.
    async fn lead(&mut self, pilot: &Pilot) -> f64 {
        for _ in 0..2_000 {
            self.play(pilot, 1).await;
            // The session's time is from the frame before this one.
            let ([left, right], donut) = (
                self.frame_at(pilot.now() - FRAME),
                pilot.session().time() as f64 / 1e6 % SONG_SECONDS,
            );
            if right > 0.3 && (0.1..1.9).contains(&donut) && (0.05..0.95).contains(&(left / right))
            {
                assert!(right < 0.4, "one voice plays, not two");
                return (f64::from(left / right) * SONG_SECONDS - donut) * 1e3;
            }
        }
        panic!("no music was heard");
    }

    async fn press(&mut self, pilot: &Pilot, id: &'static str) {
        self.play(pilot, 400 * MILLI).await;
        let at = pilot.find(id).unwrap().center();
        for phase in
            [bevy::input::touch::TouchPhase::Started, bevy::input::touch::TouchPhase::Ended]
        {
            pilot.touch(0, phase, at);
        }
        self.play(pilot, 2 * FRAME).await;
    }
}

async fn start_position_song(pilot: &Pilot, news: &Sender<News>) -> Device {
    pilot.wait(SECOND).await;
    std::thread::sleep(Duration::from_millis(300));
    pilot.frame().await;
    use_position_song(pilot);
    pilot.get::<Profile>().edit().preferences.sound = false;
    let mut device = Device::plug_in(news, pilot.now());
    device.press(pilot, "play").await;
    device.play(pilot, SECOND).await;
    device
}

fn with_device(script: impl AsyncFnOnce(&Pilot, Device, Sender<News>) -> Step + 'static) {
    let (news, queue) = channel();
    Rig { output: Output { news: queue, ..Output::none() }, ..default() }.fly(async move |pilot| {
        let device = start_position_song(pilot, &news).await;
        script(pilot, device, news).await
    });
}

#[test]
fn on_a_slow_device_and_after_a_hundred_pauses_the_donut_keeps_to_the_music() {
    with_device(async |pilot, mut device, _| {
        device.play(pilot, 30 * SECOND).await;
        let mut worst = device.error(pilot).await;
        for pause in 0..100 {
            device.press(pilot, "pause").await;
            device.play(pilot, 200 * MILLI + pause * 3_700).await;
            assert_eq!(device.frame_at(pilot.now()), [0.0; 2], "silent while paused");
            device.press(pilot, "resume").await;
            device.play(pilot, 1_600 * MILLI).await;
            worst = worst.max(device.error(pilot).await);
        }
        println!("worst error: {worst:.2} ms");
        assert!(worst < 5.0);
        Ok(())
    });
}

#[test]
fn with_an_audio_delay_the_donut_trails_the_device_by_it_through_a_loss_and_a_retry() {
    for delay in [-200, 600] {
        let (news, queue) = channel();
        Rig { output: Output { news: queue, ..Output::none() }, ..default() }.fly(
            async move |pilot| {
                pilot.get::<Profile>().edit().preferences.audio_delay_ms = delay;
                let mut device = start_position_song(pilot, &news).await;
                for run in 1..=2 {
                    device.play(pilot, 3 * SECOND).await;
                    let lead = (device.lead(pilot).await - f64::from(delay)).rem_euclid(2_000.0);
                    assert!(
                        lead.min(2_000.0 - lead) < 5.0,
                        "run {run} at {delay} ms is off by {lead}"
                    );
                    pilot.throw_safely().await?;
                    pilot.clash().await?;
                    assert!(pilot.session().number == run && pilot.session().game.points() > 0);
                    pilot.go_to_results().await?;
                    device = Device::plug_in(&news, pilot.now());
                    device.press(pilot, "retry").await;
                    assert!(
                        pilot.session().time() < 0 && pilot.session().is_running(),
                        "the lead-in is whole"
                    );
                }
                Ok(())
            },
        );
    }
}

#[test]
fn a_lost_device_pauses_and_the_next_one_plays_from_the_same_place() {
    with_device(async |pilot, _, news| {
        news.send(News::Lost).unwrap();
        pilot.wait(SECOND).await;
        assert_eq!(pilot.screen(), PAUSE);
        pilot.press("resume").await?;
        pilot.wait(7 * SECOND).await;
        let mut device = Device::plug_in(&news, pilot.now());
        device.play(pilot, 300 * MILLI).await;
        assert!(device.error(pilot).await < 5.0);
        Ok(())
    });
}

#[test]
fn muting_does_not_stop_the_clock() {
    with_device(async |pilot, mut device, _| {
        pilot.get::<Profile>().edit().preferences.music = false;
        let before = pilot.session().time();
        device.play(pilot, 10 * SECOND).await;
        assert_eq!(device.frame_at(pilot.now()), [0.0; 2]);
        assert!((9_900..10_000).contains(&((pilot.session().time() - before) / MILLI)));
        Ok(())
    });
}

#[test]
fn the_song_clock_runs_on_after_an_interruption() {
    with_device(async |pilot, mut device, _| {
        pilot.shim_says(Event::Interrupted).await;
        pilot.wait(20 * SECOND).await;
        device.next_fill = pilot.now() as f64 / 1e6;
        device.press(pilot, "resume").await;
        device.play(pilot, 1_600 * MILLI).await;
        assert!(pilot.session().is_running(), "the count-in took its usual time");
        assert!(device.error(pilot).await < 5.0);
        Ok(())
    });
}

struct Logged(Sender<&'static str>);

impl Playing for Logged {
    fn stop(&self) {
        self.0.send("stop").unwrap();
    }
}

impl Drop for Logged {
    fn drop(&mut self) {
        self.0.send("close").ok();
    }
}

#[test]
fn a_stream_is_stopped_before_it_is_closed_and_a_new_category_is_no_loss() {
    let (log, calls) = channel();
    let output = Output::on(&donut_host::native::host(), move |_| {
        log.send("open").ok();
        Ok((Logged(log.clone()), connect(48_000).0))
    });
    let order = |order, expected: &[&str]| {
        output.orders.send(order).unwrap();
        assert_eq!(calls.iter().take(expected.len()).collect::<Vec<_>>(), expected);
    };
    order(Order::Open, &["open"]);
    order(remedy(cpal::ErrorKind::StreamInvalidated).unwrap(), &["stop", "close", "open"]);
    order(Order::Close, &["stop", "close"]);
    assert!(output.news.try_iter().all(|news| matches!(news, News::Opened(_))));
    order(Order::Open, &["open"]);
    order(remedy(cpal::ErrorKind::DeviceNotAvailable).unwrap(), &["stop", "close", "open"]);
    assert!(output.news.try_iter().any(|news| matches!(news, News::Lost)));
}

#[test]
fn a_stream_that_never_starts_again_is_renewed() {
    let ((orders, ordered), (news, queue)) = (channel(), channel());
    Rig { output: Output { orders, news: queue }, ..default() }.fly(async move |pilot| {
        Device::plug_in(&news, pilot.now()).play(pilot, 5 * SECOND).await;
        assert_eq!(ordered.try_iter().collect::<Vec<_>>(), [Order::Open]);
        pilot.wait(3 * SECOND).await;
        assert_eq!(ordered.try_iter().collect::<Vec<_>>(), [Order::Renew]);
        Ok(())
    });
}

//! Decodes a song or a sound for Web Audio, a slice between frames.
//!
//! Browsers' own decoders differ in what they open and trim, which would move the beat.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use donut_content::song::Song;
use donut_host::Clock;
use donut_host::clock::{MILLI, Micros};
use web_sys::{AudioBuffer, BaseAudioContext};

const SLICE: Micros = 4 * MILLI;
const LOOK_AGAIN: Micros = 50 * MILLI;

/// Dropping it abandons the work.
pub struct Recording {
    pub song: Song,
    buffer: Rc<OnceCell<AudioBuffer>>,
}

impl Recording {
    pub fn start(song: Song, context: &BaseAudioContext, clock: &Arc<dyn Clock>) -> Self {
        let recording = Self { song: song.clone(), buffer: Rc::default() };
        let (slot, context, clock) = (recording.buffer.clone(), context.clone(), clock.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let rest = async |time| {
                clock.sleep(time).await;
                (Rc::strong_count(&slot) > 1).then_some(())
            };
            if let Some(buffer) = decode(&song, &context, &*clock, rest).await {
                slot.set(buffer).ok();
            }
        });
        recording
    }

    /// None until all of it has arrived and been decoded.
    pub fn buffer(&self) -> Option<&AudioBuffer> {
        self.buffer.get()
    }
}

async fn decode(
    song: &Song,
    context: &BaseAudioContext,
    clock: &dyn Clock,
    rest: impl AsyncFn(Micros) -> Option<()>,
) -> Option<AudioBuffer> {
    while !song.has_arrived() {
        rest(LOOK_AGAIN).await?;
    }
    let buffer = context.create_buffer(2, song.frames as u32, song.sample_rate as f32).ok()?;
    let mut decoder = song.decoder().ok()?;
    let mut samples = Vec::new();
    let mut done = 0;
    let mut slice_ends = 0;
    // A file that ends early is left with silence, so that it lasts as long as its chart.
    while let Ok(Some(block)) = decoder.next_block() {
        for channel in 0..2 {
            samples.clear();
            samples.extend(block.iter().map(|frame| frame[channel]));
            buffer.copy_to_channel_with_start_in_channel(&samples, channel as i32, done).ok()?;
        }
        done += block.len() as u32;
        if clock.monotonic() > slice_ends {
            rest(0).await?;
            slice_ends = clock.monotonic() + SLICE;
        }
    }
    Some(buffer)
}

//! Decodes the cued songs a little ahead of the mixer, in the background, looping without a gap.

use donut_host::Host;

use donut_content::song::{Decoder, Frame, Song};
use donut_host::clock::{MILLI, Micros, SECOND};
use rtrb::{Producer, RingBuffer};

use super::music::Voice;

const REFILL_EVERY: Micros = 100 * MILLI;
/// For a voice that has run dry and has to catch up.
const HURRY: Micros = 2 * MILLI;
/// The longest block that a decoder gives at once.
const BLOCK: usize = 8_192;

struct Feed {
    song: Song,
    decoder: Option<Decoder>,
    /// Frames into the current pass of the song.
    position: u64,
    ring: Producer<Frame>,
}

impl Feed {
    fn refill(&mut self) -> Result<(), String> {
        while self.ring.slots() >= BLOCK {
            let decoder = match &mut self.decoder {
                Some(decoder) => decoder,
                None => {
                    let decoder = self.decoder.insert(self.song.decoder()?);
                    decoder.skip(self.position);
                    decoder
                }
            };
            // A file that ends early is padded, so that each pass lasts as long as the chart's.
            static SILENCE: [Frame; 1_024] = [[0.0; 2]; 1_024];
            let left = (self.song.frames - self.position) as usize;
            let block =
                decoder.next_block().ok().flatten().unwrap_or(&SILENCE[..left.min(SILENCE.len())]);
            if let Ok(room) = self.ring.write_chunk_uninit(block.len()) {
                room.fill_from_iter(block.iter().copied());
            }
            self.position += block.len() as u64;
            if self.position >= self.song.frames {
                (self.decoder, self.position) = (None, 0);
            }
        }
        Ok(())
    }
}

/// A voice for `song` as if begun at `start`, whose first frame is the one at `from`.
pub fn open(host: &Host, song: &Song, start: Micros, from: Micros) -> Voice {
    let first = (from - start).max(0) * i64::from(song.sample_rate) / SECOND;
    let (ring, frames) = RingBuffer::new(song.sample_rate as usize / 2 + BLOCK);
    let mut feed =
        Feed { song: song.clone(), decoder: None, position: first as u64 % song.frames, ring };
    let clock = host.clock.clone();
    host.tasks.spawn(Box::pin(async move {
        while !feed.ring.is_abandoned() {
            let is_dry = feed.ring.slots() == feed.ring.buffer().capacity();
            if let Err(error) = feed.refill() {
                return log::warn!("music stopped: {error}");
            }
            clock.sleep(if is_dry { HURRY } else { REFILL_EVERY }).await;
        }
    }));
    Voice::new(frames, song.sample_rate, start, from.max(start), first)
}

//! Decodes the cued songs a little ahead of the mixer, on a thread, looping without a gap.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use donut_rules::{Micros, SECOND};
use donut_services::content::song::{Decoder, Frame, Song};
use rtrb::{Producer, RingBuffer};

use super::music::Voice;

const REFILL_EVERY: Duration = Duration::from_millis(100);
/// For a voice that has run dry and has to catch up.
const HURRY: Duration = Duration::from_millis(2);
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

pub struct Streamer(Sender<Feed>);

impl Streamer {
    pub fn start() -> Self {
        let (sender, new_feeds) = channel::<Feed>();
        std::thread::spawn(move || {
            let (mut feeds, mut wait) = (Vec::<Feed>::new(), REFILL_EVERY);
            loop {
                match new_feeds.recv_timeout(if feeds.is_empty() { Duration::MAX } else { wait }) {
                    Ok(feed) => feeds.push(feed),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                let is_dry = |feed: &Feed| feed.ring.slots() == feed.ring.buffer().capacity();
                wait = if feeds.iter().any(is_dry) { HURRY } else { REFILL_EVERY };
                feeds.retain_mut(|feed| {
                    !feed.ring.is_abandoned()
                        && feed
                            .refill()
                            .inspect_err(|error| log::warn!("music stopped: {error}"))
                            .is_ok()
                });
            }
        });
        Self(sender)
    }

    /// A voice for `song` as if begun at `start`, whose first frame is the one at `from`.
    pub fn open(&self, song: &Song, start: Micros, from: Micros) -> Voice {
        let first = (from - start).max(0) * i64::from(song.sample_rate) / SECOND;
        let (ring, frames) = RingBuffer::new(song.sample_rate as usize / 2 + BLOCK);
        self.0
            .send(Feed {
                song: song.clone(),
                decoder: None,
                position: first as u64 % song.frames,
                ring,
            })
            .ok();
        Voice::new(frames, song.sample_rate, start, from.max(start), first)
    }
}

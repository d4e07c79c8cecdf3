//! Streams MP3, Ogg Vorbis and WAV as stereo frames, with encoder delay and padding trimmed.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use donut_rules::track::SHORTEST_SONG;
use donut_rules::{Micros, SECOND};
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;

use crate::shipped::Shipped;
use crate::source::{Blob, Files};
use donut_host::storage::Reader;

const LONGEST_SONG_SECONDS: u64 = 15 * 60;
const NOT_A_SONG: &str = "not an MP3, Ogg Vorbis or WAV file";
const TOO_LONG: &str = "over the limit of 15 minutes for a song";

/// Left and right.
pub type Frame = [f32; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Song {
    pub(crate) blob: Blob,
    pub sample_rate: u32,
    /// Per channel, as the game plays it.
    pub frames: u64,
    /// An MP3 without a LAME tag keeps its encoder's delay, so it plays about 25 ms late.
    pub untagged_mp3: bool,
}

struct Source {
    reader: Box<dyn Reader>,
    length: u64,
}

impl Source {
    fn open(blob: &Blob) -> io::Result<Self> {
        let mut reader = blob.reader()?;
        let length = reader.seek(SeekFrom::End(0))?;
        reader.rewind().map(|()| Self { reader, length })
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}

impl MediaSource for Source {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length)
    }
}

struct Packets {
    format: Box<dyn FormatReader>,
    track: Track,
    codec: AudioCodecParameters,
}

impl Packets {
    fn open(blob: &Blob) -> Result<Self, String> {
        let source = Source::open(blob).map_err(|error| error.to_string())?;
        let stream = MediaSourceStream::new(Box::new(source), Default::default());
        let probe = symphonia::default::get_probe();
        let format =
            probe.probe(&Default::default(), stream, Default::default(), Default::default());
        let format = format.map_err(|_| NOT_A_SONG)?;
        let track = format.default_track(TrackType::Audio).ok_or(NOT_A_SONG)?.clone();
        let codec =
            track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(NOT_A_SONG)?.clone();
        Ok(Self { format, track, codec })
    }

    fn next(&mut self) -> Result<Option<Packet>, String> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                // symphonia 0.6 marks an MP3's delay and padding but leaves them in the duration.
                Ok(Some(mut packet)) if self.codec.codec == CODEC_ID_MP3 => {
                    packet.dur = packet
                        .dur
                        .saturating_sub(packet.trim_start)
                        .saturating_sub(packet.trim_end);
                    return Ok(Some(packet));
                }
                Ok(packet) => return Ok(packet),
                Err(Error::IoError(error)) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(error) => return Err(format!("the song is damaged: {error}")),
            }
        }
    }
}

impl Song {
    /// Measures the song without decoding it.
    pub fn open(blob: Blob) -> Result<Self, String> {
        Self::open_measured(blob, None)
    }

    fn open_measured(blob: Blob, frames: Option<u64>) -> Result<Self, String> {
        if let Blob::Shipped(&Shipped { length: Some((sample_rate, frames)), .. }) = blob {
            return Ok(Self { blob, sample_rate, frames, untagged_mp3: false });
        }
        let mut packets = Packets::open(&blob)?;
        let sample_rate = packets.codec.sample_rate.filter(|rate| (8_000..=384_000).contains(rate));
        let sample_rate = sample_rate.ok_or("its sample rate is not between 8 and 384 kHz")?;
        let is_mp3 = packets.codec.codec == CODEC_ID_MP3;
        let longest = LONGEST_SONG_SECONDS * u64::from(sample_rate);
        // An MP3's header gives at best an estimate.
        let mut frames = frames.or(packets.track.num_frames.filter(|_| !is_mp3)).unwrap_or(0);
        if frames == 0 {
            while frames <= longest
                && let Some(packet) = packets.next()?
            {
                frames += packet.dur.get();
            }
        }
        match frames {
            0 => Err("the song is empty".to_owned()),
            frames if frames > longest => Err(TOO_LONG.to_owned()),
            frames => Ok(Self {
                blob,
                sample_rate,
                frames,
                untagged_mp3: is_mp3 && packets.track.delay.is_none_or(|delay| delay == 0),
            }),
        }
    }

    pub fn for_level(blob: Blob, files: &dyn Files) -> Result<Self, String> {
        let frames = blob.file().and_then(|file| files.frames_in(file));
        let song = Self::open_measured(blob, frames)?;
        if song.length() < SHORTEST_SONG {
            Err("the song is under a second long".to_owned())
        } else {
            Ok(song)
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.blob.has_arrived()
    }

    /// None for a shipped song.
    pub fn file(&self) -> Option<&Path> {
        self.blob.file()
    }

    pub fn length(&self) -> Micros {
        self.frames as i64 * SECOND / i64::from(self.sample_rate)
    }

    pub fn decoder(&self) -> Result<Decoder, String> {
        let packets = Packets::open(&self.blob)?;
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(&packets.codec, &Default::default());
        let codec = codec.map_err(|_| NOT_A_SONG)?;
        Ok(Decoder {
            packets,
            codec,
            left: self.frames,
            samples: Vec::new(),
            frames: Vec::new(),
            skip: 0,
        })
    }

    /// Decodes the whole song, a block at a time, and fails if any of it is missing.
    pub fn scan(&self, mut block: impl FnMut(&[Frame])) -> Result<(), String> {
        let mut decoder = self.decoder()?;
        while let Some(frames) = decoder.next_block()? {
            block(frames);
        }
        if decoder.left > 0 { Err("the song is cut short".to_owned()) } else { Ok(()) }
    }
}

pub struct Decoder {
    packets: Packets,
    codec: Box<dyn AudioDecoder>,
    left: u64,
    skip: u64,
    samples: Vec<f32>,
    frames: Vec<Frame>,
}

impl Decoder {
    /// Leaves out the next `frames`; most of them are never decoded.
    pub fn skip(&mut self, frames: u64) {
        self.skip += frames;
    }

    /// The next few milliseconds, which may be empty; none at the end of the song.
    pub fn next_block(&mut self) -> Result<Option<&[Frame]>, String> {
        /// Enough for a decoder to refill its overlap and bit reservoir after a skip.
        const RUN_UP: u64 = 16_384;
        self.frames.clear();
        let Some(packet) = self.packets.next()?.filter(|_| self.left > 0) else {
            return Ok(None);
        };
        if self.skip < packet.dur.get() + RUN_UP {
            match self.codec.decode(&packet) {
                Ok(audio) => {
                    audio.copy_to_vec_interleaved(&mut self.samples);
                    let frames = self.samples.chunks_exact(audio.num_planes().max(1));
                    self.frames
                        .extend(frames.map(|frame| [frame[0], *frame.get(1).unwrap_or(&frame[0])]));
                }
                Err(Error::DecodeError(_)) => {}
                Err(error) => return Err(format!("the song is damaged: {error}")),
            }
        }
        // A bad packet becomes silence of its own length, so that the rest stays in time.
        let length = packet.dur.get().min(self.left);
        let skipped = length.min(self.skip);
        self.left -= length;
        self.skip -= skipped;
        self.frames.resize(length as usize, [0.0; 2]);
        Ok(Some(&self.frames[skipped as usize..]))
    }
}

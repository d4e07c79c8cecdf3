"""Mixes a song's parts into a loop and writes it with its chart."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from . import SONGS, chart
from .arrange import Part, arrange
from .audio import RATE, Samples, encode, gain, loudness, synthesise
from .song import Song

TARGET_LUFS = -16.0
# Vorbis at this bit rate overshoots its input by up to 3 dB.
CEILING = gain(-4)
QUALITY = 1.0
TAIL_BEATS = 8


def render(song: Song) -> str:
    tune, *others = (_stem(song, part) for part in arrange(song))
    backing = np.sum(others, axis=0)
    mix = tune + backing
    # Limiting costs a little loudness, which the second pass makes up.
    for _ in range(2):
        mix = _limit(mix * gain(TARGET_LUFS - loudness(mix)))
    encode(mix, SONGS / f"{song.id}.ogg", QUALITY)
    chart.build(song).save(SONGS / f"{song.id}.mid")
    return f"tune {loudness(tune) - loudness(backing):+.1f} LU against everything else"


def _stem(song: Song, part: Part) -> Samples:
    played = synthesise(part, song.tempo, song.length + TAIL_BEATS)
    frames = round(song.seconds(song.length) * RATE)
    # Whatever rings past the end is folded onto the start, as it would sound on a repeat.
    laps = np.pad(played, ((0, -len(played) % frames), (0, 0))).reshape(-1, frames, 2)
    loop: Samples = laps.sum(axis=0)
    loop -= loop.mean(axis=0)
    return loop * gain(part.lufs - loudness(loop))


def _limit(loop: Samples, block: int = 64, reach: int = 4) -> Samples:
    """A look-ahead limiter that treats the audio as a circle, so it leaves no seam."""
    starts = np.arange(0, len(loop), block)
    peaks = np.maximum.reduceat(np.abs(loop).max(axis=1), starts)
    allowed = CEILING / np.maximum(peaks, CEILING)
    held = sliding_window_view(np.pad(allowed, reach + 1, "wrap"), 2 * reach + 3).min(axis=1)
    eased = sliding_window_view(np.pad(held, reach, "wrap"), 2 * reach + 1).mean(axis=1)
    curve = np.interp(np.arange(len(loop)), starts, eased, period=len(loop))
    return np.asarray(loop * curve[:, None])

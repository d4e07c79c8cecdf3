"""Measurements of a decoded loop that stand in for listening to it."""

from itertools import pairwise

import numpy as np

from .audio import RATE, Samples, decibels

OCTAVES = (60, 250, 500, 1000, 2000, 4000, 8000, 16000)


def _spectrum(loop: Samples, start: float, seconds: float) -> tuple[Samples, Samples]:
    frames = round(start * RATE) + np.arange(round(seconds * RATE))
    piece = loop.take(frames, mode="wrap") * np.hanning(len(frames))
    size = max(len(frames), 8192)
    return np.fft.rfftfreq(size, 1 / RATE).astype(np.float64), np.abs(np.fft.rfft(piece, size))


def onset(loop: Samples, at: float) -> float:
    """The rise in dB from just before `at` to just after, averaged over octave bands."""
    hz, before = _spectrum(loop, at - 0.035, 0.04)
    _, after = _spectrum(loop, at - 0.005, 0.04)
    bands = [(low <= hz) & (hz < high) for low, high in pairwise(OCTAVES)]
    rises = [np.linalg.norm(after[band]) / (np.linalg.norm(before[band]) + 1e-9) for band in bands]
    return float(np.mean([max(decibels(float(rise)), 0) for rise in rises]))


def seam(loop: Samples) -> float:
    """The jump from the last sample to the first, over the largest step within 10 ms of it."""
    reach = RATE // 100
    nearby = max(np.abs(np.diff(edge, axis=0)).max() for edge in (loop[:reach], loop[-reach:]))
    return float(np.abs(loop[0] - loop[-1]).max() / max(nearby, 1e-9))


def prominence(loop: Samples, start: float, end: float, pitch: int) -> float:
    """A note's strongest low harmonic, in dB against the strongest peak in the melody range."""
    hz, level = _spectrum(loop, start, min(end - start, 0.25))
    fundamental = 440 * 2 ** ((pitch - 69) / 12)
    own = max(level[np.abs(hz / (fundamental * n) - 1) < 0.03].max() for n in (1, 2, 3))
    return decibels(own / (level[(hz > 250) & (hz < 5000)].max() + 1e-9))

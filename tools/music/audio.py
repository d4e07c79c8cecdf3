"""Samples in and out of fluidsynth, ffmpeg and oggenc."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import mido
import numpy as np
from numpy.typing import NDArray

from .arrange import Part
from .midi import midi_file

RATE = 44100
SOUNDFONT = os.environ.get("SOUNDFONT", "/usr/share/sounds/sf2/FluidR3_GM.sf2")
FFMPEG = "ffmpeg -hide_banner -nostats"

Samples = NDArray[np.float64]


def _run(flags: str, *paths: str | Path, data: bytes = b"") -> tuple[bytes, str]:
    done = subprocess.run([*flags.split(), *paths], input=data, capture_output=True, check=False)
    if done.returncode:
        raise OSError(f"{flags.split()[0]} failed: {done.stderr.decode()[-300:]}")
    return done.stdout, done.stderr.decode()


def _frames(raw: bytes, channels: int) -> Samples:
    return np.frombuffer(raw, "<f4").reshape(-1, channels).astype(np.float64)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def decibels(ratio: float) -> float:
    return float(20 * np.log10(max(ratio, 1e-9)))


def synthesise(part: Part, tempo: int, beats: float) -> Samples:
    """Plays a part through the soundfont, in stereo."""
    # Without this, fluidsynth would fall back to another soundfont or to silence.
    if not Path(SOUNDFONT).is_file():
        raise OSError(f"no soundfont at {SOUNDFONT}: install fluid-soundfont-gm or set SOUNDFONT")
    channel = 9 if part.drums else 0
    header = [
        mido.MetaMessage("set_tempo", tempo=tempo),
        mido.Message("program_change", channel=channel, program=part.program),
        mido.Message("control_change", channel=channel, control=10, value=part.pan),
        mido.Message("control_change", channel=channel, control=91, value=part.reverb),
    ]
    with tempfile.TemporaryDirectory() as folder:
        score, raw = Path(folder, "part.mid"), Path(folder, "part.raw")
        midi_file(part.notes, header, beats, channel).save(score)
        _run(
            f"fluidsynth -niq -C0 -g 0.6 -r {RATE} -T raw -O float -E little"
            " -o synth.dynamic-sample-loading=1 -o synth.lock-memory=0"
            " -o synth.reverb.room-size=0.55 -o synth.reverb.damp=0.35 -F",
            *(raw, SOUNDFONT, score),
        )
        return _frames(raw.read_bytes(), 2)


def _summary(log: str, label: str) -> float:
    return float(re.findall(rf"{label}:\s+(\S+)", log)[-1])


def loudness(stereo: Samples) -> float:
    """Integrated loudness in LUFS (EBU R 128)."""
    flags = f"{FFMPEG} -f f32le -ar {RATE} -ac 2 -i - -af ebur128 -f null -"
    return _summary(_run(flags, data=stereo.astype("<f4").tobytes())[1], "I")


def decode(path: Path, channels: int) -> tuple[Samples, float, float]:
    """A file's samples, its loudness in LUFS and its true peak in dBFS."""
    # The meter resamples, so it gets an output of its own.
    outputs = f"-ac {channels} -ar {RATE} -f f32le - -af ebur128=peak=true -f null -"
    raw, log = _run(f"{FFMPEG} -i", path, *outputs.split())
    return _frames(raw, channels), _summary(log, "I"), _summary(log, "Peak")


def encode(samples: Samples, path: Path, quality: float) -> None:
    """Writes Ogg Vorbis. The serial is fixed so that the same samples give the same bytes."""
    flags = f"oggenc -Q -r -C {samples.shape[1]} -R {RATE} -q {quality} --serial 1 - -o"
    _run(flags, path, data=np.round(samples * 32767).astype("<i2").tobytes())

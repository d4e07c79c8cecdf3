"""Builds the sound effects from the layers in assets/source/sounds.toml."""

import tomllib
from typing import Any

import numpy as np

from . import ASSETS, SOUNDS
from .arrange import Part
from .audio import RATE, Samples, encode, gain, synthesise
from .instruments import KITS, VOICES
from .midi import Note

# Wave: its partials as (frequency ratio, level).
WAVES = {
    "sine": ((1, 1),),
    "bell": ((1, 1), (2, 0.35), (3, 0.12), (4.2, 0.1)),
    "reed": ((1, 1), (2, 0.3), (3, 0.45), (5, 0.22), (7, 0.1)),
    "metal": ((1, 1), (1.47, 0.8), (2.09, 0.6), (2.76, 0.5), (3.9, 0.3)),
}
QUALITY = 4


def recipes() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "source" / "sounds.toml").read_text())


def render(name: str) -> str:
    recipe = recipes()[name]
    mix = np.zeros(round(recipe["length"] * RATE))
    for layer in recipe["layers"]:
        samples = _played(layer) if "voice" in layer else _glide(layer)
        start = round(layer.get("at", 0) * RATE)
        samples = samples[: len(mix) - start] / np.abs(samples).max()
        mix[start : start + len(samples)] += samples * layer.get("gain", 1)
    mix = mix[np.argmax(np.abs(mix) > 0.01 * np.abs(mix).max()) :]
    mix *= np.minimum(np.linspace(4, 0, len(mix)), 1) ** 2
    mix *= gain(recipe["peak"]) / np.abs(mix).max()
    encode(mix[:, None], SOUNDS / f"{name}.ogg", QUALITY)
    return f"{len(mix) / RATE:.2f} s"


def _played(layer: dict[str, Any]) -> Samples:
    """Soundfont notes, `step` seconds apart. The last one is held for `hold`."""
    chords, step = layer["notes"], layer.get("step", 0)
    notes = [
        Note(i * step, i * step + (0.85 * step if i + 1 < len(chords) else layer["hold"]), p, 110)
        for i, chord in enumerate(chords)
        for p in (chord if isinstance(chord, list) else [chord])
    ]
    drums = layer["voice"] in KITS
    program = KITS[layer["voice"]] if drums else VOICES[layer["voice"]][0]
    # At one beat a second, beats are seconds.
    stereo = synthesise(Part(program, notes, 0, drums), 1_000_000, notes[-1].end + 2)
    return np.asarray(stereo.mean(axis=1))


def _glide(layer: dict[str, Any]) -> Samples:
    """A tone or a band of noise that slides through the pitches in `hz` as it dies away."""
    along = np.linspace(0, 1, round(layer["length"] * RATE))
    hz = np.exp(np.interp(along, np.linspace(0, 1, len(layer["hz"])), np.log(layer["hz"])))
    cycles = np.cumsum(hz) / RATE
    if layer["wave"] == "noise":
        # A carrier whose level is redrawn every cycle is noise in a band round its pitch.
        levels = np.random.default_rng(1).uniform(-1, 1, int(cycles[-1]) + 2)
        wave = np.interp(cycles, np.arange(len(levels)), levels) * np.sin(2.3 * np.pi * cycles)
    else:
        # Higher partials fade sooner, as they do in anything struck.
        wave = np.zeros_like(along)
        for ratio, level in WAVES[layer["wave"]]:
            wave += level * np.sin(2 * np.pi * ratio * cycles) * np.exp(-along * (ratio - 1))
    attack = np.minimum(along * layer["length"] / layer.get("attack", 0.001), 1)
    return np.asarray(wave * attack * (1 - along) ** layer.get("decay", 3))

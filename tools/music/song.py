"""A song's source file, read into memory."""

import tomllib
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from . import SOURCES
from .notation import Chord, Key, Step, parse

# Chart note names, in rising order, and the layer of the band that each one brings in.
SPEEDS = {"C": "slow", "D": "medium", "E": "fast"}
REVERSE = "F"
HOP = "G"


def song_ids() -> list[str]:
    return sorted(path.stem for path in SOURCES.glob("*.toml"))


@dataclass
class Song:
    id: str
    source: dict[str, Any]

    @classmethod
    def load(cls, song_id: str) -> "Song":
        return cls(song_id, tomllib.loads((SOURCES / f"{song_id}.toml").read_text()))

    def __post_init__(self) -> None:
        self.key = Key.named(self.source["key"])
        self.beats: int = self.source.get("beats", 4)
        self.bars: int = self.source["tune"]["notes"].count("|") + 1
        self.length = self.beats * self.bars
        # MIDI stores whole microseconds a beat. The audio uses the same rounded figure.
        self.tempo: int = round(60e6 / self.source["bpm"])
        self.tune = self.steps(self.source["tune"]["notes"])
        self.chords = self.steps(self.source["chords"])
        self.spin = self.steps(self.source["chart"]["spin"])
        self.hops = self.steps(self.source["chart"]["hops"])

    def steps(self, pattern: str) -> list[Step]:
        return parse(pattern, self.beats, self.bars)

    def seconds(self, beats: float | Fraction) -> float:
        return float(beats) * self.tempo / 1e6

    def swung(self, beat: Fraction) -> float:
        """Moves the off-beat eighth to `swing` of the way through its beat."""
        swing: float = self.source.get("swing", 0.5)
        whole, part = divmod(float(beat), 1)
        return whole + 2 * (min(part, 0.5) * swing + max(part - 0.5, 0) * (1 - swing))

    def chords_under(self, step: Step) -> list[tuple[Chord, Step]]:
        """Cuts a step at each change of chord."""
        return [
            (self.key.chord(chord.symbol), Step(step.symbol, start, end))
            for chord in self.chords
            if (start := max(chord.start, step.start)) < (end := min(chord.end, step.end))
        ]

    def layers_at(self, beat: Fraction) -> list[str]:
        """The layers that play at a beat: the one for the donut's speed, and all slower ones."""
        so_far = "".join(step.symbol for step in self.spin if step.start <= beat)
        speed = ["C", *(name for name in so_far if name in SPEEDS)][-1]
        return [layer for name, layer in SPEEDS.items() if name <= speed]

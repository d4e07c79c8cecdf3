"""The step notation shared by tunes, chords, drums and charts, and what its symbols mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

NOTE_NAMES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
MODES = {"major": (0, 2, 4, 5, 7, 9, 11), "minor": (0, 2, 3, 5, 7, 8, 10)}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii")


@dataclass(frozen=True)
class Step:
    """A symbol that lasts from `start` to `end`, in beats."""

    symbol: str
    start: Fraction
    end: Fraction


def parse(text: str, beats: int, bars: int) -> list[Step]:
    """Reads a pattern and repeats it to fill `bars` bars."""
    written = text.split("|")
    if bars % len(written):
        raise ValueError(f"{len(written)} bars do not repeat evenly in {bars}: {text!r}")
    steps: list[Step] = []
    for bar in range(bars):
        for step in _bar(written[bar % len(written)], bar * beats, beats):
            if step.symbol == "-" and steps:
                steps[-1] = replace(steps[-1], end=step.end)
            else:
                steps.append(step)
    return [step for step in steps if step.symbol not in (".", "-")]


def _bar(text: str, start: int, beats: int) -> Iterator[Step]:
    slots = re.findall(r"\[[^\]]*\]|\S+", text)
    # A dropped or doubled step would otherwise become a quiet septuplet.
    if not slots or (len(slots) % beats and beats % len(slots)):
        raise ValueError(f"{len(slots)} steps do not fit {beats} beats: {text.strip()!r}")
    width = Fraction(beats, len(slots))
    for index, slot in enumerate(slots):
        symbols = slot.strip("[]").split()
        for part, symbol in enumerate(symbols):
            at = start + width * (index + Fraction(part, len(symbols)))
            yield Step(symbol, at, at + width / len(symbols))


def _match(pattern: str, symbol: str, kind: str) -> tuple[str, ...]:
    if found := re.fullmatch(pattern, symbol):
        return found.groups("")
    raise ValueError(f"{symbol!r} is not a {kind}")


def _octaves(marks: str) -> int:
    return 12 * (marks.count("'") - marks.count(","))


@dataclass(frozen=True)
class Chord:
    """A root pitch class and the semitones above it."""

    root: int
    intervals: tuple[int, ...]

    @property
    def classes(self) -> set[int]:
        return {(self.root + interval) % 12 for interval in self.intervals}

    def pitches(self, symbol: str, floor: int) -> list[int]:
        """`x` is the whole chord and a digit is one of its tones, voiced upward from `floor`."""
        if symbol == "x":
            # Every chord sits in the same octave, so the voices move by small steps.
            return sorted(floor + (tone - floor) % 12 for tone in self.classes)
        tone, marks = _match(r"([135678])([',]*)", symbol, "chord tone")
        _, third, fifth, seventh, *_ = (*self.intervals, 12)
        above = {"1": 0, "3": third, "5": fifth, "6": 9, "7": seventh, "8": 12}[tone]
        return [floor + (self.root - floor) % 12 + above + _octaves(marks)]


@dataclass(frozen=True)
class Key:
    """Turns scale degrees and Roman numerals into semitones above C."""

    name: str
    scale: tuple[int, ...]

    @classmethod
    def named(cls, name: str) -> "Key":
        letter, accidental, mode = _match(r"([A-G])([#b]?) (major|minor)", name, "key")
        tonic = NOTE_NAMES[letter] + ACCIDENTALS[accidental]
        return cls(name, tuple(tonic + step for step in MODES[mode]))

    def pitch(self, symbol: str) -> int:
        accidental, degree, marks = _match(r"([#b]?)([1-7])([',]*)", symbol, "scale degree")
        return self.scale[int(degree) - 1] + ACCIDENTALS[accidental] + _octaves(marks)

    def chord(self, symbol: str) -> Chord:
        accidental, numeral, kind = _match(r"([#b]?)([IV]+|[iv]+)(7|maj7|aug)?", symbol, "chord")
        root = self.scale[NUMERALS.index(numeral.lower())] + ACCIDENTALS[accidental]
        upper = {"": (7,), "7": (7, 10), "maj7": (7, 11), "aug": (8,)}[kind]
        return Chord(root % 12, (0, 4 if numeral.isupper() else 3, *upper))

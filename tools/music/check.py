"""The limits that the rendered files must meet."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import mido
import numpy as np

from . import SONGS, SOUNDS, chart, harmony, measure
from .arrange import melody
from .audio import RATE, decode
from .song import HOP, SPEEDS, Song

LEVELS = 30
BOSS_EVERY = 5
# Speed changes ease over 0.25 s, and a hop needs time to land.
MIN_GAP = 0.45


@dataclass
class Report:
    figures: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def within(
        self, name: str, value: float, low: float = -math.inf, high: float = math.inf
    ) -> None:
        self.figures.append(f"{name} {value:.2f}")
        self.require(low <= value <= high, f"{name} is {value:.2f}, outside {low} to {high}")

    def require(self, holds: bool, fault: str) -> None:
        if not holds:
            self.faults.append(fault)


def collection(known: list[str]) -> list[str]:
    """Faults of the set as a whole."""
    report = Report()
    for folder, megabytes in ((SONGS, 5.5), (SOUNDS, 0.25)):
        files = sorted(folder.glob("[!.]*"))
        report.within(f"{folder.name} MB", sum(f.stat().st_size for f in files) / 1e6, 0, megabytes)
        for file in files:
            report.require(file.stem in known, f"{file.name} has no source")
    for prefix in ("menu", *(f"{level:02}_" for level in range(1, LEVELS + 1))):
        report.require(any(name.startswith(prefix) for name in known), f"no song {prefix}*")
    print("  ".join(report.figures))
    return report.faults


def song(source: Song) -> Report:
    report = Report()
    stereo, lufs, peak = decode(SONGS / f"{source.id}.ogg", 2)
    mono = stereo.mean(axis=1)
    seconds = len(stereo) / RATE
    report.within("seconds", seconds, 15, 30)
    frames = round(source.seconds(source.length) * RATE)
    report.require(len(stereo) == frames, f"{len(stereo)} frames, but its bars last {frames}")
    report.within("LUFS", lufs, -17, -15)
    report.within("peak", peak, high=-1)
    report.within("seam", measure.seam(stereo), high=1)

    path = SONGS / f"{source.id}.mid"
    written = mido.MidiFile(path)
    report.require(written.tracks == chart.build(source).tracks, "the chart is out of date")
    report.require(abs(written.length - seconds) < 0.001, "chart and audio differ in length")
    notes = chart.read(path)
    report.within("onset", min(measure.onset(mono, at) for at, _ in notes), low=3)
    _timing(report, notes, seconds)
    if source.id[:2].isdigit() and int(source.id[:2]) % BOSS_EVERY == 0:
        _trick(report, notes, source.source["chart"]["trick"])

    heard = [
        measure.prominence(mono, source.seconds(note.start), source.seconds(note.end), note.pitch)
        for note in melody(source, source.source["tune"]["voice"], source.tune)
    ]
    report.within("tune", float(np.mean(np.array(heard) > -6)), low=0.85)
    report.within("harmony", harmony.chord_tone_share(source), low=0.55)
    report.faults += [f"wrong note {note}" for note in harmony.wrong_notes(source)]
    return report


def _timing(report: Report, notes: list[tuple[float, str]], seconds: float) -> None:
    report.require(any(at == 0 and name in SPEEDS for at, name in notes), "no speed at tick 0")
    spins = sorted({at for at, name in notes if name != HOP})
    hops = [at for at, name in notes if name == HOP]
    report.within("first", next((at for at in spins if at > 0), math.inf), 1.2, 3)
    for name, times in (("spin gap", spins), ("hop gap", hops)):
        looped = times + [at + seconds for at in times[:1]]
        report.within(name, min((b - a for a, b in pairwise(looped)), default=0), low=MIN_GAP)


def _trick(report: Report, notes: list[tuple[float, str]], trick: str) -> None:
    """A boss's trick is a run of spin changes, each holding at least the notes named."""
    changes: dict[float, set[str]] = {}
    for at, name in notes:
        if name != HOP:
            changes.setdefault(at, set()).add(name)
    times, wanted = list(changes), trick.split()
    runs = [times[i : i + len(wanted)] for i in range(len(times) - len(wanted) + 1)]
    found = [r for r in runs if all(set(w) <= changes[t] for w, t in zip(wanted, r, strict=True))]
    report.require(len(found) >= 3, f"the trick comes only {len(found)} times")
    if found:
        # The note at tick 0 sets the spin and changes nothing that a player could see.
        report.within("trick", next(at for at in found[0] if at > 0), high=4)


def sound(name: str) -> Report:
    report = Report()
    samples, _, peak = decode(SOUNDS / f"{name}.ogg", 1)
    level = np.abs(samples[:, 0])
    report.within("seconds", len(level) / RATE, 0.01, 3)
    report.within("peak", peak, -15, -3)
    report.within("lead ms", 1000 * int(np.argmax(level > 0.02 * level.max())) / RATE, high=5)
    report.within("end", float(level[-32:].max()), high=0.01)
    return report

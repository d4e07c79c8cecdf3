"""Turns a song into parts. The chart conducts, so whatever the donut does can be heard."""

from dataclasses import dataclass
from statistics import mean

from .instruments import DRUMS, KITS, VOICES
from .midi import Note
from .notation import Step
from .song import REVERSE, SPEEDS, Song

# Layer: (lowest pitch, LUFS). The faster the layer, the higher it sits.
BAND = {"bass": (35, -22.5), "slow": (53, -27.0), "medium": (56, -26.0), "fast": (62, -26.0)}
PANS = {"bass": 64, "slow": 46, "medium": 84, "fast": 40}
SPEED_CUES = {"C": ("surdo", "triangle"), "D": ("kick", "open_hat"), "E": ("kick", "splash")}
HITS = {"X": 122, "x": 100, "o": 66}


@dataclass(frozen=True)
class Part:
    """One instrument, rendered alone and then set to `lufs` in the mix."""

    program: int
    notes: list[Note]
    lufs: float
    drums: bool = False
    pan: int = 64
    reverb: int = 45


def arrange(song: Song) -> list[Part]:
    """All the parts that have notes, with the tune first."""
    tune = song.source["tune"]
    lifted = [step for step in song.tune if "fast" in song.layers_at(step.start)]
    parts = [
        Part(VOICES[tune["voice"]][0], melody(song, tune["voice"], song.tune), -17),
        Part(VOICES[tune["lift"]][0], melody(song, tune["lift"], lifted), -24, pan=80),
        *(_band(song, layer) for layer in song.source["band"]),
        Part(KITS[song.source["drums"]["kit"]], _groove(song), -21.5, drums=True, reverb=20),
        Part(KITS["standard"], _spin_cues(song), -22, drums=True, reverb=30),
        Part(KITS["standard"], _hop_cues(song), -25.5, drums=True, reverb=30),
    ]
    return [part for part in parts if part.notes]


def melody(song: Song, voice: str, steps: list[Step]) -> list[Note]:
    """Steps of the tune, in the octave where `voice` sounds best."""
    centre = mean(song.key.pitch(step.symbol) for step in song.tune)
    shift = 12 * round((VOICES[voice][1] - centre) / 12)
    return [_note(song, step, song.key.pitch(step.symbol) + shift) for step in steps]


def _note(song: Song, step: Step, pitch: int) -> Note:
    start, end = song.swung(step.start), song.swung(step.end)
    accent = 10 * (step.start % song.beats == 0) + 8 * (step.start % 1 == 0)
    # The gap lets a repeated pitch speak again.
    return Note(start, end - min(0.08, (end - start) / 5), pitch, 90 + accent)


def _band(song: Song, layer: str) -> Part:
    voice, pattern = song.source["band"][layer]
    floor, lufs = BAND[layer]
    notes = [
        _note(song, piece, pitch)
        for step in song.steps(pattern)
        for chord, piece in song.chords_under(step)
        if layer == "bass" or layer in song.layers_at(piece.start)
        for pitch in chord.pitches(piece.symbol, floor)
    ]
    return Part(VOICES[voice][0], notes, lufs, pan=PANS[layer], reverb=0 if layer == "bass" else 55)


def _hit(beat: float, drum: str, velocity: int) -> Note:
    return Note(beat, beat + 0.2, DRUMS[drum], velocity)


def _groove(song: Song) -> list[Note]:
    return [
        _hit(song.swung(step.start), drum, HITS[step.symbol])
        for layer in SPEEDS.values()
        for drum, pattern in song.source["drums"][layer].items()
        for step in song.steps(" ".join(pattern))
        if layer in song.layers_at(step.start)
    ]


def _spin_cues(song: Song) -> list[Note]:
    drums = song.source["drums"]
    fill = drums["fill"].split()
    notes = []
    for step in song.spin:
        beat = song.swung(step.start)
        if REVERSE in step.symbol:
            # The fill takes the beat before, which is the player's warning.
            for index, drum in enumerate(fill):
                part = index / len(fill)
                notes.append(_hit((beat - 1 + part) % song.length, drum, 84 + round(32 * part)))
            notes += [_hit(beat, drum, 122) for drum in drums.get("turn", "crash kick").split()]
        else:
            notes += [_hit(beat, drum, 98) for drum in SPEED_CUES[step.symbol]]
    return notes


def _hop_cues(song: Song) -> list[Note]:
    return [_hit(song.swung(step.start), song.source["drums"]["hop"], 115) for step in song.hops]

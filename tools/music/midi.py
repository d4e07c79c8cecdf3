"""Writes notes as a Standard MIDI File."""

from dataclasses import dataclass

import mido

TICKS = 480


@dataclass(frozen=True)
class Note:
    """Times are in beats."""

    start: float
    end: float
    pitch: int
    velocity: int


def midi_file(
    notes: list[Note], header: list[mido.Message], length: float, channel: int = 0
) -> mido.MidiFile:
    # A release has velocity 0, so it sorts ahead of a strike on the same tick.
    events = sorted(
        (round(beat * TICKS), velocity, note.pitch)
        for note in notes
        for beat, velocity in ((note.start, note.velocity), (min(note.end, length), 0))
    )
    track = mido.MidiTrack(header)
    now = 0
    for tick, velocity, pitch in events:
        kind = "note_on" if velocity else "note_off"
        track.append(
            mido.Message(kind, channel=channel, note=pitch, velocity=velocity, time=tick - now)
        )
        now = tick
    track.append(mido.MetaMessage("end_of_track", time=round(length * TICKS) - now))
    return mido.MidiFile(type=0, ticks_per_beat=TICKS, tracks=[track])

"""A song's chart: the MIDI file that tells the donut what to do."""

from pathlib import Path

import mido

from .midi import Note, midi_file
from .notation import NOTE_NAMES
from .song import Song

MIDDLE_C = 60


def build(song: Song) -> mido.MidiFile:
    notes = [
        Note(song.swung(step.start), song.swung(step.start) + 0.25, MIDDLE_C + NOTE_NAMES[name], 96)
        for step in song.spin + song.hops
        for name in step.symbol
    ]
    header = [
        mido.MetaMessage("track_name", name=song.source["title"]),
        mido.MetaMessage("set_tempo", tempo=song.tempo),
        mido.MetaMessage("time_signature", numerator=song.beats, denominator=4),
    ]
    return midi_file(notes, header, song.length)


def read(path: Path) -> list[tuple[float, str]]:
    """Each note-on as (seconds, note name), with `?` for a black key."""
    names = {pitch: name for name, pitch in NOTE_NAMES.items()}
    now, notes = 0.0, []
    for message in mido.MidiFile(path):
        now += message.time
        if message.type == "note_on" and message.velocity:
            notes.append((now, names.get(message.note % 12, "?")))
    return notes

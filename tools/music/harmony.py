"""Compares a tune with its chords."""

from .song import Song


def chord_tone_share(song: Song) -> float:
    """The share of the tune's sounding time that is spent on notes of the chord."""
    spans = [
        (piece.end - piece.start, song.key.pitch(step.symbol) % 12 in chord.classes)
        for step in song.tune
        for chord, piece in song.chords_under(step)
    ]
    return float(sum(span for span, fits in spans if fits) / sum(span for span, _ in spans))


def wrong_notes(song: Song) -> list[str]:
    """Notes that rub against the chord by a semitone, and either linger or leap away."""
    found = []
    for step, following in zip(song.tune, song.tune[1:] + song.tune[:1], strict=True):
        pitch = song.key.pitch(step.symbol)
        resolves = abs(song.key.pitch(following.symbol) - pitch) <= 2
        for chord, piece in song.chords_under(step):
            above_root = (pitch - chord.root) % 12
            # The harsh ones: just above any chord tone, or just under the fifth.
            rubs = (pitch - 1) % 12 in chord.classes or above_root == 6
            beats = piece.end - piece.start
            exposed = beats > 1 or (not resolves and beats >= 0.5 and piece.start % 1 == 0)
            if pitch % 12 not in chord.classes and rubs and exposed:
                found.append(f"{step.symbol} in bar {piece.start // song.beats + 1}")
    return found

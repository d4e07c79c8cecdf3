"""Renders the songs, charts and sound effects from text, and measures the result."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "assets"
SOURCES = ASSETS / "source" / "songs"
SONGS = ASSETS / "songs"
SOUNDS = ASSETS / "sounds"

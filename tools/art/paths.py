"""Where the art comes from and where it goes."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "assets"
SOURCE = ASSETS / "source" / "art"
BAKED = ASSETS / "baked"

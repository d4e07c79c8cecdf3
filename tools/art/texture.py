"""Prepares straight-alpha images for filtering on the GPU."""

from pathlib import Path

import numpy as np
from PIL import Image

# Covers the footprint of a bilinear sample in the smallest mip level.
BLEED_REACH = 12


def bleed(image: Image.Image) -> Image.Image:
    """Copies edge colours into clear pixels, which would otherwise filter in as a dark fringe."""
    pixels = np.array(image.convert("RGBA"))
    colour, known = pixels[..., :3], pixels[..., 3] > 0
    colour[~known] = np.median(colour[known], axis=0)
    head, tail, every = slice(None, -1), slice(1, None), slice(None)
    sides = [((head, every), (tail, every)), ((every, head), (every, tail))]
    for _ in range(BLEED_REACH):
        for target, source in sides + [(b, a) for a, b in sides]:
            fresh = known[source] & ~known[target]
            colour[target][fresh] = colour[source][fresh]
            known[target] |= fresh
    return Image.fromarray(pixels)


def save(image: Image.Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if image.mode != "P":
        # Rounding to multiples of 3 moves no channel by more than 1, and compresses far better.
        # Alpha stays exact, because steps in a screen-wide glow would show as bands.
        colour, alpha = [round(value / 3) * 3 for value in range(256)], list(range(256))
        image = image.point(colour * 3 + (alpha if image.has_transparency_data else []))
    image.save(path, optimize=True)

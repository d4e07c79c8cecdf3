"""Packs the sprites and glyphs into one page and writes its index."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image

from . import fonts, sprites, texture
from .packing import pack
from .paths import BAKED
from .sprites import Sprite

SIDE = 2048
GUTTER = 4


def bake() -> None:
    index = {"size": [SIDE, SIDE], "sprites": sprites.load(), "fonts": fonts.load()}
    cells = {sprite: _with_gutter(sprite) for sprite in _sprites_in(index)}
    corners = pack({sprite: cell.size for sprite, cell in cells.items()}, SIDE)

    page = Image.new("RGBA", (SIDE, SIDE))
    for sprite, cell in cells.items():
        page.paste(cell, corners[sprite])
    texture.save(page, BAKED / "atlas.png")

    def describe(sprite: Sprite) -> dict[str, Any]:
        x, y = corners[sprite]
        return {
            "px": [x + GUTTER, y + GUTTER, *sprite.image.size],
            "view": [round(value, 4) for value in sprite.view],
        }

    text = json.dumps(index, default=describe, ensure_ascii=False, separators=(",", ":"))
    (BAKED / "atlas.json").write_text(text + "\n", encoding="utf-8")


def _sprites_in(node: object) -> Iterator[Sprite]:
    if isinstance(node, Sprite):
        yield node
    elif isinstance(node, dict):
        for child in node.values():
            yield from _sprites_in(child)


def _with_gutter(sprite: Sprite) -> Image.Image:
    pixels, margins = np.array(sprite.image), ((GUTTER, GUTTER), (GUTTER, GUTTER), (0, 0))
    padded = np.pad(pixels, margins, "edge") if sprite.extruded else np.pad(pixels, margins)
    return texture.bleed(Image.fromarray(padded))

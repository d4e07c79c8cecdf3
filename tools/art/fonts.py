"""Turns Fredoka into glyph sprites and metrics, all measured in em."""

import math
import string
from itertools import product
from typing import Any

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont
from PIL import ImageFont

from . import svg
from .paths import SOURCE
from .sprites import Sprite

FONT = SOURCE / "font" / "Fredoka-Bold.ttf"
ACCENTED = "àáâãäæçèéêëíîïñòóôõöœùúûüÿ"
TEXT = (
    f" {string.ascii_letters}{string.digits}{string.punctuation}"
    f"{ACCENTED}{ACCENTED.upper()}ß¡¿×…·’“”–°σ±«»ªº"
)
DIGITS = "0123456789x+"
OUTLINE_EM = 0.11
MIN_KERNING_EM = 0.01


def load() -> dict[str, Any]:
    return {
        "text": _font(TEXT, fill_px=72, outline_px=40),
        "digits": _font(DIGITS, fill_px=140, outline_px=90),
    }


def _font(wanted: str, fill_px: int, outline_px: int) -> dict[str, Any]:
    font = TTFont(FONT)
    em, names, shapes = font["head"].unitsPerEm, font.getBestCmap(), font.getGlyphSet()
    characters = [character for character in wanted if ord(character) in names]
    glyphs = {}
    for character in characters:
        shape = shapes[names[ord(character)]]
        path, bounds = SVGPathPen(shapes), BoundsPen(shapes)
        shape.draw(path)
        shape.draw(bounds)
        glyphs[character] = {"advance": shape.width / em}
        if bounds.bounds:
            glyphs[character] |= {
                "fill": _glyph(path.getCommands(), bounds.bounds, em, fill_px, 0),
                "outline": _glyph(path.getCommands(), bounds.bounds, em, outline_px, OUTLINE_EM),
            }
    return {
        "cap_height": font["OS/2"].sCapHeight / em,
        "glyphs": glyphs,
        "kerning": _kerning(characters, em),
    }


def _glyph(path: str, bounds: tuple[float, ...], em: int, px: int, grow: float) -> Sprite:
    x_min, y_min, x_max, y_max = (value * px / em for value in bounds)
    # The extra half pixel keeps the quad's hard edge off the glyph's smooth one.
    margin = grow * px + 0.5
    x, y = math.floor(x_min - margin), math.floor(-y_max - margin)
    width, height = math.ceil(x_max + margin) - x, math.ceil(-y_min + margin) - y
    # One wide stroke turns inside out in a small counter and leaves a hole; narrower ones fill it.
    widths = sorted({2 * grow * em * eighths / 8 for eighths in range(2, 9)})
    strokes = "".join(f'<path d="{path}" stroke-width="{stroke}"/>' for stroke in widths)
    markup = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}">'
        f'<g transform="scale({px / em} {-px / em})" fill="#fff" stroke="#fff" '
        f'stroke-linejoin="round">{strokes}</g></svg>'
    )
    return Sprite(svg.render(markup, width, height), (x / px, y / px, width / px, height / px))


def _kerning(characters: list[str], em: int) -> dict[str, float]:
    # Naming features makes Pillow fail without Raqm, where it would otherwise ignore GPOS.
    font = ImageFont.truetype(FONT, em)
    kerning = {}
    for pair in map("".join, product(characters, repeat=2)):
        kerned = font.getlength(pair, features=["-liga"])
        shift = round((kerned - font.getlength(pair, features=["-liga", "-kern"])) / em, 3)
        if abs(shift) > MIN_KERNING_EM:
            kerning[pair] = shift
    return kerning

"""Fits rectangles into a square by keeping a list of the largest free ones (MaxRects)."""

from typing import TypeVar

Key = TypeVar("Key")
Box = tuple[int, int, int, int]  # left, top, right, bottom


def pack(sizes: dict[Key, tuple[int, int]], side: int) -> dict[Key, tuple[int, int]]:
    """Returns each rectangle's top left corner. The tallest go first, as high as they fit."""
    free = [(0, 0, side, side)]
    corners = {}
    for key, (width, height) in sorted(sizes.items(), key=lambda item: item[1][::-1], reverse=True):
        fits = [
            (y, x) for x, y, right, bottom in free if x + width <= right and y + height <= bottom
        ]
        if not fits:
            raise SystemExit("The atlas is full: lower a DENSITY in tools/art/sprites.py.")
        y, x = min(fits)
        corners[key] = x, y
        pieces = {piece for box in free for piece in _without(box, (x, y, x + width, y + height))}
        free = [a for a in pieces if not any(a != b and _inside(a, b) for b in pieces)]
    return corners


def _without(box: Box, used: Box) -> list[Box]:
    left, top, right, bottom = box
    if used[0] >= right or used[1] >= bottom or used[2] <= left or used[3] <= top:
        return [box]
    around = [
        (left, top, used[0], bottom),
        (left, top, right, used[1]),
        (used[2], top, right, bottom),
        (left, used[3], right, bottom),
    ]
    return [piece for piece in around if piece[0] < piece[2] and piece[1] < piece[3]]


def _inside(a: Box, b: Box) -> bool:
    return b[0] <= a[0] and b[1] <= a[1] and a[2] <= b[2] and a[3] <= b[3]

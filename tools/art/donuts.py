"""Bakes the flavours and boss faces, which are too large for the atlas."""

from PIL import Image

from . import svg, texture
from .paths import BAKED, SOURCE
from .sprites import DONUT_LAYERS

SIDE = 640


def bake() -> None:
    for path in sorted((SOURCE / "donuts").glob("*.png")):
        if path.stem not in DONUT_LAYERS:
            image = Image.open(path)
            # A palette source already has the crust's colour in its clear entry, and would
            # nearly triple in size as RGBA.
            ready = image if image.mode == "P" else texture.bleed(image)
            texture.save(ready, BAKED / "donuts" / path.name)
    for folder in ("donuts", "faces"):
        for path in sorted((SOURCE / folder).glob("*.svg")):
            ready = texture.bleed(svg.render(path, SIDE, SIDE))
            texture.save(ready, BAKED / folder / f"{path.stem}.png")

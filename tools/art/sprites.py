"""Chooses what goes into the atlas, and at what resolution."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from PIL import Image

from . import svg
from .paths import SOURCE

FOLDERS = ("candies", "fruits", "icons", "ui")

# Pixels per viewBox unit; the first match wins. Soft and large parts give way to crisp ones.
DENSITY = {
    "ui/glow": 1.0,
    "ui/sun_rays": 1.0,
    "ui/clouds_*": 1.1,
    "ui/waffle_ground": 1.1,
    "ui/awning": 1.2,
    "ui/drip_header": 1.6,
    "ui/ring": 1.6,
    "ui/ring_thick": 1.8,
    "ui/button_*": 2.0,
    "ui/*": 2.2,
    "candies/*": 2.3,
    "*": 2.5,
}

# These butt against the screen's edge or stretch, so they must not fade at their frame.
EXTRUDED = ("ui/awning", "ui/clouds_*", "ui/waffle_ground", "ui/white")

# The shared donut layers and their side in the atlas.
DONUT_LAYERS = {"shadow": 160, "light": 448}
DONUT_RADIUS_PX = 308


@dataclass(eq=False)
class Sprite:
    image: Image.Image
    view: svg.View
    extruded: bool = False


def load() -> dict[str, Sprite]:
    sprites = {"ui/white": Sprite(Image.new("RGBA", (16, 16), "white"), (-8, -8, 16, 16))}
    for folder in FOLDERS:
        for path in sorted((SOURCE / folder).glob("*.svg")):
            name = f"{folder}/{path.stem}"
            density = next(d for pattern, d in DENSITY.items() if fnmatchcase(name, pattern))
            view = svg.view_box(path)
            image = svg.render(path, round(view[2] * density), round(view[3] * density))
            sprites[name] = Sprite(image, view)
    for layer, side in DONUT_LAYERS.items():
        image = Image.open(SOURCE / "donuts" / f"{layer}.png").convert("RGBA")
        half = round(50 * image.width / DONUT_RADIUS_PX, 3)
        small = image.resize((side, side), Image.Resampling.HAMMING)
        sprites[f"donuts/{layer}"] = Sprite(small, (-half, -half, 2 * half, 2 * half))
    for name, sprite in sprites.items():
        sprite.extruded = any(fnmatchcase(name, pattern) for pattern in EXTRUDED)
    return sprites

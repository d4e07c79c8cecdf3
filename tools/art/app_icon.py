"""Composes the app icons and the splash image from the game's own parts."""

from PIL import Image

from . import svg, texture
from .paths import BAKED, SOURCE
from .sprites import DONUT_RADIUS_PX

# Lengths are in donut units (R = 100) about the donut's centre. Each icon's frame is the viewBox
# of its SVG in icon/; monochrome.svg repeats the pop's placement.
POP_SCALE = 1.3  # larger than in play, to read at launcher size
POP_TOP = 185
STAGE = 600
SPLASH_VIEW = (-156, -156, 312, 312)
PX = DONUT_RADIUS_PX / 100


def bake() -> None:
    shadow, pop = _donut_layer("shadow"), _pop()
    donut = Image.alpha_composite(_donut_layer("strawberry"), _donut_layer("light"))
    hit = Image.alpha_composite(pop, donut)
    backdrop, monochrome = SOURCE / "icon" / "backdrop.svg", SOURCE / "icon" / "monochrome.svg"

    ios = svg.render(backdrop, 1024, 1024)
    ios.alpha_composite(_frame(Image.alpha_composite(shadow, hit), svg.view_box(backdrop), 1024))
    icons = {
        "ios_1024": ios.convert("RGB"),
        "android_foreground": texture.bleed(_frame(hit, svg.view_box(monochrome), 432)),
        "android_monochrome": texture.bleed(svg.render(monochrome, 432, 432)),
        "splash": texture.bleed(_frame(donut, SPLASH_VIEW, 576)),
    }
    for name, image in icons.items():
        texture.save(image, BAKED / "icon" / f"{name}.png")


def _donut_layer(name: str) -> Image.Image:
    image = Image.open(SOURCE / "donuts" / f"{name}.png").convert("RGBA")
    return _on_stage(image, -image.height / PX / 2)


def _pop() -> Image.Image:
    path = SOURCE / "candies" / "swirl_pop.svg"
    width, height = (round(length * POP_SCALE * PX) for length in svg.view_box(path)[2:])
    upright = _on_stage(svg.render(path, width, height), -POP_TOP - POP_SCALE)
    return upright.rotate(-45, Image.Resampling.BICUBIC)


def _on_stage(image: Image.Image, top: float) -> Image.Image:
    side = round(STAGE * PX)
    stage = Image.new("RGBA", (side, side))
    stage.paste(image, ((side - image.width) // 2, round(side / 2 + top * PX)))
    return stage


def _frame(stage: Image.Image, view: svg.View, side: int) -> Image.Image:
    x, y, width, height = (length * PX for length in view)
    x, y = x + stage.width / 2, y + stage.height / 2
    return stage.resize((side, side), Image.Resampling.LANCZOS, (x, y, x + width, y + height))

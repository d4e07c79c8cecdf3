"""Rasterises SVG with rsvg-convert."""

import io
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

View = tuple[float, float, float, float]


def view_box(path: Path) -> View:
    x, y, width, height = map(float, ElementTree.parse(path).getroot().attrib["viewBox"].split())
    return x, y, width, height


def render(source: Path | str, width: int, height: int) -> Image.Image:
    """Stretches the whole viewBox of a file, or of SVG markup, over width x height pixels."""
    command = ["rsvg-convert", f"--width={width}", f"--height={height}"]
    if isinstance(source, Path):
        # By name, so that the file's relative links resolve.
        png = subprocess.check_output([*command, source])
    else:
        png = subprocess.check_output(command, input=source.encode())
    return Image.open(io.BytesIO(png)).convert("RGBA")

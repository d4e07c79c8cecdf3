"""The files in ios/ that only repeat something set elsewhere."""

import tomllib
from collections.abc import Iterator
from pathlib import Path


def contents(root: Path) -> dict[Path, bytes]:
    cargo = tomllib.loads((root / "Cargo.toml").read_text())
    config = (
        "// Written from Cargo.toml by `python -m ios_check --write`. Do not edit.\n"
        f"DONUT_APP_ID = {cargo['package']['metadata']['app']['id']}\n"
        f"MARKETING_VERSION = {cargo['workspace']['package']['version']}\n"
    )
    # An asset catalogue cannot refer to an image outside itself.
    baked, catalogue = root / "assets/baked/icon", root / "ios/App/Assets.xcassets"
    images = ["AppIcon.appiconset/ios_1024.png", "Splash.imageset/splash.png"]
    return {
        root / "ios/Config/Cargo.xcconfig": config.encode(),
        **{catalogue / image: (baked / Path(image).name).read_bytes() for image in images},
    }


def check(root: Path) -> Iterator[str]:
    for path, data in contents(root).items():
        if not path.exists() or path.read_bytes() != data:
            yield f"{path.relative_to(root)} is stale: run `python -m ios_check --write` in tools/"

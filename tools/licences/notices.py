"""Puts the notices together, with each licence's text once."""

import re
from collections.abc import Iterator
from pathlib import Path

from .crates import ACCEPTED, Crate, shipped
from .text import breakable, copyrights, paragraphs, plain

LICENCE_FILES = "licen[cs]e|copying|copyright"
# The words that open each licence's terms, by which its file is found among the crates'.
OPENINGS = {
    "MIT": "Permission is hereby granted, free of charge",
    "ISC": "Permission to use, copy, modify, and/or distribute",
    "BSD-3-Clause": "Redistribution and use in source and binary forms",
    "Zlib": "This software is provided 'as-is'",
    "Unicode-3.0": "NOTICE TO USER",
    "MPL-2.0": "Mozilla Public License Version 2.0",
    "CDLA-Permissive-2.0": "Community Data License Agreement",
}
NO_NOTICE_NEEDED = ("MIT-0", "CC0-1.0", "Unlicense")
NEEDS_COPYRIGHT = ("MIT", "ISC", "BSD-3-Clause", "Zlib", "Unicode-3.0")


def from_opening(text: str, licence: str) -> list[str]:
    lines = paragraphs(text)
    starts = (place for place, line in enumerate(lines) if line.startswith(OPENINGS[licence]))
    return lines[next(starts, len(lines)) :]


def terms(root: Path, licence: str, crates: list[Crate]) -> list[str]:
    if licence in NO_NOTICE_NEEDED:
        return []
    if licence == "MIT":
        return ["The MIT License, given in full above for FluidR3, applies to each of these."]
    if licence == "Apache-2.0":
        text = (root / "LICENSE-APACHE").read_text(encoding="utf-8")
        return paragraphs(text.partition("APPENDIX")[0])
    for crate in crates:
        for text in crate.files(LICENCE_FILES):
            if lines := from_opening(text, licence):
                return lines
    raise ValueError(f"no crate carries the text of {licence}")


def holders(licence: str, crates: list[Crate]) -> str:
    """Each copyright notice once. A crate that has none is credited to its authors."""
    notices: dict[str, str] = {}
    authors: set[str] = set()
    for crate in crates:
        texts = [text for text in crate.files(LICENCE_FILES) if OPENINGS[licence] in plain(text)]
        found = [notice for text in texts + crate.files("copyright") for notice in copyrights(text)]
        for notice in found:
            notices.setdefault(re.sub(r"\W", "", notice).lower(), notice)
        if not found:
            authors.update(plain(re.sub(r"<.*|\S+@\S+", "", name)) for name in crate.authors)
    named = "; ".join(sorted(notices.values()))
    others = sorted(name for name in authors if name and name not in named)
    parts = [named, *others, "and the other authors of these libraries."]
    return "Copyright (c) " + "; ".join(filter(None, parts))


def sections(root: Path) -> Iterator[str]:
    source = root / "assets/source"
    yield "THE FREDOKA FONT"
    yield from paragraphs((source / "art/font/OFL.txt").read_text(encoding="utf-8"))
    yield "THE FLUIDR3 SOUNDFONT"
    soundfont = (source / "FluidR3-LICENSE.txt").read_text(encoding="utf-8")
    yield f"Copyright (c) {'; '.join(copyrights(soundfont))}."
    yield "MIT License"
    yield from from_opening(soundfont, "MIT")

    everything = shipped(root)
    for licence in ACCEPTED:
        crates = [crate for crate in everything if licence in crate.licences]
        if not crates:
            continue
        yield f"LIBRARIES UNDER {licence}"
        yield ", ".join(sorted({crate.name for crate in crates})) + "."
        if licence in NEEDS_COPYRIGHT:
            yield holders(licence, crates)
        if licence == "Apache-2.0":
            for notice in dict.fromkeys(text for crate in crates for text in crate.files("notice")):
                yield from paragraphs(notice)
        if licence == "MPL-2.0":
            yield "These are unmodified. Their source code is at https://crates.io under these names."
        yield from terms(root, licence, crates)


def contents(root: Path) -> str:
    return "\n\n".join(map(breakable, sections(root))) + "\n"

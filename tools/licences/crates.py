"""The crates that ship in the game, and the licences that it takes them under."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

TARGETS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-linux-android",
    "aarch64-apple-ios",
    "wasm32-unknown-unknown",
)
# Most preferred first. A crate that offers none of these stops the tool.
ACCEPTED = (
    "MIT",
    "Apache-2.0",
    "ISC",
    "BSD-3-Clause",
    "Zlib",
    "Unicode-3.0",
    "MPL-2.0",
    "CDLA-Permissive-2.0",
    "MIT-0",
    "CC0-1.0",
    "Unlicense",
)


@dataclass(frozen=True)
class Crate:
    name: str
    licences: frozenset[str]
    authors: tuple[str, ...]
    folder: Path

    def files(self, pattern: str) -> list[str]:
        """The texts of the top-level files whose names start with `pattern`."""
        paths = sorted(self.folder.iterdir())
        return [
            path.read_text(encoding="utf-8")
            for path in paths
            if path.is_file() and re.match(pattern, path.name, re.IGNORECASE)
        ]


def choose(expression: str) -> frozenset[str]:
    """One licence from each part of an SPDX expression of the form `(A OR B) AND C`."""
    chosen = set()
    for part in expression.split(" AND "):
        offered = {name.strip("() ") for name in re.split(r" OR |/", part)}
        licence = next((name for name in ACCEPTED if name in offered), None)
        if licence is None or part.count("(") != part.count(")"):
            raise ValueError(f"cannot choose an accepted licence from {expression!r}")
        chosen.add(licence)
    return frozenset(chosen)


def cargo(root: Path, arguments: str) -> str:
    command = ["cargo", *arguments.split(), "--offline", "--locked"]
    return subprocess.check_output(command, cwd=root, encoding="utf-8")


def shipped(root: Path) -> list[Crate]:
    """Normal dependencies, less procedural macros, which only run in the compiler."""
    crates = {}
    for target in TARGETS:
        # Unlike `cargo metadata`, the tree resolves features as a build does.
        tree = cargo(
            root, f"tree -p hit-the-donut -e normal,no-proc-macro --prefix none --target {target}"
        )
        linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
        metadata = json.loads(
            cargo(root, f"metadata --format-version 1 --filter-platform {target}")
        )
        for package in metadata["packages"]:
            key = (package["name"], f"v{package['version']}")
            if key in linked and package["id"] not in metadata["workspace_members"]:
                try:
                    licences = choose(package["license"] or "")
                except ValueError as error:
                    raise ValueError(f"{package['name']}: {error}") from error
                folder = Path(package["manifest_path"]).parent
                crates[key] = Crate(package["name"], licences, tuple(package["authors"]), folder)
    return [crates[key] for key in sorted(crates)]

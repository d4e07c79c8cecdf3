"""Runs ios/build-rust.sh as Xcode would, with a stand-in for Cargo."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .store import XCODE

KEYS = (
    "DONUT_LEVELPLAY_APP_KEY",
    "DONUT_LEVELPLAY_REWARDED",
    "DONUT_LEVELPLAY_INTERSTITIAL",
    "DONUT_LEVELPLAY_BANNER",
    "DONUT_APPSFLYER_KEY",
    "DONUT_APPLE_APP_ID",
    "DONUT_FACEBOOK_APP_ID",
    "DONUT_FACEBOOK_CLIENT_TOKEN",
)
POLICY, REPORT = "https://example.com/privacy", "https://example.com/report?game=1"
STORE = dict.fromkeys(KEYS, "0") | {"DONUT_FLAVOUR": "store", "DONUT_PRIVACY_URL": POLICY}
# Its library is the environment that rustc would have seen.
CARGO = """#!/bin/sh
mkdir -p target/aarch64-apple-ios/release
env > target/aarch64-apple-ios/release/libhit_the_donut.a
"""


def run(root: Path, settings: dict[str, str]) -> tuple[list[str], str]:
    """Cargo's environment, which is empty if the build stopped, and the errors."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        cargo, library = folder / "bin/cargo", folder / "out/library.a"
        for name in ("bin", "ios"):
            (folder / name).mkdir()
        cargo.write_text(CARGO)
        cargo.chmod(0o755)
        xcode = {
            "PATH": "/usr/bin:/bin",
            "CARGO_HOME": scratch,
            "SRCROOT": str(folder / "ios"),
            "PLATFORM_NAME": "iphoneos",
            "XCODE_VERSION_MAJOR": f"{XCODE}00",
            "SCRIPT_OUTPUT_FILE_0": str(library),
        }
        done = subprocess.run(
            [root / "ios/build-rust.sh"],
            env=xcode | settings,
            capture_output=True,
            text=True,
            check=False,
        )
        return library.read_text().splitlines() if done.returncode == 0 else [], done.stderr


def check(root: Path) -> Iterator[str]:
    for settings in (
        STORE,
        STORE | {"DONUT_REPORT_AD_URL": REPORT, "DONUT_CHILD_DIRECTED": "1"},
        {"DONUT_FLAVOUR": "adhoc"},
        {"DONUT_FLAVOUR": "studio"},
    ):
        seen, errors = run(root, settings)
        if not seen:
            yield f"a valid {settings['DONUT_FLAVOUR']} build stops: {errors.strip()}"
            continue
        for key, value in settings.items():
            if f"{key}={value}" not in seen:
                yield f"{key} does not reach Cargo"

    bad = [(key, "", key) for key in (*KEYS, "DONUT_PRIVACY_URL")]
    for key in ("DONUT_PRIVACY_URL", "DONUT_REPORT_AD_URL"):
        # The first is what an xcconfig leaves of a link written plainly.
        bad += [(key, link, key) for link in ("https:", "https://", "http://example.com")]
    bad.append(("DONUT_CHILD_DIRECTED", "YES", "DONUT_CHILD_DIRECTED"))
    bad.append(("XCODE_VERSION_MAJOR", "1600", f"Xcode {XCODE}"))
    for key, value, named in bad:
        seen, errors = run(root, STORE | {key: value})
        if seen or not errors.startswith("error:") or named not in errors:
            yield f"a store build with {key}={value!r} does not stop and say why"

"""Prints the table in docs/figures.md. Usage: python -m bench RELEASE_DIR [windows] [commands]"""

import sys
import tempfile
from pathlib import Path

from bench import commands, windows

release, parts = Path(sys.argv[1]), sys.argv[2:] or ["windows", "commands"]
with tempfile.TemporaryDirectory() as scratch:
    if "windows" in parts:
        windows.report(release, Path(scratch))
    if "commands" in parts:
        commands.report(release, Path(scratch))

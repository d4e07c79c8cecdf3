"""Run from tools/ as `python -m licences`."""

import argparse
import sys
from pathlib import Path
from subprocess import CalledProcessError

from .notices import contents


def main() -> int:
    parser = argparse.ArgumentParser(description="Write assets/licences.txt.")
    parser.add_argument("--check", action="store_true", help="only fail if the file is stale")
    check = parser.parse_args().check
    root = Path(__file__).resolve().parents[2]
    path = root / "assets/licences.txt"
    try:
        text = contents(root).encode("ascii")
        if not check:
            path.write_bytes(text)
        elif path.read_bytes() != text:
            raise ValueError("assets/licences.txt is stale; run `python -m licences`")
    except (OSError, ValueError, CalledProcessError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Run from tools/ as `python -m ios_check`."""

import argparse
import sys
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from . import bridge, generated, project


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the iOS project without Xcode.")
    parser.add_argument(
        "--write", action="store_true", help="first refresh the app id, version and images"
    )
    root = Path(__file__).resolve().parents[2]
    if parser.parse_args().write:
        for path, data in generated.contents(root).items():
            path.write_bytes(data)

    faults: list[str] = []
    for check in (generated.check, project.check, bridge.check):
        try:
            faults.extend(check(root))
        except (OSError, ValueError, KeyError, ExpatError, ParseError) as error:
            faults.append(f"{check.__module__} stopped at {type(error).__name__}: {error}")
    for fault in dict.fromkeys(faults):
        print(fault, file=sys.stderr)
    if not faults:
        print("The iOS project is consistent (nothing was compiled).")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

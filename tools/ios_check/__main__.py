"""Run from tools/ as `python -m ios_check`."""

import argparse
import sys
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from . import adapters, bridge, build, generated, project, store

CHECKS = (generated.check, project.check, bridge.check, store.check, build.check, adapters.check)


def find_faults(root: Path) -> list[str]:
    faults: list[str] = []
    for check in CHECKS:
        try:
            faults.extend(check(root))
        except (OSError, ValueError, KeyError, ExpatError, ParseError) as error:
            faults.append(f"{check.__module__} stopped at {type(error).__name__}: {error}")
    return list(dict.fromkeys(faults))


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the iOS project without Xcode.")
    parser.add_argument(
        "--write", action="store_true", help="first refresh the app id, version and images"
    )
    root = Path(__file__).resolve().parents[2]
    if parser.parse_args().write:
        for path, data in generated.contents(root).items():
            path.write_bytes(data)

    faults = find_faults(root)
    for fault in faults:
        print(fault, file=sys.stderr)
    if not faults:
        print("The iOS project is consistent (nothing was compiled).")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

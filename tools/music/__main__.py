"""Command line: render songs and sounds, or measure the rendered files."""

import argparse
import sys

from . import check, mix, sounds
from .song import Song, song_ids


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m music", description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="ID", help="a song or sound (default: all)")
    parser.add_argument("--check", action="store_true", help="measure; exit 1 on a fault")
    args = parser.parse_args()
    songs = song_ids()
    known = [*songs, *sounds.recipes()]
    if unknown := [name for name in args.ids if name not in known]:
        parser.error(f"no song or sound called {', '.join(unknown)}")

    faults = check.collection(known) if args.check else []
    for name in args.ids or known:
        try:
            if args.check:
                report = check.song(Song.load(name)) if name in songs else check.sound(name)
                faults += [f"{name}: {fault}" for fault in report.faults]
                line = "  ".join(report.figures)
            else:
                line = mix.render(Song.load(name)) if name in songs else sounds.render(name)
            print(f"{name:22} {line}", flush=True)
        except KeyError as error:
            faults.append(f"{name}: missing or unknown name {error}")
        except (ValueError, OSError) as error:
            faults.append(f"{name}: {error}")
    for fault in faults:
        print(f"FAULT {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

"""Each donutctl command at its usual size and at ten times that; then the rules and the mixer."""

import json
import statistics
import subprocess
import time
from pathlib import Path

import mido

ASSETS = Path(__file__).parents[2] / "assets"


def seconds(command: list[str], folder: Path) -> float:
    def once() -> float:
        began = time.perf_counter()
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(3))


def write_inputs(folder: Path, times: int) -> None:
    folder.mkdir()
    header, *rows = (ASSETS / "levels.csv").read_text().splitlines()
    levels = [f"{number},{row.split(',', 1)[1]}" for number, row in enumerate(rows * times, 1)]
    (folder / "levels.csv").write_text("\n".join([header, *levels]))
    song = ["-stream_loop", "-1", "-i", str(ASSETS / "songs/menu.ogg"), "-t", str(24 * times)]
    subprocess.run(["ffmpeg", "-v", "error", *song, str(folder / "song.mp3")], check=True)
    notes = [mido.Message("note_on", note=67, time=240) for _ in range(1000 * times)]
    mido.MidiFile(tracks=[mido.MidiTrack(notes)]).save(folder / "chart.mid")
    config = [f"gift.fruit,{row + 1},,,{row / 10}" for row in range(40 * times)]
    (folder / "config.csv").write_text(
        "\n".join(["key,value,platform,min_version,percent", *config])
    )
    event = {"event": "level_start", "timestamp": "", "distinct_id": ""}
    events = (
        json.dumps(
            {**event, "uuid": str(number), "properties": {"mode": "endless", "level": number % 30}}
        )
        for number in range(20_000 * times)
    )
    (folder / "events.jsonl").write_text("\n".join(events))


def report(release: Path, scratch: Path) -> None:
    sizes = [scratch / "usual", scratch / "large"]
    for folder, times in zip(sizes, (1, 10), strict=True):
        write_inputs(folder, times)
    replay = ASSETS.parent / "crates/donutctl/tests/replays/race.json"
    cases = [
        ("levels check levels.csv", "30 levels"),
        ("song song.mp3", "24 s"),
        ("chart draft song.mp3 -o draft.mid --force", "24 s"),
        ("chart chart.mid", "1,000 notes"),
        ("config check config.csv", "40 rows"),
        ("config diff config.csv config.csv", "40 rows"),
        ("report events.jsonl", "20,000 events"),
    ]
    print("\n| donutctl | Usual size | Usual, s | Ten times, s |\n|---|---|---|---|")
    for arguments, size in cases:
        usual, large = (
            seconds([str(release / "donutctl"), *arguments.split()], folder) for folder in sizes
        )
        name = " ".join(word for word in arguments.split() if word.isalpha())
        print(f"| `{name}` | {size} | {usual:.3f} | {large:.3f} |")
    print(
        f"| `replay` | a race | {seconds([str(release / 'donutctl'), 'replay', str(replay)], scratch):.3f} | |\n",
        flush=True,
    )
    subprocess.run([release / "examples/inner_loops"], check=True)

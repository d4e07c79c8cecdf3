"""The game beside the Godot scene, and the cost of each kind of screen."""

import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench import measure_app

HERE = Path(__file__).parent
RUNS = 3


def measure(command: list[str], *options: str) -> dict[str, float]:
    tool = [sys.executable, measure_app.__file__, "--settle", "1", "--seconds", "5", *options]
    figures: dict[str, float] = json.loads(subprocess.check_output([*tool, "--", *command]))
    return figures


@contextmanager
def running(command: list[str]) -> Iterator[tuple[measure_app.Screen, subprocess.Popen[bytes]]]:
    with tempfile.TemporaryDirectory() as folder:
        screen = measure_app.Screen(Path(folder))
        quiet = subprocess.DEVNULL
        program = subprocess.Popen(
            command, env=screen.env, start_new_session=True, stdout=quiet, stderr=quiet
        )
        try:
            yield screen, program
        finally:
            if program.poll() is None:
                os.killpg(program.pid, signal.SIGKILL)
            screen.server.terminate()
            screen.server.wait()


def cpu_ms_a_second(command: list[str], taps: list[str]) -> float:
    """For screens that may draw no frames at all."""
    with running(command) as (screen, program):
        for point in taps:
            time.sleep(1.2)
            screen.tap(point)
        time.sleep(2)
        before = measure_app.cpu_ns(program.pid)
        time.sleep(3)
        after = measure_app.cpu_ns(program.pid)
        return sum(spent - before.get(thread, 0) for thread, spent in after.items()) / 3e6


def smoke(game: list[str], scenario: int, report: Path) -> tuple[float, float]:
    """Milliseconds from launch to the menu, and of main-thread CPU in the worst frame after it."""
    with running([*game, "--smoke", str(scenario), "--report", str(report)]) as (_, program):
        program.wait()
    figures = json.loads(report.read_text())
    menu = next(load for load in figures["loading_stats"] if load["name"] == "menu")
    return round(menu["total_time"] / 1e3), figures["main_thread_cpu_ms"]["max"]


def report(release: Path, scratch: Path) -> None:
    godot = ["godot3", "--path", str(shutil.copytree(HERE / "baseline", scratch / "godot"))]
    window = ["--size", "360x640", "--data-dir", str(scratch / "data")]
    game = [str(release / "hit-the-donut"), *window, "--seed", "1"]
    endless = [*game, "--play", "endless", "--autoplay"]
    # In turn, so that a slow spell of the machine falls on both.
    pairs = [(measure(godot), measure(endless)) for _ in range(RUNS)]
    smokes = [smoke(game, scenario, scratch / "report.json") for scenario in (1, 5, 2)]

    def median(side: int, figure: str) -> float:
        return statistics.median(pair[side][figure] for pair in pairs)

    first = "first_picture_ms"
    rows = [
        ("Launch to first picture, ms", median(1, first), median(0, first)),
        ("Launch to the menu, ms", statistics.median(menu for menu, _ in smokes), median(0, first)),
        (
            "CPU per frame in Endless, ms",
            median(1, "cpu_ms_per_frame"),
            median(0, "cpu_ms_per_frame"),
        ),
        ("Memory in play, MB", median(1, "memory_mb"), median(0, "memory_mb")),
        ("Frames a second", median(1, "fps"), median(0, "fps")),
    ]
    print("| | Game | Godot scene | Ratio |\n|---|---|---|---|")
    for name, ours, theirs in rows:
        print(f"| {name} | {ours:g} | {theirs:g} | {ours / theirs:.2f} |")
    print("\n| | |\n|---|---|")
    print(f"| Worst main-thread frame | {max(worst for _, worst in smokes):.1f} ms of CPU |")
    for mode in ("race", "party", "time_attack"):
        figures = measure([*game, "--play", mode, "--autoplay"])
        print(f"| {mode} | {figures['cpu_ms_per_frame']} ms of CPU a frame |")
    print(f"| Menu | {measure(game)['cpu_ms_per_frame']} ms of CPU a frame |")
    studio = measure([str(release / "donut-studio"), *window], "--tap", "0.5,0.32")
    print(
        f"| Content Tool, playing | {studio['cpu_ms_per_frame']} ms of CPU a frame, {studio['memory_mb']} MB |"
    )
    playing = median(1, "cpu_ms_per_second")
    for name, command, tap in [("Paused", endless, "0.17,0.088"), ("Shop", game, "0.35,0.92")]:
        print(f"| {name} | {cpu_ms_a_second(command, [tap]) / playing:.1%} of the CPU of play |")

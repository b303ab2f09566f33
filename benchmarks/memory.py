"""Peak memory of `run` and of `report`, for a long run and one ten times as long.

    python benchmarks/memory.py [--games 3M 30M] [RULES and options of `run`]

Every row is kept. Needs Linux or macOS, and room in the temporary folder for the logs.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

USUAL_RUN = ["one-earth", "-s", "random"]
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def peak_megabytes(*words):
    command = [sys.executable, "-P", "-c", "from tippingpoint.cli import main; main()", *words]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`tippingpoint {' '.join(words)}` failed.")
    return usage.ru_maxrss * MAXRSS_BYTES / 1e6


def measure(run, games):
    """The two peaks and the folder's size, in MB."""
    with tempfile.TemporaryDirectory() as out:
        sizes = "-n", games, "--rows", games
        playing = peak_megabytes("run", *run, *sizes, "--no-report", "--out", out)
        disk = sum(path.stat().st_size for path in Path(out).rglob("*")) / 1e6
        return playing, peak_megabytes("report", out), disk


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    parser.add_argument("--games", nargs=2, default=["3M", "30M"])
    options, run = parser.parse_known_args()
    run = run or USUAL_RUN
    # Compiling takes more memory than playing, and would hide any growth.
    with tempfile.TemporaryDirectory() as out:
        peak_megabytes("run", *run, "-n", "1", "--no-report", "--out", out)
    print(f"{'games':>8} {'run MB':>8} {'report MB':>10} {'folder MB':>10}", flush=True)
    peaks = []
    for games in options.games:
        playing, reporting, disk = measure(run, games)
        peaks.append((playing, reporting))
        print(f"{games:>8} {playing:8.0f} {reporting:10.0f} {disk:10.0f}", flush=True)
    playing, reporting = (long / short - 1 for short, long in zip(*peaks, strict=True))
    print(f"{'growth':>8} {playing:+8.1%} {reporting:+10.1%}")


if __name__ == "__main__":
    main()

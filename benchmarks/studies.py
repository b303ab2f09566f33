"""Play a study of every built-in game, publish them in reports/, and say what each cost.

python benchmarks/studies.py                   at full effort
python benchmarks/studies.py --effort quick
"""

import argparse
import os
import shutil
import tempfile
import time
from pathlib import Path

import tippingpoint as tp
from tippingpoint.analysis.experiments.study.budget import EFFORTS
from tippingpoint.analysis.experiments.study.request import FULL
from tippingpoint.analysis.reports.pages import IMAGES
from tippingpoint.simcore.registry import game_names

REPORTS = Path(__file__).parents[1] / "reports"
LARGEST_BYTES = 2_000_000
# Beside each game's first mode.
OTHER_MODES = [("one-earth", "advanced")]
_INDEX = """\
# Balance studies

[`tippingpoint study`](../docs/study.md) wrote every word and chart in these folders. Computer
players played the games, with our stand-ins wherever a rulebook gives no value, so a study does
not describe the published game.

| Study | Simulated games | Its largest finding | To play it again |
|---|---:|---|---|
{rows}

`python benchmarks/studies.py --effort {effort}` makes all of them again, and this page.
"""


def publish(study: tp.Experiment, folder: Path) -> str:
    """Copies the Markdown report into `folder`, and returns its row of the index."""
    folder.mkdir(parents=True)
    shutil.copyfile(study.folder / "report.md", folder / "README.md")
    shutil.copytree(study.folder / IMAGES, folder / IMAGES)
    if size_of(folder) >= LARGEST_BYTES:
        raise SystemExit(f"The study of {folder.name} takes {size_of(folder):,} bytes: too many.")
    facts, design = study.document.json, study.design
    cells = (
        f"[{design.outlines[0].title}, {design.rules.mode} mode]({folder.name}/README.md)",
        f"{facts['games']:,}",
        next((finding["title"] for finding in facts["findings"]), "None"),
        f"`{design.command_line}`",
    )
    return f"| {' | '.join(cells)} |"


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def cpu_seconds() -> float:
    """Of this process and its finished children."""
    return sum(os.times()[:4])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--effort", choices=EFFORTS, default=FULL)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="Keep the whole studies here.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        made, rows = Path(scratch, "reports"), []
        for game, mode in [*((game, None) for game in game_names()), *OTHER_MODES]:
            cpu, wall = cpu_seconds(), time.perf_counter()
            name = f"{game}-{mode}" if mode else game
            out = Path(options.keep or scratch, name)
            study = tp.study(
                game, mode=mode, effort=options.effort, threads=options.threads, out=out
            )
            tp.report(study, threads=options.threads)
            rows.append(publish(study, made / name))

            print(
                f"{name}: {study.document.json['games']:,} games, {cpu_seconds() - cpu:.0f} "
                f"CPU-seconds, {time.perf_counter() - wall:.0f} s by the clock, "
                f"{size_of(made / name) / 1e6:.2f} MB",
                flush=True,
            )
        index = _INDEX.format(rows="\n".join(rows), effort=options.effort)
        (made / "README.md").write_text(index, "utf-8", newline="\n")
        shutil.rmtree(REPORTS, ignore_errors=True)
        shutil.copytree(made, REPORTS)


if __name__ == "__main__":
    main()

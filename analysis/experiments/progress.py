"""A progress bar on stderr, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from ...simcore.engine.executor import Executor
from ...simcore.engine.match import Match
from ...simcore.runs.manifest import Manifest
from ...simcore.runs.recording import record_run
from ...simcore.usercode.plain import is_plain


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the games done. The bar appears at its first call."""
    bar = Progress(
        TextColumn("{task.completed:,} of {task.total:,} games"),
        BarColumn(),
        TextColumn("{task.fields[rate]:,.0f} a second"),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=is_plain() or not sys.stderr.isatty(),
    )
    task = bar.add_task("", total=games, start=False, rate=0)

    def show(done: int) -> None:
        if not bar.tasks[0].started:
            bar.start()
            bar.start_task(task)
        bar.update(task, completed=done, rate=bar.tasks[0].speed or 0)

    try:
        yield show
    finally:
        bar.stop()


def record_with_progress(
    match: Match, manifest: Manifest, folder: Path, executor: Executor | int
) -> None:
    with progress_bar(manifest.games_asked) as show_progress:
        record_run(match, manifest, folder, executor, show_progress)

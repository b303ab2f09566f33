"""Drawing a report's charts on two cores, since matplotlib keeps to one.

A second process works through the charts from the last while this one starts from the first.
Nothing waits for it, so if it is slow or fails, the charts are simply all drawn here.
"""

import gc
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING

from ...simcore.files import write_whole

if TYPE_CHECKING:
    from .document import Document

_ORDERS = "orders"
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _help; _help()"
_helper: ContextVar[IO[bytes] | None] = ContextVar("helper", default=None)


@contextmanager
def second_hand(threads: int | None = None) -> Iterator[None]:
    """Reports written in this block get help. Enter it early: the helper takes a second to load."""
    # -P keeps the user's own files, in the current folder, from shadowing any module.
    command, quiet = [sys.executable, "-P", "-c", _PROGRAM, *sys.path], subprocess.DEVNULL
    with ExitStack() as afterwards:
        if threads != 1 and (os.cpu_count() or 1) > 1:
            with suppress(OSError):
                helper = subprocess.Popen(
                    command, bufsize=0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
                )
                afterwards.enter_context(helper)
                afterwards.callback(helper.kill)
                afterwards.callback(_helper.reset, _helper.set(helper.stdin))
        yield


def draw_charts(document: "Document") -> None:
    """Fill in the exhibits' images, if there is help. Any left over are drawn as they are used."""
    if (helper := _helper.get()) is None:
        return
    charts = [each for section in document.sections for each in section.exhibits if each.draw]
    with (
        suppress(OSError, pickle.PicklingError, AttributeError, TypeError),
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name,
    ):
        folder = Path(name)
        (folder / _ORDERS).write_bytes(pickle.dumps([chart.draw for chart in charts]))
        helper.write(pickle.dumps(folder))
        for place, chart in enumerate(charts):
            drawn = folder / str(place)
            chart.image = drawn.read_bytes() if drawn.exists() else chart.image


def _help() -> None:
    for module in "bars", "fan":
        import_module(f"..charts.{module}", __package__)
    gc.freeze()
    while True:
        folder = pickle.load(sys.stdin.buffer)
        # The folder goes as soon as its report is complete.
        with suppress(OSError):
            charts = pickle.loads((folder / _ORDERS).read_bytes())
            for place in reversed(range(len(charts))):
                write_whole(folder / str(place), charts[place]())

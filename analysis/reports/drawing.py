"""Drawing a report's charts on two cores, since matplotlib keeps to one.

A second process works through the charts from the last while this one starts from the first.
Nothing waits for it, so if it is slow or fails, the charts are simply all drawn here.
"""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path

from ...simcore.files import write_whole

Draw = Callable[[], bytes]

_ORDERS = "orders"
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _help; _help()"
_helper: ContextVar[subprocess.Popen[bytes] | None] = ContextVar("helper", default=None)


@contextmanager
def second_hand() -> Iterator[None]:
    """Reports written in this block get help. Enter it early: the helper takes a second to load."""
    # -P keeps the user's own files, in the current folder, from shadowing any module.
    command, quiet = [sys.executable, "-P", "-c", _PROGRAM, *sys.path], subprocess.DEVNULL
    with ExitStack() as afterwards:
        with suppress(OSError):
            helper = subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
            afterwards.enter_context(helper)
            afterwards.callback(helper.kill)
            afterwards.callback(_helper.reset, _helper.set(helper))
        yield


def draw_all(charts: Sequence[Draw]) -> list[bytes]:
    helper = _helper.get()
    if helper is None or helper.stdin is None:
        return [draw() for draw in charts]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        with suppress(OSError, pickle.PicklingError, AttributeError, TypeError):
            (folder / _ORDERS).write_bytes(pickle.dumps(list(charts)))
            helper.stdin.write(pickle.dumps(folder))
        files = (folder / str(place) for place in range(len(charts)))
        return [
            file.read_bytes() if file.exists() else draw()
            for file, draw in zip(files, charts, strict=True)
        ]


def _help() -> None:
    for module in "bars", "fan":
        import_module(f"..charts.{module}", __package__)
    while True:
        folder = pickle.load(sys.stdin.buffer)
        # The folder goes as soon as its report is complete.
        with suppress(OSError):
            charts = pickle.loads((folder / _ORDERS).read_bytes())
            for place in reversed(range(len(charts))):
                write_whole(folder / str(place), charts[place]())

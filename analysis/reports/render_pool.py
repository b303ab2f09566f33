"""Drawing a report's charts on two cores, since matplotlib keeps to one.

A second process works through the charts from the last while this one starts from the first.
Nothing waits for it, so if it is slow or fails, the charts are simply all drawn here.
"""

import gc
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from loky import cpu_count

from ...simcore.files import write_whole

if TYPE_CHECKING:
    from .document import Exhibit

_ORDERS = "orders"
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _help; _help()"


class RenderPool(ExitStack):
    """Make it early, and close it when done: its second process takes a second to load."""

    def __init__(self, threads: int | None = None) -> None:
        super().__init__()
        self._orders: IO[bytes] | None = None
        # -P keeps the user's own files, in the current folder, from shadowing any module.
        command, quiet = [sys.executable, "-P", "-c", _PROGRAM, *sys.path], subprocess.DEVNULL
        if threads != 1 and cpu_count() > 1:
            with suppress(OSError):
                helper = subprocess.Popen(
                    command, bufsize=0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
                )
                self._orders = self.enter_context(helper).stdin
                self.callback(helper.kill)

    def draw(self, exhibits: Sequence["Exhibit"]) -> None:
        """Fill in the exhibits' images, if there is help. The rest are drawn as they are used."""
        if self._orders is None:
            return
        charts = [each for each in exhibits if each.draw]
        with (
            suppress(OSError, pickle.PicklingError, AttributeError, TypeError),
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name,
        ):
            folder = Path(name)
            (folder / _ORDERS).write_bytes(pickle.dumps([chart.draw for chart in charts]))
            self._orders.write(pickle.dumps(folder))
            for place, chart in enumerate(charts):
                drawn = folder / str(place)
                chart.image = drawn.read_bytes() if drawn.exists() else chart.image


def _help() -> None:
    from ..charts.canvas import canvas

    with canvas("", 1):
        pass
    gc.freeze()
    while True:
        folder = pickle.load(sys.stdin.buffer)
        # The folder goes as soon as its report is complete.
        with suppress(OSError):
            charts = pickle.loads((folder / _ORDERS).read_bytes())
            for place in reversed(range(len(charts))):
                write_whole(folder / str(place), charts[place]())

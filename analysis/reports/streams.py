"""A command's standard output and error, which may be closed or full without that stopping it."""

import errno
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO

# The reader has left, as `head` does. Windows says so with EINVAL.
_CLOSED = errno.EPIPE, errno.EINVAL
_COMPILER_LOG = ".compiled.kernels"


class LogPrinter(logging.StreamHandler[TextIO]):
    """Prints what is logged to standard error, and remembers it.

    A command compiles many parts, and only the first of them is announced.
    """

    def __init__(self) -> None:
        super().__init__()
        self.printed: set[str] = set()
        self._is_compiling_announced = False

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.endswith(_COMPILER_LOG):
            if self._is_compiling_announced:
                return
            self._is_compiling_announced = True
        self.printed.add(record.getMessage())
        super().emit(record)


def was_logged(text: str) -> bool:
    """Whether this command has printed it already, as it does a warning about a card file."""
    handlers = logging.getLogger(__name__.partition(".")[0]).handlers
    return any(isinstance(each, LogPrinter) and text in each.printed for each in handlers)


class LenientStream:
    """Drops what cannot be written. `failure` says why, unless nobody wanted it any more."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self.failure = stream, ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._leniently():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._leniently():
            self._stream.flush()

    @contextmanager
    def _leniently(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _CLOSED:
                self.failure = error.strerror or str(error)
            # Otherwise Python would try the same text again as it exits.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())


@contextmanager
def lenient_streams() -> Iterator[LenientStream]:
    """Yields the standard output."""
    # An old Windows console must not crash on a card's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    with ExitStack() as stack:
        # Python has None for a stream that was closed before it started.
        out, err = (LenientStream(each or io.StringIO()) for each in (sys.stdout, sys.stderr))
        stack.enter_context(redirect_stdout(out))
        stack.enter_context(redirect_stderr(err))
        stack.callback(out.flush)
        yield out

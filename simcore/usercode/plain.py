"""--no-jit: the compiled play loop calls a designer's functions as plain Python."""

import bdb
import ctypes
import hashlib
import pickle
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import Any

from ..compiled.checked.guards import blank, reader
from ..compiled.scratch import MAKER
from ..compiled.views import View, view_of

_IS_PLAIN = ContextVar("is_plain", default=False)
# numba's return codes.
_DONE, _RAISED = 0, 1


class _Pending(threading.local):
    """What is on its way out through compiled code."""

    error: BaseException | None = None


_pending = _Pending()


def is_plain() -> bool:
    return _IS_PLAIN.get()


@contextmanager
def plain_python(is_wanted: bool = True) -> Iterator[None]:
    """Within this, on this thread, a designer's functions run uncompiled."""
    with ExitStack() as undo:
        if is_wanted:
            undo.callback(_IS_PLAIN.reset, _IS_PLAIN.set(True))
            undo.callback(MAKER.reset, MAKER.set(lambda kind: blank(view_of(kind, True))))
            is_main = threading.current_thread() is threading.main_thread()
            if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                undo.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
                signal.signal(signal.SIGINT, _interrupt)
        yield
        _raise_pending()


def _interrupt(number: int, frame: FrameType | None) -> None:
    # At a callback's very edge nothing would catch it, and ctypes would play on.
    if frame is None or frame.f_code is not Callback._enter.__code__:
        raise KeyboardInterrupt
    _pending.error = KeyboardInterrupt()


def _raise_pending() -> None:
    error, _pending.error = _pending.error, None
    if error:
        raise error


class _RelayError(Exception):
    """numba can only be told to raise a class. Making one of these raises the real error."""

    def __init__(self) -> None:
        _raise_pending()


class _ErrorInfo(ctypes.Structure):
    _fields_ = (
        ("pickled", ctypes.c_char_p),
        ("size", ctypes.c_int32),
        ("digest", ctypes.c_char_p),
        ("unwrap", ctypes.c_void_p),
        ("allocated", ctypes.c_int32),
    )


_PICKLED = pickle.dumps((_RelayError, (), None))
_RELAY = _ErrorInfo(_PICKLED, len(_PICKLED), hashlib.sha1(_PICKLED).digest(), None, 0)
_RELAY_ADDRESS = ctypes.addressof(_RELAY)


class Callback:
    """A Python function at an address, with numba's calling convention."""

    def __init__(self, function: Callable[..., Any], takes: Sequence[Any]) -> None:
        self._function = function
        self._readers = [reader(taken) if isinstance(taken, View) else int for taken in takes]
        arguments = (
            ctypes.c_size_t if isinstance(each, View) else ctypes.c_int64 for each in takes
        )
        error_slot = ctypes.POINTER(ctypes.c_size_t)
        prototype = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, error_slot, *arguments)
        self._native = prototype(self._enter)
        self.address = ctypes.cast(self._native, ctypes.c_void_p).value or 0

    def entry_point(self, *arguments: Any) -> None:
        self._run([each if isinstance(each, int) else ctypes.addressof(each) for each in arguments])

    def _run(self, arguments: Sequence[int]) -> None:
        _raise_pending()
        try:
            self._function(
                *(read(each) for read, each in zip(self._readers, arguments, strict=True))
            )
        except bdb.BdbQuit:
            raise KeyboardInterrupt from None

    def _enter(self, result: int, error_slot: Any, *arguments: int) -> int:
        try:
            self._run(arguments)
        except BaseException as error:
            _pending.error, error_slot[0] = error, _RELAY_ADDRESS
            return _RAISED
        return _DONE

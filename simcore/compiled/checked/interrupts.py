"""Letting Ctrl-C stop a designer's loop. Once a second, a long loop asks whether to go on."""

import ctypes
import logging
import sys
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils

from .sources import quote_tagged

log = logging.getLogger(__name__)

_CLOCK, _POLL, _REPORT = (f"tippingpoint_{name}" for name in ("clock", "poll", "report"))
_SECONDS = ir.IntType(32)
_is_stopped: list[Callable[[], bool]] = []


def stop_when(is_stopped: Callable[[], bool]) -> None:
    """Besides Ctrl-C on the main thread, long loops stop if this is true on their own."""
    _is_stopped.append(is_stopped)


def _poll() -> None:
    if any(is_stopped() for is_stopped in _is_stopped):
        raise KeyboardInterrupt


def _report(place: str) -> None:
    name, _, rank = place.rpartition(" ")
    log.warning("%s\nThis loop was still going round.", quote_tagged(name, int(rank)))


_C_LIBRARY = ctypes.CDLL("msvcrt" if sys.platform == "win32" else None)
llvm.add_symbol(_CLOCK, ctypes.cast(_C_LIBRARY.time, ctypes.c_void_p).value)
llvm.add_symbol(_POLL, id(_poll))
llvm.add_symbol(_REPORT, id(_report))


class Watch:
    """Emits the code with which one function reads the clock, and asks whether to stop."""

    def __init__(self, context: Any, builder: Any) -> None:
        self._context, self._builder = context, builder
        self._second = cgutils.alloca_once_value(builder, _SECONDS(0))

    def look(self, name: str, rank: int) -> None:
        builder = self._builder
        kind = ir.FunctionType(_SECONDS, [cgutils.voidptr_t])
        clock = cgutils.get_or_insert_function(builder.module, kind, _CLOCK)
        now, before = builder.call(clock, [cgutils.voidptr_t(None)]), builder.load(self._second)
        builder.store(now, self._second)
        has_ticked = builder.icmp_signed("!=", now, before)
        with cgutils.if_unlikely(
            builder, builder.and_(has_ticked, cgutils.is_true(builder, before))
        ):
            self._ask_python(f"{name} {rank}")

    def _ask_python(self, place: str) -> None:
        builder, python = self._builder, self._context.get_python_api(self._builder)
        poll, report = (python.get_c_object(name) for name in (_POLL, _REPORT))
        lock = python.gil_ensure()
        answer = python.call_function_objargs(poll, [])
        is_stopped = cgutils.is_null(builder, answer)
        with builder.if_then(is_stopped):
            python.err_clear()
            text = python.string_from_string(
                self._context.insert_const_string(builder.module, place)
            )
            python.decref(python.call_function_objargs(report, [text]))
            python.decref(text)
            python.err_clear()
        python.decref(answer)
        python.gil_release(lock)
        with builder.if_then(is_stopped):
            self._context.call_conv.return_user_exc(builder, KeyboardInterrupt, ())

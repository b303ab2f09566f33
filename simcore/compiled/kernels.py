"""Kernels, which are plain functions that compiled code can call, and the ways into that code."""

import functools
import gc
import inspect
import logging
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Annotated, Any, TypeVar, get_args, get_origin

from numba import njit, types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from . import cache
from .fingerprint import fingerprint
from .linking import AS_PART, AS_WHOLE
from .records import Record
from .views import view_of

log = logging.getLogger(__name__)

F = TypeVar("F", bound=Callable[..., Any])

# Without numba's runtime a kernel cannot allocate, and no call counts references.
JIT_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Let compiled code call `function`. Called from Python, it stays plain Python."""
    register_jitable(pipeline_class=AS_PART, **JIT_OPTIONS)(function)
    return function


def array_type(item: str, dimensions: int, *, writable: bool = True) -> Any:
    """For `Annotated`, to let an entry take a contiguous NumPy array of, say, "int32"."""
    return types.Array(getattr(types, item), dimensions, "C", readonly=not writable)


def signature_of(takes: Iterable[Any], writes: Collection[int], returns: Any = None) -> Any:
    """`takes` are annotations or views. Of the records, only those at `writes` can be changed."""
    given = (_numba_type(taken, place in writes) for place, taken in enumerate(takes))
    return _numba_type(returns, writable=False)(*given)


def _numba_type(annotation: Any, writable: bool) -> Any:
    if annotation is None:
        return types.none
    if isinstance(annotation, types.Type):
        return annotation
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[1]
    if issubclass(annotation, Record):
        return view_of(annotation, writable)
    return {int: types.int64, float: types.float64, bool: types.boolean}[annotation]


@functools.cache
def _announce(about: str) -> None:
    log.info("Compiling %s (first run only)...", about)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The compiler makes millions of small objects, and searching them for cycles slows it."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _renamed(function: Any, suffix: str) -> FunctionType:
    """Compiled symbols are shared by the whole process, and two entries may have one name."""
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__qualname__ = f"{function.__name__}_{suffix}"
    return copy


class Entry:
    """A function compiled for its annotated types, callable from Python or by `address`.

    Only the records at the positions in `writes` can be written to.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        about: str,
        *,
        writes: Collection[int] = (),
    ) -> None:
        self._function, self._about = function, about
        annotations = inspect.get_annotations(function, eval_str=True)
        returns = annotations.pop("return")
        self._takes = list(annotations.values())
        self._signature = signature_of(self._takes, writes, returns)
        self._compiled: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_compiled": None, "_dispatcher": None}

    @functools.cached_property
    def _cache_name(self) -> str:
        return cache.key(fingerprint(self._function), str(self._signature))

    @property
    def is_cached(self) -> bool:
        return self._compiled is not None or os.access(cache.path_of(self._cache_name), os.R_OK)

    def ready(self) -> Any:
        if self._compiled is None:
            with global_compiler_lock:
                self._compiled = self._compiled or self._load_or_compile()
        return self._compiled

    def _load_or_compile(self) -> Any:
        name = self._cache_name
        compiled = cache.load(name)
        if compiled is None:
            function = _renamed(self._source(), name)
            _announce(self._about)
            with _collector_paused():
                # Kept, because numba frees a function's code when its dispatcher goes.
                self._dispatcher = self._compile(function)
            compiled = self._dispatcher.overloads[self._signature.args]
            cache.save(name, compiled)
        return compiled

    def _source(self) -> Callable[..., Any]:
        return self._function

    def _compile(self, function: FunctionType) -> Any:
        dispatcher = njit(nogil=True, pipeline_class=AS_WHOLE, **JIT_OPTIONS)(function)
        dispatcher.compile(self._signature)
        return dispatcher

    @property
    def address(self) -> int:
        compiled = self.ready()
        with global_compiler_lock:
            return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))

    def __call__(self, *arguments: Any) -> Any:
        # Compiled code trusts its arguments, so a wrong one would be a crash, not an error.
        for given, taken, wanted in zip(arguments, self._takes, self._signature.args, strict=True):
            if isinstance(wanted, types.Array):
                fits = given.ndim == wanted.ndim and given.dtype == wanted.dtype.name
                fits = fits and (wanted.layout == "A" or given.flags.c_contiguous)
            else:
                fits = not issubclass(taken, Record) or isinstance(given, taken)
            if not fits:
                raise TypeError(f"{self._function.__name__} takes {wanted}, not {type(given)}")
        return self.ready().entry_point(*arguments)

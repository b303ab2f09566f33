"""Entry points that call a designer's code, compiled or as plain Python."""

import inspect
import pickle
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

from ..compiled import cache, checked
from ..compiled.checked.checking import compile_checked
from ..compiled.checked.clones import clone_of, reached_from
from ..compiled.checked.explaining import RefusalError
from ..compiled.checked.library import link
from ..compiled.checked.names import holds_names
from ..compiled.checked.sources import plugin_of, tag
from ..compiled.fingerprint import checksum_of, fingerprint
from ..compiled.kernels import Entry, signature_of
from ..compiled.records import Record
from ..compiled.views import View
from .plain import Callback, is_plain
from .surveying import with_other_problems

_CODE_GENERATOR = [
    checksum_of(source).hex() for source in sorted(Path(checked.__file__).parent.glob("*.py"))
]


class UserEntry(Entry):
    """An entry whose function is a designer's, or calls one, and returns nothing.

    `takes` may stand in for annotations: records, `int`, or views. Nothing that the
    function reaches needs a decorator, and all of it is checked. If it cannot be compiled, an
    InputError says where and why. Within `plain_python`, nothing is compiled.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        about: str,
        *,
        takes: Sequence[Any] = (),
        writes: Collection[int] = (),
    ) -> None:
        self._function, self._about, self._compiled = function, about, None
        annotated = inspect.get_annotations(function)
        takes = takes or [kind for name, kind in annotated.items() if name != "return"]
        self._takes = [Record if isinstance(taken, View) else taken for taken in takes]
        self._signature = signature_of(takes, writes)

    def __getstate__(self) -> dict[str, Any]:
        raise pickle.PicklingError("Another process cannot import a designer's file.")

    @cached_property
    def _cache_name(self) -> str:
        return cache.key(fingerprint(self._function), str(self._signature), *_CODE_GENERATOR)

    @cached_property
    def _callback(self) -> Callback:
        return Callback(self._function, self._signature.args)

    @property
    def is_cached(self) -> bool:
        return is_plain() or super().is_cached

    def ready(self) -> Any:
        return self._callback if is_plain() else super().ready()

    def _load_or_compile(self) -> Any:
        reached = reached_from(self._function)
        link(reached)
        for function in filter(plugin_of, reached):
            tag(function)
        try:
            return super()._load_or_compile()
        except RefusalError as error:
            raise with_other_problems(error, self._function, self._signature.args) from None

    @property
    def address(self) -> int:
        return self._callback.address if is_plain() else super().address

    def _source(self) -> Callable[..., Any]:
        return clone_of(self._function, any(map(holds_names, self._signature.args)))

    def _compile(self, function: FunctionType) -> Any:
        return compile_checked(function, self._signature)

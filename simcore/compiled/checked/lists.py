"""What a designer expects of a list, beyond what the built-in games use."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from ..views import ListView


class CountedList(ListView):
    """A read-only list whose real length is the whole number that lies just before it."""

    start, count_at = 8, 0

    def __init__(self, field: str, item: Any, length: int, stride: int) -> None:
        super().__init__(field, item, length, stride, False)
        self.name = f"{field}, a list of up to {length} {item}"

    def count(self, builder: Any, address: Any) -> Any:
        count = builder.gep(address, [cgutils.intp_t(self.count_at)])
        return builder.load(builder.bitcast(count, cgutils.intp_t.as_pointer()))


class ShortenedList(CountedList):
    """`whole`, cut to the length that lies `count_at` bytes from its first item."""

    start = 0

    def __init__(self, whole: ListView, count_at: int) -> None:
        super().__init__(whole.field, whole.item, whole.length, whole.stride)
        self.count_at, self.writable = count_at, whole.writable
        self.name = f"{whole.name}, counted at {count_at}"


register_model(CountedList)(models.OpaqueModel)
register_model(ShortenedList)(models.OpaqueModel)


def _holds(items: Any, wanted: Any) -> Any:
    for item in items:
        if item == wanted:
            return True
    return False


@overload(operator.contains, jit_options={"_nrt": False}, strict=False)
def _contains(items: Any, wanted: Any) -> Any:
    return _holds if isinstance(items, ListView) and isinstance(items.item, types.Number) else None

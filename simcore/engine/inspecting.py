"""Reading any record from Python, without knowing its fields."""

import ctypes
from collections.abc import Iterator
from typing import Any

from ..compiled.records import Record


def plain(value: Any) -> Any:
    """A record, or any field of one, as JSON values."""
    if isinstance(value, Record):
        return {name: plain(getattr(value, name)) for name in value._layout}
    return [plain(item) for item in value] if isinstance(value, ctypes.Array) else value


def leaves_of(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    """Every number inside `value`, with the path that code would reach it by."""
    if isinstance(value, Record):
        for name in value._layout:
            yield from leaves_of(getattr(value, name), f"{path}.{name}")
    elif isinstance(value, ctypes.Array):
        for place, item in enumerate(value):
            yield from leaves_of(item, f"{path}[{place}]")
    else:
        yield path, value

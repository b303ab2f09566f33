"""Two operations on a mask of tiles that the processor has single instructions for."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload


def first_column(mask: int) -> int:
    """Of a mask that is not empty."""
    return (mask & -mask).bit_length() - 1


def how_many(mask: int) -> int:
    return mask.bit_count()


@intrinsic  # type: ignore[untyped-decorator]
def _trailing_zeros(typing_context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, ir, __, given: ir.cttz(*given, cgutils.false_bit)


@intrinsic  # type: ignore[untyped-decorator]
def _ones(typing_context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, ir, __, given: ir.ctpop(*given)


overload(first_column)(lambda mask: lambda mask: _trailing_zeros(mask))
overload(how_many)(lambda mask: lambda mask: _ones(mask))

"""Operations on whole numbers that the processor has single instructions for."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload


def wrapping_product(left: int, right: int) -> int:
    """The product, wrapped to a signed 64-bit integer in Python and in compiled code alike."""
    return (left * right + 2**63) % 2**64 - 2**63


def lowest_bit(mask: int) -> int:
    """The place of the lowest bit that is set, in a mask that is not 0."""
    return (mask & -mask).bit_length() - 1


def bit_count(mask: int) -> int:
    return (mask % 2**64).bit_count()


@intrinsic
def _multiply(typing_context: Any, left: Any, right: Any) -> Any:
    return types.int64(types.int64, types.int64), lambda _, ir, __, both: ir.mul(*both)


@intrinsic
def _trailing_zeros(typing_context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, ir, __, given: ir.cttz(*given, cgutils.false_bit)


@intrinsic
def _ones(typing_context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, ir, __, given: ir.ctpop(*given)


overload(wrapping_product)(lambda left, right: lambda left, right: _multiply(left, right))
overload(lowest_bit)(lambda mask: lambda mask: _trailing_zeros(mask))
overload(bit_count)(lambda mask: lambda mask: _ones(mask))

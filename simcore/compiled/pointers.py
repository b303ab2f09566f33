"""The few raw operations that let one compiled loop serve every game and strategy."""

import ctypes
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload


@intrinsic
def call(typing_context: Any, address: Any, arguments: Any) -> Any:
    """Call the `Entry` at `address` with a tuple of arguments. What it raises comes through."""
    taken = [types.unliteral(argument) for argument in arguments]

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        pointer_type = convention.get_function_type(types.none, taken).as_pointer()
        status, _ = convention.call_function(
            builder,
            builder.inttoptr(values[0], pointer_type),
            types.none,
            taken,
            cgutils.unpack_tuple(builder, values[1]),
        )
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return types.none(types.int64, arguments), generate


@intrinsic
def shifted(typing_context: Any, record: Any, offset: Any) -> Any:
    """The record that lies `offset` bytes after `record`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.gep(values[0], [values[1]])

    return record(record, types.int64), generate


@intrinsic
def clear(typing_context: Any, record: Any, size: Any) -> Any:
    """Zero the first `size` bytes of `record`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cgutils.memset(builder, values[0], values[1], 0)
        return context.get_dummy_value()

    return (types.none(record, types.int64), generate) if record.writable else None


def wipe(record: Any, size: int) -> None:
    """`clear`, for code that may also run as plain Python."""
    memoryview(record).cast("B")[:size] = bytes(size)


overload(wipe, jit_options={"_nrt": False}, strict=False)(
    lambda record, size: lambda record, size: clear(record, size)
)


@intrinsic
def record_at(typing_context: Any, address: Any, kind: Any) -> Any:
    """The record of class `kind` that lies at `address`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], cgutils.voidptr_t)

    return kind.instance_type(types.int64, kind), generate


@intrinsic
def copy_bytes(typing_context: Any, to: Any, source: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, *values, 1)
        return context.get_dummy_value()

    return (types.none(to, source, types.int64), generate) if to.writable else None


def address_of(record: Any) -> int:
    return ctypes.addressof(record)


@intrinsic
def _address_of(typing_context: Any, record: Any) -> Any:
    return types.int64(record), lambda _, ir, __, given: ir.ptrtoint(given[0], cgutils.intp_t)


overload(address_of, jit_options={"_nrt": False})(lambda record: lambda record: _address_of(record))

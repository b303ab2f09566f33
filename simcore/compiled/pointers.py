"""The few raw operations that let one compiled loop serve every game and strategy."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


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

"""Working room for a kernel, which cannot allocate."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, overload, type_callable, typeof_impl

from .records import R, Record, size_of
from .views import view_of

# How plain Python makes one: a designer's code gets a record that checks as compiled code does.
MAKER: ContextVar[Callable[[Any], Any]] = ContextVar("maker", default=lambda kind: kind())


def scratch(kind: type[R]) -> R:
    """A zeroed record on the caller's stack. Pass it to other kernels, but never return it."""
    record: R = MAKER.get()(kind)
    return record


@typeof_impl.register(type(Record))
def _typeof_record_class(kind: Any, context: Any) -> Any:
    return types.TypeRef(view_of(kind, True))


# Not an inlined overload: after inlining, numba runs a dead-code pass that does not know that a
# record's lists are part of it, and silently drops the writes to them.
@type_callable(scratch)
def _type_scratch(context: Any) -> Any:
    return lambda kind: kind.instance_type


@lower_builtin(scratch, types.TypeRef)
def _on_stack(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    size = signature.return_type.size
    room = cgutils.alloca_once(builder, cgutils.intp_t, size=size // 8 + 1)
    address = builder.bitcast(room, cgutils.voidptr_t)
    cgutils.memset(builder, address, cgutils.intp_t(size), 0)
    return address


def copy_record(to: R, source: R) -> None:
    memoryview(to).cast("B")[:] = memoryview(source).cast("B")[: size_of(to)]  # type: ignore[arg-type]


@intrinsic
def _copy(typing_context: Any, to: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, *values, cgutils.intp_t(to.size), 1)
        return context.get_dummy_value()

    fits = to.writable and to.slots.keys() == source.slots.keys() and to.size == source.size
    return (types.none(to, source), generate) if fits else None


overload(copy_record, jit_options={"_nrt": False})(
    lambda to, source: lambda to, source: _copy(to, source)
)

"""Teach numba to read and write records.

In compiled code a record or a list is a bare pointer whose layout is known while compiling.
Against numba's own structured-array types this compiles faster, widens every integer to 64 bits
on loading, lets a view be read-only, and, with bounds checks on, also catches a negative index
and a number too large for its field.
"""

import ctypes
import hashlib
import operator
from functools import cache
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils, errors
from numba.core.imputils import lower_builtin, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, models, register_model, type_callable, unbox

from .records import Record, offset_of, size_of

_SCALARS: dict[Any, Any] = {
    ctypes.c_bool: types.boolean,
    ctypes.c_int8: types.int8,
    ctypes.c_int16: types.int16,
    ctypes.c_int32: types.int32,
    ctypes.c_int64: types.int64,
    ctypes.c_double: types.float64,
}


class View(types.Type):
    def __init__(self, name: str, writable: bool) -> None:
        self.writable = writable
        super().__init__(name if writable else f"read-only {name}")


class RecordView(View):
    def __init__(
        self, name: str, size: int, fields: dict[str, tuple[int, Any]], writable: bool
    ) -> None:
        self.size, self.slots = size, fields
        # Two games may each have a State: the digest keeps their compiled symbols apart.
        digest = hashlib.sha256(repr(fields).encode()).hexdigest()[:8]
        super().__init__(f"{name}_{digest}", writable)


class ListView(View):
    def __init__(self, item: Any, length: int, stride: int, writable: bool) -> None:
        self.item, self.length, self.stride = item, length, stride
        super().__init__(f"list of {length} {item}", writable)


@cache
def view_of(stored: Any, writable: bool) -> Any:
    if issubclass(stored, Record):
        fields = {
            name: (offset_of(stored, name), view_of(field, writable))
            for name, field in stored._layout.items()
        }
        return RecordView(stored.__name__, size_of(stored), fields, writable)
    if issubclass(stored, ctypes.Array):
        item: Any = stored._type_
        return ListView(view_of(item, writable), len(stored()), size_of(item), writable)
    return _SCALARS[stored]


@register_model(RecordView)
@register_model(ListView)
class _PointerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, view: View) -> None:
        super().__init__(manager, view, cgutils.voidptr_t)


@unbox(RecordView)
def _unbox_record(view: RecordView, record: Any, c: Any) -> Any:
    buffer = c.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(c.builder, c.pyapi.get_buffer(record, buffer))
    # A Py_buffer opens with the address of its bytes.
    address = c.builder.load(c.builder.bitcast(buffer, cgutils.voidptr_t.as_pointer()))
    return NativeValue(
        address,
        is_error=failed,
        cleanup=lambda: c.pyapi.release_buffer(buffer),
    )


def _widened(stored: Any) -> Any:
    return types.int64 if isinstance(stored, types.Integer) else stored


def _is_checked(context: Any) -> bool:
    return bool(context.enable_boundscheck or config.BOUNDSCHECK)


def _raise_if(context: Any, builder: Any, failed: Any, error: type[Exception], why: str) -> None:
    with cgutils.if_unlikely(builder, failed):
        context.call_conv.return_user_exc(builder, error, (why,))


def _typed(context: Any, builder: Any, address: Any, stored: Any) -> Any:
    return builder.bitcast(address, context.get_data_type(stored).as_pointer())


def _load(context: Any, builder: Any, address: Any, stored: Any) -> Any:
    if isinstance(stored, View):
        return address
    value = context.unpack_value(builder, stored, _typed(context, builder, address, stored))
    return context.cast(builder, value, stored, _widened(stored))


def _store(
    context: Any, builder: Any, owner: View, address: Any, stored: Any, value: Any, given: Any
) -> None:
    if not owner.writable:
        raise errors.TypingError(f"This code may look but not write: it was handed a {owner}.")
    if isinstance(stored, View):
        raise errors.TypingError("Set a list or a record one number at a time.")
    wide = context.cast(builder, value, given, _widened(stored))
    narrow = context.cast(builder, wide, _widened(stored), stored)
    if _is_checked(context) and stored != _widened(stored):
        lost = builder.icmp_signed("!=", builder.sext(narrow, wide.type), wide)
        _raise_if(context, builder, lost, OverflowError, f"number too large for an {stored} field")
    context.pack_value(builder, stored, narrow, _typed(context, builder, address, stored))


def _field(builder: Any, view: RecordView, record: Any, name: str) -> tuple[Any, Any]:
    offset, stored = view.slots[name]
    return builder.gep(record, [cgutils.intp_t(offset)], inbounds=True), stored


def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    view = signature.args[0]
    index = context.cast(builder, arguments[1], signature.args[1], types.int64)
    if _is_checked(context):
        outside = builder.icmp_unsigned(">=", index, index.type(view.length))
        _raise_if(context, builder, outside, IndexError, f"index outside a list of {view.length}")
    items = builder.bitcast(arguments[0], ir.ArrayType(cgutils.int8_t, view.stride).as_pointer())
    return builder.bitcast(builder.gep(items, [index], inbounds=True), cgutils.voidptr_t)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = RecordView

    def generic_resolve(self, view: RecordView, name: str) -> Any:
        return _widened(view.slots[name][1]) if name in view.slots else None


@lower_getattr_generic(RecordView)
def _get_field(context: Any, builder: Any, view: RecordView, record: Any, name: str) -> Any:
    return _load(context, builder, *_field(builder, view, record, name))


@lower_setattr_generic(RecordView)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    view, given = signature.args
    address, stored = _field(builder, view, arguments[0], name)
    _store(context, builder, view, address, stored, arguments[1], given)


def _is_indexing(view: Any, index: Any) -> bool:
    return isinstance(view, ListView) and isinstance(index, types.Integer | types.IntEnumMember)


@type_callable(operator.getitem)
def _type_get_item(context: Any) -> Any:
    def typer(view: Any, index: Any) -> Any:
        return _widened(view.item) if _is_indexing(view, index) else None

    return typer


@type_callable(operator.setitem)
def _type_set_item(context: Any) -> Any:
    def typer(view: Any, index: Any, value: Any) -> Any:
        return types.none if _is_indexing(view, index) else None

    return typer


@lower_builtin(operator.getitem, ListView, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _item(context, builder, signature, arguments)
    return _load(context, builder, address, signature.args[0].item)


@lower_builtin(operator.setitem, ListView, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    view, _, given = signature.args
    address = _item(context, builder, signature, arguments)
    _store(context, builder, view, address, view.item, arguments[2], given)
    return context.get_dummy_value()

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
from typing import Any, NamedTuple

from llvmlite import ir
from numba import config, types
from numba.core import cgutils, errors
from numba.core.imputils import (
    RefType,
    iternext_impl,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
)
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, models, register_model, type_callable, unbox

from .records import Record, offset_of, size_of

WHOLE_NUMBER = types.int64
SCALARS: dict[Any, Any] = {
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


class ListView(View, types.IterableType):
    # Bytes that come before the first item.
    start = 0

    def __init__(self, field: str, item: Any, length: int, stride: int, writable: bool) -> None:
        self.field, self.item, self.length, self.stride = field, item, length, stride
        super().__init__(f"{field}, a list of {length} {item}", writable)

    def count(self, builder: Any, address: Any) -> Any:
        """How many items are in use. A subclass may leave that until the code runs."""
        return cgutils.intp_t(self.length)

    def bound(self, builder: Any, address: Any) -> Any:
        """How many items can be reached by an index."""
        return self.count(builder, address)

    @property
    def iterator_type(self) -> "_Cursor":
        return _Cursor(self)


class _Cursor(types.SimpleIteratorType):
    def __init__(self, view: ListView) -> None:
        self.view = view
        super().__init__(f"cursor in {view}", _widened(view.item))


@cache
def view_of(stored: Any, writable: bool, field: str = "") -> Any:
    if issubclass(stored, Record):
        slots = {
            name: (offset_of(stored, name), view_of(inner, writable, name))
            for name, inner in stored._layout.items()
        }
        return stored._adapt_view(RecordView(stored.__name__, size_of(stored), slots, writable))
    if issubclass(stored, ctypes.Array):
        array: Any = stored
        item = array._type_
        return ListView(
            field, view_of(item, writable, field), array._length_, size_of(item), writable
        )
    return SCALARS[stored]


@register_model(RecordView)
@register_model(ListView)
class _PointerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, view: View) -> None:
        super().__init__(manager, view, cgutils.voidptr_t)


@register_model(_Cursor)
class _CursorModel(models.StructModel):
    def __init__(self, manager: Any, cursor: _Cursor) -> None:
        members = [("items", cursor.view), ("next", types.EphemeralPointer(types.int64))]
        super().__init__(manager, cursor, members)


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


def raise_if(context: Any, builder: Any, failed: Any, error: type[Exception], why: str) -> None:
    with cgutils.if_unlikely(builder, failed):
        context.call_conv.return_user_exc(builder, error, (why,))


class _Place(NamedTuple):
    address: Any
    stored: Any
    field: str


def _pointer(context: Any, builder: Any, place: _Place) -> Any:
    return builder.bitcast(place.address, context.get_data_type(place.stored).as_pointer())


def _mark(builder: Any, access: Any, field: str) -> None:
    """Tell LLVM that differently named fields never overlap, so it can keep them in registers."""
    node, zero = builder.module.add_metadata, ir.IntType(64)(0)
    kind = node([field, node(["record fields"]), zero])
    access.set_metadata("tbaa", node([kind, kind, zero]))


def _load(context: Any, builder: Any, place: _Place) -> Any:
    if isinstance(place.stored, View):
        return place.address
    data = builder.load(_pointer(context, builder, place))
    _mark(builder, data, place.field)
    value = context.data_model_manager[place.stored].from_data(builder, data)
    return context.cast(builder, value, place.stored, _widened(place.stored))


def _store(context: Any, builder: Any, owner: View, place: _Place, value: Any, given: Any) -> None:
    stored = place.stored
    if not owner.writable:
        raise errors.TypingError(f"This code may read {place.field}, but not write to it.")
    if isinstance(stored, View):
        raise errors.TypingError(f"Set {place.field} one number at a time.")
    wide = context.cast(builder, value, given, _widened(stored))
    narrow = context.cast(builder, wide, _widened(stored), stored)
    if _is_checked(context) and stored != _widened(stored):
        lost = builder.icmp_signed("!=", builder.sext(narrow, wide.type), wide)
        raise_if(context, builder, lost, OverflowError, f"number too large for {place.field}")
    data = context.data_model_manager[stored].as_data(builder, narrow)
    _mark(builder, builder.store(data, _pointer(context, builder, place)), place.field)


def _field(builder: Any, view: RecordView, record: Any, name: str) -> _Place:
    offset, stored = view.slots[name]
    return _Place(builder.gep(record, [cgutils.intp_t(offset)], inbounds=True), stored, name)


def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> _Place:
    view = signature.args[0]
    index = context.cast(builder, arguments[1], signature.args[1], types.int64)
    if _is_checked(context):
        outside = builder.icmp_unsigned(">=", index, view.bound(builder, arguments[0]))
        raise_if(context, builder, outside, IndexError, f"index out of range for {view.field}")
    return _item_at(builder, view, arguments[0], index)


def _item_at(builder: Any, view: ListView, address: Any, index: Any) -> _Place:
    first = builder.gep(address, [cgutils.intp_t(view.start)], inbounds=True)
    items = builder.bitcast(first, ir.ArrayType(cgutils.int8_t, view.stride).as_pointer())
    address = builder.bitcast(builder.gep(items, [index], inbounds=True), cgutils.voidptr_t)
    return _Place(address, view.item, view.field)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = RecordView

    def generic_resolve(self, view: RecordView, name: str) -> Any:
        return _widened(view.slots[name][1]) if name in view.slots else None


@lower_getattr_generic(RecordView)
def _get_field(context: Any, builder: Any, view: RecordView, record: Any, name: str) -> Any:
    return _load(context, builder, _field(builder, view, record, name))


@lower_setattr_generic(RecordView)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    view, given = signature.args
    _store(context, builder, view, _field(builder, view, arguments[0], name), arguments[1], given)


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
    return _load(context, builder, _item(context, builder, signature, arguments))


@lower_builtin(operator.setitem, ListView, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    view, _, given = signature.args
    _store(
        context, builder, view, _item(context, builder, signature, arguments), arguments[2], given
    )
    return context.get_dummy_value()


@type_callable(len)
def _type_len(context: Any) -> Any:
    return lambda view: types.int64 if isinstance(view, ListView) else None


@lower_builtin(len, ListView)
def _len(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return signature.args[0].count(builder, arguments[0])


@lower_builtin("getiter", ListView)
def _first_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cursor = context.make_helper(builder, signature.return_type)
    cursor.items = arguments[0]
    cursor.next = cgutils.alloca_once_value(builder, cgutils.intp_t(0))
    return cursor._getvalue()


@lower_builtin("iternext", _Cursor)
@iternext_impl(RefType.UNTRACKED)
def _next_item(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    view = signature.args[0].view
    cursor = context.make_helper(builder, signature.args[0], arguments[0])
    index = builder.load(cursor.next)
    is_inside = builder.icmp_signed("<", index, view.count(builder, cursor.items))
    result.set_valid(is_inside)
    with builder.if_then(is_inside):
        result.yield_(_load(context, builder, _item_at(builder, view, cursor.items, index)))
        builder.store(builder.add(index, index.type(1)), cursor.next)

"""Going from a record or a list to its address and back, compiled or as plain Python."""

import ctypes
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable, typeof_impl

from ..views import View, view_of
from .guards import reader


class Shape(str):
    """A view that code can hold as a constant. Being a text, it has a steady fingerprint."""

    view: View

    def __new__(cls, view: View) -> "Shape":
        shape = super().__new__(cls, view.name)
        shape.view = view
        return shape


typeof_impl.register(Shape)(lambda shape, context: types.TypeRef(shape.view))


def shape_of(record: Any) -> Shape:
    return Shape(view_of(record, True))


def locate(thing: Any) -> int:
    return ctypes.addressof(thing) if isinstance(thing, ctypes.Structure) else int(thing.address)


def found_at(address: int, shape: Shape) -> Any:
    return reader(shape.view)(address)


def _bytes_at(address: int, size: int) -> Any:
    return (ctypes.c_char * size).from_address(address)


def copy_start(to: Any, source: Any, size: int) -> None:
    """Copy the first `size` bytes of one record over those of another."""
    _bytes_at(locate(to), size).raw = _bytes_at(locate(source), size).raw


@type_callable(locate)
def _type_locate(context: Any) -> Any:
    def typer(thing: Any) -> Any:
        view = thing.type if isinstance(thing, types.Optional) else thing
        return types.int64(view) if isinstance(view, View) else None

    return typer


@lower_builtin(locate, View)
def _locate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.ptrtoint(values[0], cgutils.intp_t)


@type_callable(found_at)
def _type_found_at(context: Any) -> Any:
    return lambda address, shape: shape.instance_type(types.int64, shape)


@lower_builtin(found_at, types.int64, types.TypeRef)
def _found_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.inttoptr(values[0], cgutils.voidptr_t)


@type_callable(copy_start)
def _type_copy_start(context: Any) -> Any:
    return lambda to, source, size: types.none(to, source, types.int64) if to.writable else None


@lower_builtin(copy_start, View, View, types.int64)
def _copy_start(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cgutils.raw_memcpy(builder, *values, 1)
    return context.get_dummy_value()

"""Going from a record or a list to its address and back, compiled or as plain Python."""

import ctypes
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload, typeof_impl

from ..pointers import record_at
from ..views import View
from .guards import reader


class Shape(str):
    """A view that code can hold as a constant. Being a text, it has a steady fingerprint."""

    view: View

    def __new__(cls, view: View) -> "Shape":
        shape = super().__new__(cls, view.name)
        shape.view = view
        return shape


typeof_impl.register(Shape)(lambda shape, context: types.TypeRef(shape.view))


def locate(thing: Any) -> int:
    return ctypes.addressof(thing) if isinstance(thing, ctypes.Structure) else int(thing.address)


def found_at(address: int, shape: Shape) -> Any:
    return reader(shape.view)(address)


@intrinsic
def _locate(typing_context: Any, thing: Any) -> Any:
    view = thing.type if isinstance(thing, types.Optional) else thing
    return types.int64(view), lambda _, ir, __, given: ir.ptrtoint(given[0], cgutils.intp_t)


overload(locate, jit_options={"_nrt": False})(lambda thing: lambda thing: _locate(thing))
overload(found_at, jit_options={"_nrt": False})(
    lambda address, shape: lambda address, shape: record_at(address, shape)
)

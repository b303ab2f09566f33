"""Rows of 64 numbers that compiled code keeps in vector registers.

Vectors of single-precision floats take `+`, `*` and `/`, with each other or with a number on the
right. Every operation is rounded as IEEE 754 says and none is fused or reordered, so a result is
the same on every processor, whatever the width of its registers.

This is a folder so that an edit here recompiles only the code that uses it.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ..records import Int8, Int32, Record, array

LANES = 64
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_FLOATS, None)


class Row(Record):
    """Where a vector is kept. NumPy can view the same bytes as float32."""

    lanes: list[Int32] = array(LANES)


class Block(Record):
    bytes: list[Int8] = array(LANES)


class _Vector(types.Type):
    pass


_VECTOR = _Vector("vector")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, _FLOATS)


def _lanes(builder: Any, vector: Any, places: Any) -> Any:
    order = ir.Constant(ir.VectorType(cgutils.int32_t, len(places)), list(places))
    return builder.shuffle_vector(vector, vector, order)


def _as_vector(context: Any, builder: Any, value: Any, given: Any) -> Any:
    if given == _VECTOR:
        return value
    number = context.cast(builder, value, given, types.float32)
    return _lanes(builder, builder.insert_element(_ZEROS, number, cgutils.int32_t(0)), [0] * LANES)


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @type_callable(operation)
    def _type(context: Any) -> Any:
        return lambda left, right: _VECTOR if left == _VECTOR else None

    @lower_builtin(operation, _Vector, types.Any)
    def _lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        right = _as_vector(context, builder, values[1], signature.args[1])
        return getattr(builder, instruction)(values[0], right)


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


def _read(builder: Any, address: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(address, kind.as_pointer()), align=1)


def _bits(builder: Any, flags: Any) -> Any:
    return builder.bitcast(flags, ir.IntType(LANES))


@intrinsic
def zeros(typing_context: Any) -> Any:
    return _VECTOR(), lambda *_: _ZEROS


@intrinsic
def load(typing_context: Any, row: Any) -> Any:
    return _VECTOR(row), lambda _, builder, __, values: _read(builder, values[0], _FLOATS)


@intrinsic
def store(typing_context: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[1], builder.bitcast(values[0], _FLOATS.as_pointer()), align=1)
        return context.get_dummy_value()

    return (types.none(row, _VECTOR), generate) if row.writable else None


@intrinsic
def lane(typing_context: Any, row: Any, place: Any) -> Any:
    """One number of a `Row`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        numbers = builder.bitcast(values[0], ir.FloatType().as_pointer())
        return builder.load(builder.gep(numbers, [values[1]]))

    return types.float32(row, types.int64), generate


@intrinsic
def set_lane(typing_context: Any, row: Any, place: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        numbers = builder.bitcast(values[0], ir.FloatType().as_pointer())
        builder.store(values[2], builder.gep(numbers, [values[1]]))
        return context.get_dummy_value()

    return (types.none(row, types.int64, types.float32), generate) if row.writable else None


@intrinsic
def total(typing_context: Any, vector: Any) -> Any:
    """The sum of the lanes, by adding one half to the other until one is left."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, half = values[0], LANES // 2
        while half:
            halves = (_lanes(builder, left, range(first, first + half)) for first in (0, half))
            left, half = builder.fadd(*halves), half // 2
        return builder.extract_element(left, cgutils.int32_t(0))

    return types.float32(_VECTOR), generate


@intrinsic
def roots(typing_context: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind, name = ir.FunctionType(_FLOATS, [_FLOATS]), f"llvm.sqrt.v{LANES}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    return _VECTOR(_VECTOR), generate


@intrinsic
def where_positive(typing_context: Any, test: Any, vector: Any) -> Any:
    """`vector`, with 0 in each lane in which `test` is not above 0."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", values[0], _ZEROS), values[1], _ZEROS)

    return _VECTOR(_VECTOR, _VECTOR), generate


@intrinsic
def positive_lanes(typing_context: Any, vector: Any) -> Any:
    """A bit for each lane that is above 0."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _bits(builder, builder.fcmp_ordered(">", values[0], _ZEROS))

    return types.int64(_VECTOR), generate


@intrinsic
def differing_bytes(typing_context: Any, one: Any, other: Any) -> Any:
    """A bit for each byte in which two `Block`s differ."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        blocks = (_read(builder, each, ir.VectorType(cgutils.int8_t, LANES)) for each in values)
        return _bits(builder, builder.icmp_unsigned("!=", *blocks))

    return types.int64(one, other), generate


@intrinsic
def without_lowest_bit(typing_context: Any, bits: Any) -> Any:
    """numba takes `bits - 1` never to overflow, which it does when only the top bit is set."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.and_(values[0], builder.sub(values[0], values[0].type(1)))

    return types.int64(types.int64), generate

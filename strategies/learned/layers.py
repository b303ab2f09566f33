"""The network's arithmetic: sparse inputs, two layers of 64 units, and a value for each seat."""

from typing import Any

from ...simcore.compiled.arithmetic import lowest_bit
from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Int16, Record, array
from ...simcore.compiled.vectors import (
    LANES,
    Row,
    lane,
    load,
    positive_lanes,
    store,
    total,
    where_positive,
    without_lowest_bit,
)
from ...simcore.contract.records import MAX_SEATS

# The weights are one table. Its first LANES rows lead from the first layer's units to the second's.
SECOND_BIAS = LANES
# A row for the mover's value, the next seat's, and so on.
VALUES = SECOND_BIAS + 1
# Every later row belongs to one input. These come first: a row for each seat that the mover may
# have, and one for how far the guide rates an option below its best.
MOVERS = VALUES + MAX_SEATS
SHORTFALL = MOVERS + MAX_SEATS
FIRST_FREE_ROW = SHORTFALL + 1
MOST_ROWS = 2**14
# An input's value is a whole number, of which this many make 1.
ONE = 1024


class Weights(Record):
    rows: list[Row] = array(MOST_ROWS)


class Input(Record):
    row: Int16
    value: Int16


class Inputs(Record):
    """The inputs that are not 0. A row may come twice: for a position, and for a change to it."""

    count: int
    items: list[Input] = array(4 * MOST_ROWS)


@kernel
def add_input(inputs: Inputs, row: int, value: int) -> None:
    item = inputs.items[inputs.count]
    item.row, item.value = row, value
    inputs.count += 1


@kernel
def with_inputs(sums: Any, weights: Weights, items: list[Input], first: int, last: int) -> Any:
    """The first layer's `sums`, with some more inputs added."""
    for place in range(first, last):
        sums = sums + load(weights.rows[items[place].row]) * (items[place].value / ONE)
    return sums


@kernel
def second_layer(sums: Any, weights: Weights, first_layer: Row) -> Any:
    """Its output. The first layer's `sums` are left in `first_layer`."""
    store(first_layer, sums)
    output, active = load(weights.rows[SECOND_BIAS]), positive_lanes(sums)
    while active:
        unit = lowest_bit(active)
        output = output + load(weights.rows[unit]) * lane(first_layer, unit)
        active = without_lowest_bit(active)
    return where_positive(output, output)


@kernel
def value_for(output: Any, weights: Weights, seats_on: int) -> float:
    """How far above the usual the game is worth to whoever sits so many seats after the mover."""
    value: float = total(output * load(weights.rows[VALUES + seats_on]))
    return value

"""From positions and actions to the network's inputs.

Only differences are read: a position's from the usual one, and an action's from the position in
which it is taken. Seats are counted from the mover, so that one network serves them all.
"""

import math
from enum import IntEnum

from ...simcore.compiled.arithmetic import lowest_bit
from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.pointers import record_at
from ...simcore.compiled.records import Int8, Int16, Record, array
from ...simcore.compiled.vectors import (
    LANES,
    Block,
    differing_bytes,
    without_lowest_bit,
)
from ...simcore.contract.actions import card_of, kind_of, number_of, target_of
from ...simcore.contract.chance import mix
from ...simcore.contract.records import MAX_SEATS
from ...simcore.engine.loop import Plan
from .layers import MOST_ROWS, ONE, Inputs, add_input

# Later kinds of action are treated like the last of these.
KINDS = 256
MOST_BYTES = 2**20
MOST_ACTION_KEYS = 4096
ACTION_SLOTS = 4 * MOST_ACTION_KEYS
NO_KEY = 0
_LARGEST_INPUT = 5.0 * ONE
_KIND, _CARDS, _NUMBER = range(3)


class Meaning(IntEnum):
    """Of a field or, for the first three, of an action's number."""

    LABEL = 0
    SEAT = 1
    AMOUNT = 2
    FRACTION = 3
    SEAT_SET = 4
    BIT_SET = 5


class Leaf(Record):
    """One number in the state, and the `rows` at which its inputs begin, for each mover."""

    offset: int
    size: int
    # A bit for each of its bytes in their block, and for each input that it has.
    bytes: int
    inputs: int
    meaning: Meaning
    # An amount's usual value, or the lowest label.
    origin: int
    scale: float
    rows: list[Int16] = array(MAX_SEATS)


class Actions(Record):
    """What each kind's number means, and a hash table from the keys of actions to their rows."""

    numbers: list[Int8] = array(KINDS)
    keys: list[int] = array(ACTION_SLOTS)
    rows: list[Int16] = array(ACTION_SLOTS)


class Reader(Record):
    """`watched` has a bit for each byte to read: `blocks` words for each kind, then for none."""

    blocks: int
    usual_at: int
    actions: Actions
    leaves: list[Leaf] = array(MOST_ROWS)
    leaf_at: list[Int16] = array(MOST_BYTES)
    watched: list[int] = array((KINDS + 1) * MOST_BYTES // LANES)


class Blocks(Record):
    of: list[Block] = array(MOST_BYTES // LANES)


class _Words(Record):
    of: list[int] = array(MOST_BYTES // 8)


class _Fractions(Record):
    of: list[float] = array(MOST_BYTES // 8)


@kernel
def kind_slot(action: int) -> int:
    return min(kind_of(action), KINDS - 1)


@kernel
def seats_on(seat: int, mover: int, players: int) -> int:
    return seat - mover + players * (seat < mover)


@kernel
def _whole(leaf: Leaf, state_at: int) -> int:
    spare = 64 - 8 * leaf.size
    word: int = record_at(state_at, _Words).of[leaf.offset >> 3]
    return word >> 8 * (leaf.offset & 7) << spare >> spare


@kernel
def _level(leaf: Leaf, state_at: int) -> int:
    if leaf.meaning == Meaning.FRACTION:
        amount = record_at(state_at, _Fractions).of[leaf.offset >> 3]
    else:
        amount = float(_whole(leaf, state_at))
    level = (amount - leaf.origin) * leaf.scale
    return int(min(level, _LARGEST_INPUT) if level > -_LARGEST_INPUT else -_LARGEST_INPUT)


@kernel
def _flags(leaf: Leaf, state_at: int, mover: int, players: int) -> int:
    """A bit for each of the leaf's inputs that is on."""
    value = _whole(leaf, state_at)
    if leaf.meaning == Meaning.SEAT:
        return 1 << seats_on(value, mover, players) if 0 <= value < players else 0
    if leaf.meaning == Meaning.LABEL:
        return 1 << value - leaf.origin if leaf.origin <= value < leaf.origin + 64 else 0
    if leaf.meaning == Meaning.SEAT_SET:
        everyone = (1 << players) - 1
        return ((value & everyone) >> mover | value << players - mover) & everyone
    return value


@kernel
def read_changes(
    inputs: Inputs,
    reader: Reader,
    kind: int,
    before_at: int,
    after_at: int,
    mover: int,
    players: int,
) -> None:
    """Add the inputs that turn one state into another. A `kind` of KINDS leaves nothing out."""
    before, after = record_at(before_at, Blocks), record_at(after_at, Blocks)
    for block in range(reader.blocks):
        changed = differing_bytes(before.of[block], after.of[block])
        changed &= reader.watched[kind * reader.blocks + block]
        while changed:
            leaf = reader.leaves[reader.leaf_at[block * LANES + lowest_bit(changed)]]
            changed &= ~leaf.bytes
            row = leaf.rows[mover]
            if leaf.meaning == Meaning.AMOUNT or leaf.meaning == Meaning.FRACTION:
                add_input(inputs, row, _level(leaf, after_at) - _level(leaf, before_at))
                continue
            flags = _flags(leaf, after_at, mover, players)
            turned = (flags ^ _flags(leaf, before_at, mover, players)) & leaf.inputs
            while turned:
                flag = lowest_bit(turned)
                add_input(inputs, row + flag, ONE if flags >> flag & 1 else -ONE)
                turned = without_lowest_bit(turned)


@kernel
def action_keys(
    actions: Actions, plan: Plan, action: int, mover: int, players: int
) -> tuple[int, int, int]:
    """For its kind, its cards and its number. Cards count by name, so that their rows can move."""
    kind, number, meaning = kind_of(action), number_of(action), actions.numbers[kind_slot(action)]
    cards = plan.card_keys[card_of(action)] << 32 ^ plan.card_keys[target_of(action)]
    if meaning == Meaning.SEAT:
        number = seats_on(number, mover, players)
    elif meaning == Meaning.AMOUNT:
        number = 1 if number else 0
    return (
        mix(_KIND, kind),
        mix(cards, kind << 2 | _CARDS) if cards else NO_KEY,
        mix(number, kind << 2 | _NUMBER) if number else NO_KEY,
    )


@kernel
def slot_of(actions: Actions, key: int) -> int:
    """Where `key` is, or where it would go."""
    slot = key & ACTION_SLOTS - 1
    while actions.keys[slot] != key and actions.keys[slot] != NO_KEY:
        slot = slot + 1 & ACTION_SLOTS - 1
    return slot


@kernel
def _read_key(inputs: Inputs, actions: Actions, key: int, value: int) -> None:
    row = actions.rows[slot_of(actions, key)]
    if row:
        add_input(inputs, row, value)


@kernel
def read_action(
    inputs: Inputs, actions: Actions, plan: Plan, action: int, mover: int, players: int
) -> None:
    kind, cards, number = action_keys(actions, plan, action, mover, players)
    size = ONE / 2
    if actions.numbers[kind_slot(action)] == Meaning.AMOUNT:
        amount = number_of(action)
        size = math.copysign(min(size * math.sqrt(abs(amount)), _LARGEST_INPUT), amount)
    _read_key(inputs, actions, kind, ONE)
    _read_key(inputs, actions, cards, ONE)
    _read_key(inputs, actions, number, int(size))

"""What a move would do to the board, for strategies to weigh."""

from ...compiled.arithmetic import bit_count
from ...compiled.kernels import kernel
from ...compiled.records import Int32, Record, array
from ...compiled.scratch import scratch
from .board import BLACK, GREEN, MAX_SIDE, ROW_STRIDE
from .cards import BossEffect
from .rules import Rules
from .state import State
from .tiles import beside, exposed, touching


class Area(Record):
    """A set of tiles. The row below the board's last is always empty."""

    masks: list[Int32] = array(MAX_SIDE + 1)


class Threat(Record):
    """The tiles that one step of a crisis would find black or reach, leaving trees aside."""

    # How many of them are not black yet.
    front: int
    safe: Area
    # Those that owe it to a single black tile.
    barely: Area


@kernel
def contains(area: Area, tile: int) -> int:
    return area.masks[tile // ROW_STRIDE] >> tile % ROW_STRIDE & 1


@kernel
def count_around(rules: Rules, area: Area, tile: int) -> int:
    """How many of `tile` and its neighbours lie in `area`."""
    row, bit = tile // ROW_STRIDE, 1 << tile % ROW_STRIDE
    slant = touching(rules, row + 1, 0, bit)
    above = area.masks[row - 1] if row else 0
    level = area.masks[row] & (bit | touching(rules, row, bit, 0))
    return bit_count(level) + bit_count(above & slant) + bit_count(area.masks[row + 1] & slant)


@kernel
def _overlap(once: int, twice: int, mask: int, left: int, right: int) -> tuple[int, int]:
    """The columns reached at least `once` and at least `twice`, with one more row's `mask` added.

    A tile of `mask` reaches its own column; the next one too if it is in `left`, and the one
    before if it is in `right`.
    """
    from_left, from_right = (mask & left) << 1, (mask & right) >> 1
    covered = mask | from_left | from_right
    doubled = mask & from_left | (mask | from_left) & from_right
    return once | covered, twice | once & covered | doubled


@kernel
def foresee_spread(threat: Threat, state: State, rules: Rules) -> None:
    above = 0
    for row in range(rules.board.height):
        here, below = state.rows[row], state.rows[row + 1].held[BLACK]
        black, at_risk = here.held[BLACK], exposed(here, rules)
        left, right = rules.touches_left[row & 1], rules.touches_right[row & 1]
        once, twice = _overlap(0, 0, black, black, black)
        once, twice = _overlap(once, twice, above, left, right)
        once, twice = _overlap(once, twice, below, left, right)
        threat.front += bit_count(at_risk & once)
        threat.safe.masks[row] = at_risk & ~once
        threat.barely.masks[row] = (at_risk | black) & once & ~twice
        above = black


@kernel
def find_way(first_steps: Area, goal: Area, state: State, rules: Rules, seat: int) -> int:
    """How many green tiles `seat` must buy to touch `goal`, and which it could begin with.

    Returns 0, and leaves `first_steps` empty, if there is no way.
    """
    seen, height = scratch(Area), rules.board.height
    for row in range(height):
        seen.masks[row] = goal.masks[row]
    for steps in range(1, rules.board.size):
        above = grown = found = 0
        for row in range(height):
            here = seen.masks[row]
            ring = touching(rules, row, here, above | seen.masks[row + 1])
            ring &= state.rows[row].held[GREEN] & ~here
            first_steps.masks[row] = ring and ring & beside(state, rules, seat, row)
            found, grown = found | first_steps.masks[row], grown | ring
            seen.masks[row], above = here | ring, here
        if found or not grown:
            return steps if found else 0
    return 0


@kernel
def largest_boss_bill(rules: Rules) -> int:
    largest = 0
    for row in range(rules.boss_stock.rows):
        card = rules.boss_events[row]
        if card.copies and card.effect == BossEffect.EVERYONE_PAYS:
            largest = max(largest, card.money)
    return largest


@kernel
def rotations_to_crisis(state: State, rules: Rules) -> int:
    """Counting this one, if no card moves the counter and no perk steps in."""
    if not rules.counter_per_rotation:
        return rules.max_rounds
    return max(-((state.counter - rules.crisis_at) // rules.counter_per_rotation), 1)

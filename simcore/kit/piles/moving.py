"""Moving cards between piles, and what each move shows or hides."""

from ...compiled.arithmetic import lowest_bit
from ...compiled.checked.library import library_function
from ...compiled.checked.references import locate
from ...compiled.kernels import kernel
from ...compiled.records import Int16, Int32, Record, array
from ...contract.chance import below
from ...contract.chance import mix as keyed
from .knowledge import mix, new_mix, see
from .table import (
    ABOUT,
    MOST_CARDS,
    MOST_FACES,
    MOST_PILES,
    Pile,
    Slot,
    Table,
    add_to_sort,
    empty,
    link,
    padded,
    pile_at,
    sort,
    top_of,
    unlink,
)

NO_REFILL = -1


class PileRule(Record):
    viewers: int
    is_ordered: bool
    refill: int


class Layout(Record):
    """The piles and the cards that a game starts with, under one rule set."""

    piles: int
    cards: int
    faces: int
    rules: list[PileRule] = array(MOST_PILES + 1)
    face: list[Int16] = array(MOST_CARDS)
    key: list[Int32] = array(MOST_CARDS)
    pile: list[Int16] = array(MOST_CARDS)


@library_function(ABOUT, writes=(0,))
def lay_out(table: Table, layout: Layout, players: int) -> None:
    table.players, table.piles, table.end = players, layout.piles, layout.piles + layout.cards
    for number in range(table.piles):
        pile, rule, ring = pile_at(table, number), layout.rules[number], table.slots[number]
        pile.to_table, pile.faces = locate(table) - locate(pile), layout.faces
        pile.number = ring.number = ring.above = ring.below = number
        pile.viewers, pile.is_ordered, pile.refill = rule.viewers, rule.is_ordered, rule.refill
    for card in range(layout.cards):
        slot = table.slots[table.piles + card]
        slot.to_table, slot.number = locate(table) - locate(slot), table.piles + card
        slot.face, slot.key = layout.face[card], layout.key[card]
        link(table, pile_at(table, layout.pile[card]), slot, layout.pile[card])
    for number in range(table.piles):
        _shuffle(table, pile_at(table, number), table.slots[number].below)


@kernel
def _next_key(table: Table, pile: Pile) -> int:
    pile.shuffles += 1
    return keyed(keyed(table.chance, pile.number), pile.shuffles)


@kernel
def _hide(table: Table, pile: Pile, first: int, watchers: int) -> None:
    blind = (1 << table.players) - 1 & ~(pile.viewers | watchers)
    while blind:
        mix(table, pile, first, lowest_bit(blind))
        blind &= blind - 1


@kernel
def _shuffle(table: Table, pile: Pile, first: int) -> None:
    """From slot `first` down. Cards are ranked by name and copy, so none disturbs the others."""
    if not pile.is_ordered or first == pile.number:
        return
    work, key, count, unseen_by = table.work, _next_key(table, pile), 0, 0
    above, at = table.slots[first].above, first
    is_whole = above == pile.number
    while at != pile.number:
        slot = table.slots[at]
        add_to_sort(work, count, at, keyed(key, slot.key))
        count, at, unseen_by = count + 1, slot.below, unseen_by | slot.unseen_by
    sort(work, count)
    for place in range(count):
        at = work.ranked[place]
        table.slots[above].below, table.slots[at].above = at, above
        above = at
    table.slots[above].below, table.slots[pile.number].above = pile.number, above
    pile.is_changed = True
    # Usually the seats knew every card, and there are no earlier mixes to look through.
    knowing = ((1 << table.players) - 1 & ~(pile.viewers | unseen_by)) * (count > 1)
    _hide(table, pile, work.ranked[0], knowing)
    pile.single_mix_for |= knowing * is_whole
    while knowing:
        seat = lowest_bit(knowing)
        bit, knowing = new_mix(table, seat, count), knowing & knowing - 1
        for place in range(count):
            slot = table.slots[work.item[place]]
            slot.mixes[seat], slot.unseen_by = bit, slot.unseen_by | 1 << seat


@library_function(ABOUT, writes=(0, 1))
def shuffle(table: Table, pile: Pile) -> None:
    _shuffle(table, pile, top_of(table, pile))


@library_function(ABOUT, writes=(0, 1))
def show(table: Table, slot: Slot, seats: int) -> None:
    """Until the next question, the `seats` can then follow this card out of a hand."""
    pile = pile_at(table, slot.pile)
    see(table, slot, seats, not pile.is_ordered)
    pile.single_mix_for, pile.is_changed = pile.single_mix_for & ~seats, True
    slot.shown_to = seats | (slot.shown_to if slot.shown_in == table.step else 0)
    slot.shown_in = table.step


@library_function(ABOUT, writes=(0, 1))
def look(table: Table, pile: Pile, seats: int, count: int) -> None:
    if pile.size < count < MOST_CARDS:
        _refill(table, pile)
    _look(table, pile, seats, count)


@kernel
def _look(table: Table, pile: Pile, seats: int, count: int) -> None:
    at = top_of(table, pile)
    for _ in range(min(count, pile.size)):
        see(table, table.slots[at], seats, False)
        at = table.slots[at].below
    pile.single_mix_for, pile.is_changed = pile.single_mix_for & ~seats, True


@kernel
def _pick(table: Table, source: Pile, slot: Slot, to: Pile) -> None:
    """What the seats learn, and lose, as a card leaves `source`."""
    if not source.is_ordered:
        followers = slot.shown_to if slot.shown_in == table.step else 0
        _hide(table, source, top_of(table, source), to.viewers | followers)
    see(table, slot, to.viewers, not source.is_ordered)


@library_function(ABOUT, writes=(0, 1, 2))
def move(table: Table, slot: Slot, to: Pile, is_to_bottom: bool) -> None:
    _move(table, pile_at(table, slot.pile), slot, to, is_to_bottom)


@kernel
def _move(table: Table, source: Pile, slot: Slot, to: Pile, is_to_bottom: bool) -> None:
    _pick(table, source, slot, to)
    unlink(table, source, slot)
    link(table, to, slot, table.slots[to.number].above if is_to_bottom else to.number)


@library_function(ABOUT, writes=(0, 1, 2))
def swap(table: Table, one: Slot, other: Slot) -> None:
    if other.below == one.number:
        one, other = other, one
    here, there = pile_at(table, one.pile), pile_at(table, other.pile)
    if one.number == other.number or (one.pile == other.pile and not here.is_ordered):
        return
    _pick(table, here, one, there)
    _pick(table, there, other, here)
    above_one, above_other = one.above, other.above
    unlink(table, here, one)
    unlink(table, there, other)
    link(table, here, other, above_one)
    link(table, there, one, other.number if above_other == one.number else above_other)


@kernel
def _pour(table: Table, source: Pile, to: Pile, is_to_bottom: bool, seats: int) -> None:
    """Move every card, keeping their order, and let the `seats` see them."""
    above = table.slots[to.number].above if is_to_bottom else to.number
    first, last = top_of(table, source), table.slots[source.number].above
    at = first
    while at != source.number:
        slot = table.slots[at]
        at = slot.below
        see(table, slot, seats, False)
        if to.is_ordered:
            slot.pile = to.number
        else:
            link(table, to, slot, above)
    if to.is_ordered and source.size:
        below = table.slots[above].below
        table.slots[above].below, table.slots[first].above = first, above
        table.slots[below].above, table.slots[last].below = last, below
        for face in range(padded(to.faces, MOST_FACES)):
            to.counts[face] += source.counts[face]
        to.size += source.size
        to.is_changed, to.single_mix_for = True, 0
    if source.size:
        empty(table, source)


@library_function(ABOUT, writes=(0, 1, 2))
def move_all(table: Table, source: Pile, to: Pile, is_to_bottom: bool) -> None:
    if source.number == to.number:
        return
    if to.is_ordered and not source.is_ordered:
        _hide(table, source, top_of(table, source), to.viewers)
    _pour(table, source, to, is_to_bottom, to.viewers)


@kernel
def _refill(table: Table, pile: Pile) -> None:
    """Shuffle the pile that refills this one, and put it underneath."""
    if pile.refill != NO_REFILL:
        last = table.slots[pile.number].above
        _pour(table, pile_at(table, pile.refill), pile, True, pile.viewers)
        _shuffle(table, pile, table.slots[last].below)


@kernel
def slot_at(table: Table, pile: Pile, depth: int) -> int:
    at = top_of(table, pile)
    for _ in range(depth):
        at = table.slots[at].below
    return at


@library_function(ABOUT, writes=(0, 1, 2))
def move_top(table: Table, source: Pile, to: Pile, count: int, is_to_bottom: bool) -> int:
    """The last slot that was moved, or -1. A pile in no order gives its cards at random."""
    moved = -1
    for _ in range(count):
        if not source.size:
            _refill(table, source)
            if not source.size:
                break
        depth = 0 if source.is_ordered else below(_next_key(table, source), source.size)
        moved = slot_at(table, source, depth)
        _move(table, source, table.slots[moved], to, is_to_bottom)
    return moved


@library_function(ABOUT, writes=(0,))
def pass_on(table: Table, first: int, gap: int, count: int, places: int) -> None:
    """Of `count` piles, each `gap` after the last, each one's cards go `places` piles further."""
    spare = pile_at(table, table.piles - 1)
    spare.is_ordered = pile_at(table, first).is_ordered
    for _ in range(places % count):
        to = spare
        for place in range(count - 1, -1, -1):
            source = pile_at(table, first + place * gap)
            _pour(table, source, to, False, 0)
            to = source
        _pour(table, spare, to, False, 0)
    for place in range(count):
        pile = pile_at(table, first + place * gap)
        _look(table, pile, pile.viewers, pile.size)

"""What each seat knows of the cards that it cannot see, and a redeal that keeps all of it.

A seat can follow a card until it is *mixed* with others: by a shuffle, or when one of a hand is
taken in secret. So for each seat, a card has a bit for each mix that it has been through since that
seat last saw it, with later mixes in lower bits. A redeal does those mixes again, in order.
"""

from ...compiled.arithmetic import lowest_bit
from ...compiled.checked.library import library_function
from ...compiled.kernels import kernel
from ...compiled.records import Int16, Record, array
from ...compiled.scratch import scratch
from ...contract.chance import mix as keyed
from .table import (
    ABOUT,
    MOST_MIXES,
    Pile,
    Slot,
    Table,
    Work,
    add_to_sort,
    empty,
    link,
    pile_at,
    sort,
    top_of,
)

# Marks for the two ends of a card's way: the face that it started with, and the hand it is in now.
_SAME_FACE, _SAME_HAND = 1 << MOST_MIXES + 1, 1
_MOST_KEPT = MOST_MIXES - 8
# These mixes are never merged, since they may be of decks that never meet.
_FIRST_SHUFFLES = 24


class _Flows(Record):
    """How many cards went from each mix straight into each later one."""

    between: list[list[Int16]] = array(64, 64)


@kernel
def _set_mixes(slot: Slot, seat: int, mixes: int) -> None:
    slot.mixes[seat] = mixes
    slot.unseen_by = slot.unseen_by & ~(1 << seat) | (mixes != 0) << seat


@kernel
def loose_mixes(table: Table, pile: Pile, seat: int) -> int:
    """The mixes that, for all `seat` knows, may have sent a card to some other pile."""
    present, loose = 0, 0
    at = top_of(table, pile)
    while at != pile.number:
        present |= table.slots[at].mixes[seat]
        at = table.slots[at].below
    while present:
        bit, inside = present & -present, 0
        members = table.members[seat][lowest_bit(bit)]
        at = top_of(table, pile) if members <= pile.size else pile.number
        while at != pile.number:
            inside += table.slots[at].mixes[seat] & (bit | loose) == bit
            at = table.slots[at].below
        if inside != members:
            loose |= bit
        present ^= bit
    return loose


@kernel
def _keep_only(table: Table, slot: Slot, seat: int, kept: int) -> None:
    dropped = slot.mixes[seat] & ~kept
    _set_mixes(slot, seat, slot.mixes[seat] & kept)
    while dropped:
        table.members[seat][lowest_bit(dropped)] -= 1
        dropped &= dropped - 1


@kernel
def _drop_inner_mixes(table: Table, pile: Pile, seat: int) -> None:
    """Where a pile's order does not matter, nor do mixes that lie wholly within it."""
    loose = loose_mixes(table, pile, seat)
    pile.single_mix_for &= ~(1 << seat)
    at = top_of(table, pile)
    while at != pile.number:
        _keep_only(table, table.slots[at], seat, loose)
        at = table.slots[at].below


@kernel
def mix(table: Table, pile: Pile, first: int, seat: int) -> None:
    """`seat` can no longer tell apart the pile's cards from slot `first` down."""
    is_whole, count, earlier, latest = first == top_of(table, pile), 0, 0, -1
    at = first
    while at != pile.number:
        mixes = table.slots[at].mixes[seat]
        count, earlier, latest = count + 1, earlier | mixes, latest & mixes & -mixes
        at = table.slots[at].below
    if count < 2 or latest:
        return
    if earlier and is_whole:
        _drop_inner_mixes(table, pile, seat)
    bit = new_mix(table, seat, count)
    at = first
    while at != pile.number:
        slot = table.slots[at]
        slot.mixes[seat] |= bit
        slot.unseen_by |= 1 << seat
        at = slot.below
    pile.single_mix_for = pile.single_mix_for & ~(1 << seat) | (is_whole and not earlier) << seat


@kernel
def new_mix(table: Table, seat: int, count: int) -> int:
    """The bit for a mix of so many cards."""
    if table.mixes_used[seat] == MOST_MIXES:
        _make_room(table, seat)
    place = MOST_MIXES - table.mixes_used[seat]
    table.mixes_used[seat] += 1
    table.members[seat][place] = count
    return 1 << place


@kernel
def _make_room(table: Table, seat: int) -> None:
    """Drop the mixes that no longer hide anything. If too many do, old ones are merged."""
    place = MOST_MIXES
    while place > MOST_MIXES - table.mixes_used[seat]:
        if table.members[seat][place] < 2:
            _remove_mix(table, seat, place, False)
        else:
            place -= 1
    while table.mixes_used[seat] > _MOST_KEPT:
        _remove_mix(table, seat, MOST_MIXES - _FIRST_SHUFFLES, True)
    for number in range(table.piles):
        pile_at(table, number).single_mix_for &= ~(1 << seat)


@kernel
def _remove_mix(table: Table, seat: int, place: int, is_merged: bool) -> None:
    """Later mixes move up by a bit. If it `is_merged`, its cards join the mix before it."""
    bit, members = 1 << place, table.members[seat]
    for number in range(table.piles, table.end):
        slot = table.slots[number]
        mixes = slot.mixes[seat]
        if is_merged and mixes & bit and not mixes & bit << 1:
            mixes |= bit << 1
            members[place + 1] += 1
        _set_mixes(slot, seat, mixes & -(bit << 1) | (mixes & bit - 1) << 1)
    for later in range(place, 0, -1):
        members[later] = members[later - 1]
    table.mixes_used[seat] -= 1


@kernel
def _take_shortcut(table: Table, slot: Slot, other: Slot, seat: int, is_picked: bool) -> bool:
    """Where the two cards' ways meet twice and only `slot` was mixed between, change them over."""
    own, others = slot.mixes[seat], other.mixes[seat]
    meetings = own & others | _SAME_FACE * (slot.face == other.face)
    meetings |= _SAME_HAND * (is_picked and slot.pile == other.pile)
    detour = 0
    while meetings & meetings - 1:
        later = meetings & -meetings
        meetings ^= later
        between = (meetings & -meetings) - 2 * later
        if not others & between:
            detour |= own & between
    if detour:
        _set_mixes(slot, seat, own ^ detour)
        _set_mixes(other, seat, others | detour)
        pile_at(table, other.pile).single_mix_for &= ~(1 << seat)
    return detour != 0


@kernel
def _simplify_route(table: Table, slot: Slot, seat: int, is_picked: bool) -> None:
    """Take a card that comes to light to have come by the most direct way that it could have.

    A rival who is known to hold an Ace plays one. Were the seat told that it was the other Ace,
    just drawn, it would know more than it has seen.
    """
    if is_picked:
        pile = pile_at(table, slot.pile)
        _drop_inner_mixes(table, pile, seat)
        at = top_of(table, pile)
        while at != pile.number:
            _take_shortcut(table, slot, table.slots[at], seat, True)
            at = table.slots[at].below
    is_shortened = True
    while is_shortened and slot.mixes[seat] & slot.mixes[seat] - 1:
        is_shortened = False
        for number in range(table.piles, table.end):
            is_shortened |= _take_shortcut(table, slot, table.slots[number], seat, is_picked)


@kernel
def see(table: Table, slot: Slot, seats: int, is_picked: bool) -> None:
    """The `seats` see a card. It `is_picked` if it is one of several that have no order."""
    slot.ever_seen_by |= seats
    seats &= slot.unseen_by
    while seats:
        seat = lowest_bit(seats)
        seats &= seats - 1
        mixes = slot.mixes[seat]
        if is_picked or mixes & mixes - 1:
            _simplify_route(table, slot, seat, is_picked)
            _keep_only(table, slot, seat, 0)
        else:
            table.members[seat][lowest_bit(mixes)] -= 1
            slot.mixes[seat] = 0
            slot.unseen_by ^= 1 << seat


@library_function(ABOUT, writes=(0,))
def redeal(table: Table, seat: int, key: int) -> None:
    """Give new faces to the cards that `seat` cannot tell, in a way that it cannot rule out.

    Only the first mix of each face and the sizes of the flows are used, and the seat knows both.
    """
    work, flows, count = table.work, scratch(_Flows), 0
    for number in range(table.piles, table.end):
        slot = table.slots[number]
        mixes, later = slot.mixes[seat], 0
        if not mixes:
            continue
        while mixes:
            place = lowest_bit(mixes)
            flows.between[place][later] += 1
            mixes, later = mixes & mixes - 1, place
        work.face[count], work.key[count] = slot.face, slot.key
        work.next_mix[count], work.mixes[count] = later, 0
        count += 1
        pile_at(table, slot.pile).counts[slot.face] -= 1
    for place in range(MOST_MIXES, MOST_MIXES - table.mixes_used[seat], -1):
        if table.members[seat][place]:
            _mix_again(table, seat, place, flows.between[place], count, keyed(key, place))
    for number in range(table.piles):
        if not pile_at(table, number).is_ordered:
            _regroup(table, pile_at(table, number), seat)


@kernel
def _rank(work: Work, card: int, key: int) -> int:
    return keyed(key, work.key[card] << 16 | work.face[card])


@kernel
def _mix_again(table: Table, seat: int, place: int, flows: list[int], count: int, key: int) -> None:
    work, members = table.work, 0
    for card in range(count):
        if work.next_mix[card] == place:
            work.mixes[card] |= 1 << place
            add_to_sort(work, members, card, _rank(work, card, key))
            members += 1
    sort(work, members)
    # `sort` uses only part of a rank, and leaves ties as the cards truly lay.
    for start in range(1, members):
        card, at = work.ranked[start], start
        while at and _rank(work, work.ranked[at - 1], key) > _rank(work, card, key):
            work.ranked[at], at = work.ranked[at - 1], at - 1
        work.ranked[at] = card
    for later in range(1, place):
        for _ in range(flows[later]):
            members -= 1
            work.next_mix[work.ranked[members]] = later
    for number in range(table.piles, table.end):
        slot = table.slots[number]
        if slot.mixes[seat] & -slot.mixes[seat] == 1 << place:
            members -= 1
            card = work.ranked[members]
            slot.face, slot.key, slot.mixes[seat] = (
                work.face[card],
                work.key[card],
                work.mixes[card],
            )
            pile_at(table, slot.pile).counts[slot.face] += 1


@kernel
def _regroup(table: Table, pile: Pile, seat: int) -> None:
    if pile.viewers >> seat & 1 or not pile.size:
        return
    empty(table, pile)
    for number in range(table.piles, table.end):
        if table.slots[number].pile == pile.number:
            link(table, pile, table.slots[number], pile.number)

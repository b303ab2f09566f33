"""The records that the engine plays a game file with, built from those that the file declares.

A game with piles or questions is played on a `Table` record inside the hidden one, which has the
State's own fields and the true piles. Its rules get that as their `state`. After each step, the
real State is filled with what the seat to move may see of it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from ..compiled.checked.lists import CountedList, ShortenedList
from ..compiled.records import Field, Int16, Int32, Record, array, offset_of, size_of, size_with
from ..compiled.views import WHOLE_NUMBER, ListView, RecordView, view_of
from ..contract.actions import CARD_IDS, MAX_ROWS, Options
from ..contract.chance import mix
from ..contract.decks import Stock
from ..contract.records import MAX_SEATS
from ..rules.values import Source, number
from .asking import MOST_OPTIONS
from .declaration import (
    RIVALS,
    Game,
    cards_of,
    decks_of,
    has_table,
    is_each_seats,
    most_rounds,
    own_fields,
    piles_of,
    seat_counts,
    seat_lists,
)
from .fields import PerSeat
from .moves import EVERYONE, OWNER
from .piles import table
from .piles.moving import NO_REFILL, Layout
from .piles.showing import KnownPile
from .piles.views import known_view, true_views
from .records import Card, State

Slots = dict[str, tuple[int, Any]]


class _LargeStock(Record):
    rows: int
    size: int
    row: list[Int16] = array(table.MOST_CARDS)
    copy: list[Int16] = array(table.MOST_CARDS)
    key: list[Int32] = array(table.MOST_CARDS)


class _Rivals(Record):
    count: int
    seats: list[int] = array(MAX_SEATS)


def extended(
    base: type[Record],
    types: Mapping[str, Any],
    lengths: Mapping[str, Any] = {},
    seen_as: Callable[[Any, Slots], Slots] | None = None,
) -> Any:
    """A subclass of `base` with more fields.

    `seen_as(record, slots)` returns the fields that compiled code is to see with another type, and
    any that it is to see in addition.
    """
    namespace = {"__module__": __name__, "__annotations__": dict(types), **lengths}

    def adapt(record: Any, view: RecordView) -> RecordView:
        slots = base._adapt_view.__func__(record, view).slots  # type: ignore[attr-defined]
        slots = slots | (seen_as(record, slots) if seen_as else {})
        return RecordView(base.__name__, view.size, slots, view.writable)

    return type(base)(base.__name__, (base,), namespace | {"_adapt_view": classmethod(adapt)})  # type: ignore[misc]


def _cut(slots: Slots, name: str, count_at: int) -> tuple[int, Any]:
    offset, whole = slots[name]
    return offset, ShortenedList(whole, count_at - offset)


def _as_stored(record: Any, names: Any) -> dict[str, Any]:
    return {name: Annotated[Any, record._layout[name]] for name in names}


def face_record(game: Game) -> Any:
    """A card of any deck, with the columns of all."""
    types: dict[str, Any] = {}
    declared: dict[str, Field] = {}
    for card in cards_of(game).values():
        types |= _as_stored(card, own_fields(card, Card))
        declared |= card._declared
    face = extended(Card, types)
    face._declared |= declared
    return face


def rules_record(game: Game, face: Any) -> Any:
    """The game's Rules, with the round cap and with room for each deck's physical cards."""
    is_fixed = not callable(game.max_rounds)
    cap = number(
        "A game still going after this many rounds ends as stalled."
        + ("" if is_fixed else " At 0, it is worked out from the other rules."),
        0 if callable(game.max_rounds) else game.max_rounds,
        within=(int(is_fixed), most_rounds(game)),
        source=Source.DERIVED,
    )
    decks = {name: replace(deck, stock=f"_stock_{name}") for name, deck in decks_of(game).items()}
    stock = _LargeStock if piles_of(game) else Stock
    types: dict[str, Any] = {"max_rounds": int, **{deck.stock: stock for deck in decks.values()}}
    lengths = {"max_rounds": cap}
    if piles_of(game):
        decks = {name: replace(deck, most_cards=table.MOST_CARDS) for name, deck in decks.items()}
        types |= {"_start": Layout, "_faces": list[face]}
        lengths["_faces"] = array(table.MOST_FACES)
    if has_table(game):
        types[RIVALS], lengths[RIVALS] = list[_Rivals], array(MAX_SEATS)

    def seen_as(record: Any, slots: Slots) -> Slots:
        each = CountedList(RIVALS, WHOLE_NUMBER, MAX_SEATS, WHOLE_NUMBER.bitwidth // 8)
        rivals = ListView(RIVALS, each, MAX_SEATS, size_of(_Rivals), False)
        slots = slots | {RIVALS: (slots[RIVALS][0], rivals)}
        counts = {name: "players" for name, field in record._declared.items() if field.shape}
        counts |= {name: deck.stock for name, deck in decks.items()}
        counts.pop("_faces", None)
        return {name: _cut(slots, name, slots[count][0]) for name, count in counts.items()}

    record = extended(game.rules, types, lengths, seen_as if has_table(game) else None)
    record._declared |= decks
    return record


def _pile_numbers(game: Game) -> dict[str, range]:
    numbers, count = {}, 0
    for name in piles_of(game):
        numbers[name] = range(
            count, count + (seat_counts(game)[-1] if is_each_seats(game, name) else 1)
        )
        count = numbers[name].stop
    return numbers


def _pile_slots(game: Game, slots: Slots, first: int, pile: RecordView) -> Slots:
    found: Slots = {}
    for name, numbers in _pile_numbers(game).items():
        offset = first + numbers[0] * pile.size
        found[name] = offset, pile
        if is_each_seats(game, name):
            whole = ListView(name, pile, len(numbers), pile.size, False)
            found[name] = offset, ShortenedList(whole, slots["_players"][0] - offset)
    return found


def shared_record(game: Game) -> Any:
    """The fields that the State and the Table both begin with."""
    own = [name for name in own_fields(game.state, State) if name not in piles_of(game)]
    types = _as_stored(game.state, own)
    for name in own:
        if isinstance(game.state._declared.get(name), PerSeat):
            types[name] = Annotated[Any, game.state._layout[name]._type_ * seat_counts(game)[-1]]

    def seen_as(record: Any, slots: Slots) -> Slots:
        return {
            name: _cut(slots, name, slots["_players"][0]) for name in ("role", *seat_lists(game))
        }

    more = {"turn_seat": int, "_players": int, "_numbered_move": int}
    return extended(State, types | more, seen_as=seen_as)


def state_record(game: Game, shared: Any, face: Any) -> Any:
    types: dict[str, Any] = {
        "_asked": int,
        "_is_sealed": bool,
        "_option_count": int,
        "_options": list[int],
    }
    lengths = {"_options": array(MOST_OPTIONS)}
    if not (numbers := _pile_numbers(game)):
        return extended(shared, types, lengths)
    for name in numbers:
        types[name] = KnownPile
        if is_each_seats(game, name):
            types[name], lengths[name] = list[KnownPile], array(len(numbers[name]))
    types["_faces"], lengths["_faces"] = list[face], array(table.MOST_FACES)

    def seen_as(record: Any, slots: Slots) -> Slots:
        first = slots[next(iter(numbers))][0]
        piles = _pile_slots(game, slots, first, known_view(view_of(face, False)))
        return piles | {"_first_pile": (first, view_of(KnownPile, True))}

    return extended(shared, types, lengths, seen_as)


def table_record(game: Game, shared: Any, face: Any) -> Any:
    """The true position. Only the bytes up to its last card are kept from one step to the next."""
    types: dict[str, Any] = {"_key": int, "_turn": int, "_rolls": list[Int32], "_asking": int}
    types |= {"_is_setting_up": bool, "_began": int, "_action": int}
    lengths = {"_rolls": array(MAX_SEATS)}
    if not (count := sum(map(len, _pile_numbers(game).values()))):
        return extended(shared, types | {"options": Options}, lengths)
    types |= {"_offered": list[Int16], "_first_face": list[int], "_piles": list[table.Pile]}
    lengths |= {"_offered": array(table.MOST_FACES), "_first_face": array(CARD_IDS // MAX_ROWS)}

    def seen_as(record: Any, slots: Slots) -> Slots:
        card, pile = true_views(view_of(face, False))
        cards = slots["_table"][0], view_of(table.Table, False).slots["slots"]
        all_cards = ListView("cards", card, cards[1][1].length, card.size, False)
        piles = _pile_slots(game, slots, slots["_piles"][0], pile)
        return piles | {"_cards": (cards[0] + cards[1][0], all_cards)}

    types |= {"_table": table.Table, "options": Options}
    return extended(shared, types, lengths | {"_piles": array(count + 1)}, seen_as)


def used_bytes(state: Any, hidden: Any, rules: Any) -> tuple[int, int]:
    played = hidden._layout["_played"]
    if "_table" not in played._layout:
        return size_of(state), offset_of(hidden, "_played") + offset_of(played, "options")
    start = rules._start
    slots = offset_of(table.Table, "slots") + (start.piles + start.cards) * size_of(table.Slot)
    return (
        size_with(state, start.faces),
        offset_of(hidden, "_played") + offset_of(played, "_table") + slots,
    )


def prepare_table(game: Game, rules: Any) -> Iterator[str]:
    """Fill in the rules' `rivals`, faces and piles. Yields what does not fit."""
    players = rules.players
    for seat in range(players):
        rules.rivals[seat].count = players - 1
        rules.rivals[seat].seats[: players - 1] = [(seat + n) % players for n in range(1, players)]
    if not (numbers := _pile_numbers(game)):
        return
    start = rules._start
    stocks = {deck: getattr(rules, f"_stock_{deck}") for deck in decks_of(game)}
    rows = [(deck, row) for deck, stock in stocks.items() for row in range(stock.rows)]
    if len(rows) > table.MOST_FACES:
        yield f"The decks have {len(rows)} rows in all, and the limit is {table.MOST_FACES}."
        return
    for face, (deck, row) in enumerate(rows):
        card = getattr(rules, deck)[row]
        for column in card._layout:
            setattr(rules._faces[face], column, getattr(card, column))
    faces, cards = {row: face for face, row in enumerate(rows)}, []
    for name, pile in piles_of(game).items():
        refills = numbers.get(pile.refill, [NO_REFILL])
        for seat, place in enumerate(numbers[name]):
            rule = start.rules[place]
            rule.viewers = {EVERYONE: (1 << players) - 1, OWNER: 1 << seat}.get(pile.seen_by, 0)
            rule.is_ordered, rule.refill = pile.ordered, refills[seat % len(refills)]
            for deck in pile.holds if seat < players else ():
                stock = stocks[deck]
                copies = zip(stock.row[: stock.size], stock.key, strict=False)
                cards += [(faces[deck, row], mix(key, place) >> 32, place) for row, key in copies]
    if len(cards) > table.MOST_CARDS:
        yield f"The piles start with {len(cards):,} cards, and the limit is {table.MOST_CARDS:,}."
        return
    start.piles = sum(map(len, numbers.values())) + 1
    start.faces, start.cards = len(rows), len(cards)
    for place, card in enumerate(cards):
        start.face[place], start.key[place], start.pile[place] = card

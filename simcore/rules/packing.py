"""From a rule book to the flat record that compiled code reads."""

from collections.abc import Collection, Mapping
from typing import Any

from ..compiled.checked.names import name_key
from ..contract.actions import card_id
from ..contract.chance import key_of
from ..contract.decks import Stock
from ..errors import InputError, find, fold, refuse
from .book import RuleBook
from .conditions import Setting
from .drawings import Drawing
from .headers import COPIES, NAME
from .paths import join_path
from .values import Reference, Scalar, Value


def pack(book: RuleBook, mode: str, players: int) -> Any:
    """Refuses what the record cannot hold or the game cannot play: kernels check neither."""
    game = book.game
    record: Any = game.rules()
    record.players = players
    record.mode = [known.name for known in game.modes].index(mode)
    for name, declared in game.values.items():
        table = book.values[name]
        if declared.shape:
            for seat in range(players):
                getattr(record, name)[seat] = declared.stored(
                    table[Setting(mode, players, seat + 1)]
                )
        elif isinstance(declared, Drawing):
            setattr(record, name, declared.drawn(name, table[Setting(mode, players, 0)], players))
        else:
            setattr(record, name, declared.stored(table[Setting(mode, players, 0)]))
    refuse([problem for deck in game.decks for problem in _pack_deck(book, deck, record)])
    game.prepare(record)
    refuse(list(game.check(record)))
    return record


def deck_problems(
    book: RuleBook, flawed: Mapping[str, Collection[str]], unreadable: Collection[str]
) -> list[str]:
    """What `pack` would add to the problems of tables that were only partly read."""
    record, problems = book.game.rules(), []
    for deck, columns in book.game.columns.items():
        needed = {deck, *(each.deck for each in columns.values() if isinstance(each, Reference))}
        if needed.isdisjoint(unreadable):
            problems += _pack_deck(book, deck, record, flawed.get(deck, ()))
    return problems


def _pack_deck(book: RuleBook, deck: str, record: Any, flawed: Collection[str] = ()) -> list[str]:
    declared, cards = book.game.decks[deck], book.decks[deck]
    copies = [int(card[COPIES] or 0) for card in cards.values()]
    if len(cards) > declared.shape[0] or sum(copies) > declared.most_cards:
        return [
            f"{book.places.get((deck, ''), deck)} has {sum(copies)} cards in {len(cards)} rows; "
            f"the limit is {declared.most_cards} cards in {declared.shape[0]} rows."
        ]
    stock: Stock = getattr(record, declared.stock)
    stock.rows = len(cards)
    problems = []
    for row, (name, card) in enumerate(cards.items()):
        packed = getattr(record, deck)[row]
        packed.id = card_id(list(book.game.decks).index(deck), row)
        if NAME in packed._layout:
            packed.name = name_key(name)
        for column, value in book.game.columns[deck].items():
            if book.game.house and column in book.game.house.columns:
                continue
            try:
                setattr(packed, column, _stored(book, value, card[column]))
            except InputError as error:
                problems.append(f"{_place(book, deck, name, column)}: {error}")
        if name not in flawed:
            problems += [f"{_place(book, deck, name)}: {why}" for why in declared.check(packed)]
        for copy in range(copies[row]):
            stock.row[stock.size], stock.copy[stock.size] = row, copy
            stock.key[stock.size] = key_of(f"{fold(name)}\n{copy}") >> 32
            stock.size += 1
    return problems


def _place(book: RuleBook, deck: str, name: str, *column: str) -> str:
    if (deck, name) not in book.places:
        return join_path(deck, name, *column)
    return ", column ".join([f"{book.places[deck, name]} ({name})", *column])


def _stored(book: RuleBook, declared: Value, value: Scalar) -> Any:
    if not isinstance(declared, Reference):
        return declared.stored(value)
    if value is None:
        return -1
    names = list(book.decks[declared.deck])
    return names.index(find(str(value), names, f"card in {declared.deck}"))

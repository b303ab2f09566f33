"""The values and cards that a rules file sets on top of what it extends."""

from collections.abc import Mapping
from pathlib import Path

from ..errors import InputError, find, fold, listed
from .book import RuleBook
from .changes import Change, change_cards, change_value, matching_cards
from .grids import tidy
from .headers import COPIES
from .paths import Part, flatten, join_path
from .tables import name_problem

_STEPS = ("+=", "-=")


def _change(path: list[Part], written: object) -> Change:
    text = str(written).strip()
    if isinstance(written, Mapping | list):
        raise InputError(f"{join_path(*(part.text for part in path))} takes one value.")
    if text.startswith(_STEPS):
        return Change("", path, text[:2], text[2:].strip())
    return Change("", path, "=", text)


def with_written_value(book: RuleBook, name: str, written: object, folder: Path) -> RuleBook:
    """Steps such as "+=1" are taken after whatever is set outright."""
    cases = dict(flatten(written))
    steps = {case: given for case, given in cases.items() if str(given).startswith(_STEPS)}
    outright = {case: given for case, given in cases.items() if case not in steps}
    book = book.with_value(name, outright if steps else written, folder)
    for case, given in steps.items():
        book, _ = change_value(book, name, _change([Part(name), Part(case)], given))
    return book


def with_written_cards(book: RuleBook, deck: str, written: object, problems: list[str]) -> RuleBook:
    """`written` maps a card's name, or a pattern with `*`, to the cells to set."""
    if not isinstance(written, Mapping) or not all(isinstance(c, dict) for c in written.values()):
        problems.append(
            f"A card's value is written {deck}.CARD.COLUMN = VALUE, and a deck's file is named "
            "under [decks]."
        )
        return book
    for name, cells in written.items():
        # TOML needs quotes around *, so here they cannot tell a pattern from a name.
        card = Part(tidy(name), quoted=fold(tidy(name)) in map(fold, book.decks[deck]))
        try:
            book = _with_room_for(book, deck, card, cells)
        except InputError as error:
            problems.append(str(error))
            continue
        for column, given in cells.items():
            try:
                book = change_cards(book, deck, _change([Part(deck), card, Part(column)], given))[0]
            except InputError as error:
                problems.append(str(error))
    return book


def _with_room_for(book: RuleBook, deck: str, card: Part, cells: Mapping[str, object]) -> RuleBook:
    """A card is new only if it has every cell that it needs, so a misspelt name adds none."""
    columns = book.game.columns[deck]
    try:
        matching_cards(card, book.decks[deck], deck)
    except InputError as error:
        if "*" in card.text:
            raise
        given = {find(key.replace("-", "_"), columns, f"column of {deck}") for key in cells}
        needed = [c for c in columns if c == COPIES or not columns[c].optional]
        if missing := [column for column in needed if column not in given]:
            raise InputError(f"{error} A new card also needs {listed(missing)}.") from None
        if problem := name_problem(card.text):
            raise InputError(f"A new card in {deck}: {problem}") from None
        if len(book.decks[deck]) >= (most := book.game.decks[deck].shape[0]):
            raise InputError(f"{card.text!r} is past the limit of {most} rows in {deck}.") from None
        blank = {column: declared.default for column, declared in columns.items()}
        return book.with_deck(deck, {**book.decks[deck], card.text: blank})
    return book

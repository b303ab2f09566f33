"""Reading RULES: a built-in game's name, a game's .py file, a rules folder or a file in one."""

import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..errors import InputError, fold, suggest
from ..files import home_expanded
from ..registry import find_game, game_in_file, game_names
from .book import built_in
from .card_versions import decks_in
from .changes import Changes, read_changes
from .deck_files import READABLE
from .headers import Caution
from .house_rules import HOUSE, is_house_change
from .layering import Layers
from .layouts import DECKS
from .rules_files import EXTENDS, RULES_FILE, read_rules_file
from .ruleset import RuleSet, settle_mode, tweaked
from .workbooks import SUFFIXES

log = logging.getLogger(__name__)

MOST_FILES_EXTENDED = 20


class OnlyCardsError(InputError):
    """A file of cards was given for a whole rule set."""


def _only_cards(path: Path) -> OnlyCardsError:
    return OnlyCardsError(
        f"{path} holds only cards. Name it in a {RULES_FILE} beside it, with a line such as "
        f'DECK = "{path.name}" under [{DECKS}]. `init GAME DIR --xlsx` writes both files.'
    )


def load_rules(
    rules: str | os.PathLike[str],
    *,
    mode: str | None = None,
    players: int | None = None,
    changes: Changes = (),
    house: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
) -> RuleSet:
    """Read and check a rule set.

    `rules` is a built-in game's name, a game's .py file, a rules folder, or its rules file or
    workbook. `changes` is {path: value}, where a value may be "+=1" or "-=1", or texts such as
    "projects.*.cost+=1". `house` is the file of a house rule to lay over the game, or several.
    """
    files = [house] if isinstance(house, str | os.PathLike) else house
    parsed = [change for file in files for change in read_changes({HOUSE: os.fspath(file)})]
    parsed += read_changes(changes)
    layers, added = _find(rules, Path(), ()), list(filter(is_house_change, parsed))
    for change in added:
        layers.add_house_rule(home_expanded(change.given))
    book = layers.finished()
    path = home_expanded(rules)
    if path.suffix.lower() in SUFFIXES and path.is_file() and not layers.reader.has_read(path):
        raise _only_cards(path)
    for caution in book.cautions:
        log.warning("%s", caution.text)
    mode, players = settle_mode(book.game, *layers.table_for(mode, players))
    others = [change.text for change in parsed if change not in added]
    return tweaked(book, mode, players, str(rules), others, (each.text for each in added))


def load_cards(path: str | os.PathLike[str], rules: RuleSet) -> RuleSet:
    """`rules`, with the decks that a workbook or a card table holds in place of their own."""
    layers, (files, left_over) = Layers(rules.book), decks_in(home_expanded(path), rules.book)
    for deck, file in files.items():
        layers.read_deck(deck, file)
    book = layers.finished()
    unread = [
        Caution(f"{path}, sheet {sheet}, is not read. To use it, name the sheet after its deck.")
        for sheet in left_over
    ]
    book = replace(book, values=rules.book.values, cautions=(*book.cautions, *unread))
    for caution in book.cautions:
        log.warning("%s", caution.text)
    return RuleSet(book, rules.mode, rules.players, str(path), (), rules.lookup)


def _find(rules: str | os.PathLike[str], folder: Path, children: tuple[Path, ...]) -> Layers:
    """`children` are the files that extend this one, and `folder` is where the last of them is."""
    path = folder / home_expanded(rules)
    if isinstance(rules, str) and fold(rules).replace("_", "-") in game_names():
        if (path / RULES_FILE).is_file() and not _is_among(path / RULES_FILE, children):
            raise InputError(
                f"{rules} is both a built-in game and a rules folder here. "
                f"Write ./{rules} for the folder, or rename it to play the built-in game."
            )
        return Layers(built_in(find_game(rules)))
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        hint = suggest(str(rules), game_names())
        asker, called = (f"{children[-1]}: ", path) if children else ("", rules)
        raise InputError(
            f"{asker}There is no built-in game, folder or file called {str(called)!r}. {hint}"
        )
    if path.is_dir():
        return _read_file(path / RULES_FILE, children)
    if path.suffix.lower() in SUFFIXES:
        if children or not path.with_name(RULES_FILE).exists():
            raise _only_cards(path)
        return _read_file(path.with_name(RULES_FILE), children)
    if path.suffix.lower() in READABLE:
        raise _only_cards(path)
    return _game_file(path) if path.suffix.lower() == ".py" else _read_file(path, children)


def _is_among(path: Path, others: tuple[Path, ...]) -> bool:
    return path.resolve() in [other.resolve() for other in others]


def _game_file(path: Path) -> Layers:
    layers = Layers(built_in(game_in_file(path)))
    layers.offer_tables_beside(path)
    return layers


def _read_file(path: Path, children: tuple[Path, ...]) -> Layers:
    if _is_among(path, children):
        loop = " extends ".join(map(str, (*children, path)))
        raise InputError(f"These files extend each other in a loop: {loop}.")
    if len(children) > MOST_FILES_EXTENDED:
        raise InputError(
            f"{children[0]} extends a chain of more than {MOST_FILES_EXTENDED} files, "
            "which is the limit."
        )
    written = read_rules_file(path)
    layers = _base(path, written, (*children, path))
    layers.add(path, written)
    return layers


def _base(path: Path, written: dict[str, Any], chain: tuple[Path, ...]) -> Layers:
    named = {key: written[key] for key in (EXTENDS, "game") if key in written}
    if not named:
        meant = [k for k in written if get_close_matches(fold(k), (EXTENDS, "game"), cutoff=0.7)]
        hint = f" Is {meant[0]!r} a misspelling?" if meant else ""
        raise InputError(
            f'{path}: It must say which game it is for, as in game = "{game_names()[0]}", '
            f'or what it builds on, as in {EXTENDS} = "other.toml".{hint}'
        )
    bases = []
    for key, name in named.items():
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"{path}: {key} must be one name in quotes, not {name!r}.")
        if key == EXTENDS or name.lower().endswith(".py"):
            bases.append(_find(name, path.parent, chain))
            continue
        try:
            bases.append(Layers(built_in(find_game(name))))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    first, last = bases[0].book.game, bases[-1].book.game
    if first.name != last.name:
        raise InputError(f"{path} is for {last.title}, but it extends rules for {first.title}.")
    return bases[0]

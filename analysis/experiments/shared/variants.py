"""Reading what `--try` takes: changes, another rule set, or a file of cards."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ....simcore.engine.match import Match
from ....simcore.errors import InputError, fold
from ....simcore.rules.changes import Change, read_changes
from ....simcore.rules.deck_files import READABLE
from ....simcore.rules.house_rules import is_house_change
from ....simcore.rules.loading import load_rules
from ....simcore.rules.rules_files import RULES_FILE
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.typed_text import read_whole_number
from ....simcore.rules.values import Scalar
from ...runner.setup import SetUp
from ...runner.tables import Seating
from ...runner.weights import split_weights

VariantGiven = RuleSet | str | os.PathLike[str] | Mapping[str, object]
log = logging.getLogger(__name__)
PLAYERS = "players"


@dataclass(frozen=True)
class Variant:
    """A rule set that is compared with the baseline.

    `changes` are what made it from the baseline, unless it is a rule set of its own. `name` is its
    folder's, its file's or its house rule's, if it has one of those.
    """

    label: str
    rules: RuleSet
    changes: tuple[Change, ...] = ()

    @property
    def name(self) -> str:
        if len(self.changes) == 1 and is_house_change(self.changes[0]):
            return Path(self.changes[0].given).stem
        if self.changes or self.label != self.rules.origin:
            return ""
        path = Path(os.path.normpath(self.rules.lookup.folder.absolute() / self.label))
        path = path.parent if path.name == RULES_FILE else path
        return path.stem if path.suffix.lower() in (".toml", ".py", *READABLE) else path.name


def read_variant(
    base: RuleSet, given: VariantGiven, load: Callable[..., RuleSet] = load_rules
) -> Variant:
    if isinstance(given, RuleSet):
        return _other_rules(base, _label_of(base, given), given)
    if isinstance(given, Mapping) or (
        isinstance(given, str) and "=" in given and not os.path.exists(base.lookup.folder / given)  # noqa: PTH110
    ):
        changes = read_changes(given)
        label = "; ".join(change.text for change in changes) or "no change"
        return Variant(label, with_changes(base, changes), tuple(changes))
    try:
        other = load(given) if str(given).strip() else None
    except InputError as error:
        if os.path.exists(given):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise
        raise InputError(f"{error} Or write a change, as PATH=VALUE.") from None
    if other is None:
        raise InputError("--try takes a change, written PATH=VALUE, or another rule set.")
    if _is_same_game(base, other) and Path(given).suffix.lower() in READABLE:
        # Cards have no mode or player count of their own.
        other = RuleSet(other.book, base.mode, base.players, other.origin, (), other.lookup)
    elif _is_same_game(base, other) and (other.mode, other.players) != (base.mode, base.players):
        log.warning(
            "%s is played like the baseline, in the %s mode with %d players.",
            *(given, base.mode, base.players),
        )
        other = load(given, mode=base.mode, players=base.players)
    if table := base.book.table:
        # The same table, as the variant's own file has it or else as the baseline's does.
        book = replace(other.book, tables={**base.book.tables, **other.book.tables})
        other = RuleSet(book, other.mode, other.players, other.origin, other.changes, other.lookup)
        other = Seating(table, table, base.mode, base.players).rules_from(other)
    return _other_rules(base, str(given), other)


def _label_of(base: RuleSet, rules: RuleSet) -> str:
    shared = len(base.changes) if rules.changes[: len(base.changes)] == base.changes else 0
    parts = [] if rules.origin == base.origin else [rules.origin]
    parts += rules.changes[shared:]
    if rules.mode != base.mode:
        parts.append(f"the {rules.mode} mode")
    if rules.players != base.players:
        parts.append(f"{PLAYERS}={rules.players}")
    return "; ".join(parts) or rules.origin


def _is_same_game(base: RuleSet, other: RuleSet) -> bool:
    """A copy of a game file, such as the one that `init` makes, is the same game."""
    ours, theirs = base.game.plugin, other.game.plugin
    if ours and theirs:
        return ours.source == theirs.source
    return not ours and not theirs and other.game.name == base.game.name


def _other_rules(base: RuleSet, label: str, other: RuleSet) -> Variant:
    if other.game is base.game or (_is_same_game(base, other) and not base.game.plugin):
        return Variant(label, other)
    if _is_same_game(base, other):
        book = replace(other.book, game=base.game)
        rules = RuleSet(book, other.mode, other.players, other.origin, other.changes, other.lookup)
        return Variant(label, rules)
    if base.game.plugin and other.game.plugin:
        raise InputError(
            f"{label} plays by other code than {base.game.plugin.path}. To compare two versions "
            "of a rule, put both in one file, choose between them by a kit.switch, and --try that."
        )
    raise InputError(
        f"{label} is {other.game.title}, so it cannot be compared with {base.game.title}."
    )


def is_player_count(change: Change) -> bool:
    return [fold(part.text) for part in change.path] == [PLAYERS]


def with_changes(rules: RuleSet, changes: Iterable[Change]) -> RuleSet:
    """As `RuleSet.changed`, where `players` is a path too."""
    players, texts = rules.players, []
    for change in changes:
        if not is_player_count(change):
            texts.append(change.text)
            continue
        number = read_whole_number(change.given)
        if number is not None:
            players = {"=": number, "+=": players + number, "-=": players - number}[change.operator]
        if number is None or players < 1:
            raise InputError(f"{change.text}: players must be a whole number from 1.")
    return rules.changed(texts, players=players)


def match_with(setup: SetUp, changes: Iterable[Change], seed: int | None = None) -> Match:
    """The changes may be to the rules, to the player count or to the strategies' weights."""
    to_rules, weights = split_weights(setup.rules, setup.match.players, changes)
    return setup.match_for(with_changes(setup.rules, to_rules), seed, weights)


def differences(base: RuleSet, other: RuleSet) -> dict[str, tuple[Scalar, Scalar]]:
    """Each value in play that differs, before and after. None is a value that is not there."""
    old, new = (
        {path: each.value for path, each in rules.values.items()} for rules in (base, other)
    )
    old |= {"mode": base.mode, PLAYERS: base.players}
    new |= {"mode": other.mode, PLAYERS: other.players}
    # A value that only one side gives seat by seat is compared seat by seat.
    for side, rival in (old, new), (new, old):
        for path in [path for path in side if f"{path}.seat.1" in rival]:
            shared = side.pop(path)
            side.update({f"{path}.seat.{n}": shared for n in range(1, int(side[PLAYERS] or 0) + 1)})
    both = {path: (old.get(path), new.get(path)) for path in old | new}
    return {path: (before, after) for path, (before, after) in both.items() if before != after}


def read_differences(stored: Mapping[str, Sequence[Any]]) -> dict[str, Sequence[Any]]:
    """Stored `differences`. Release 0.2.0 kept a value for all seats apart from those for each."""
    found = dict(stored)
    for path, sides in stored.items():
        if (shared := path.rpartition(".seat.")[0]) in stored:
            both = zip(sides, stored[shared], strict=True)
            found[path] = [common if own is None else own for own, common in both]
            found.pop(shared, None)
    return {path: sides for path, sides in found.items() if sides[0] != sides[1]}

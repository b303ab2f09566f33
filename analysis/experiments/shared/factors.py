"""Reading what `--vary` takes: a path, and the settings to try for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, cast

from ....simcore.engine.match import Player
from ....simcore.errors import InputError, find, fold
from ....simcore.rules import columns
from ....simcore.rules.changes import Change, matching_cards, read_changes
from ....simcore.rules.conditions import read_condition
from ....simcore.rules.drawings import Drawing
from ....simcore.rules.paths import QUOTED, Part, join_path, split_path, unquote
from ....simcore.rules.provenance import Sourced
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.typed_text import read_whole_number
from ....simcore.rules.values import Choice, Number, Scalar, Switch, Value
from ....strategies.heuristic import read_weight
from ...formatting import shown
from ...runner.request import Varied
from ...runner.weights import weight_named
from .variants import PLAYERS

MOST_SETTINGS = 200
_WEIGHT = Value(description="A weight of a strategy.")
_EVERY_SEAT, _EVERY_COUNT = (re.compile(rf"(?i)\.{word}\.\*") for word in ("seat", "players"))
_PLAYER_COUNT = Number(description="Players.", low=1, high=99)
ROUND_CAP = "max_rounds"


@dataclass(frozen=True)
class Factor:
    """One value that an experiment varies, with the `settings` to try for it.

    `current` is None where there is no one value now, as when a wildcard covers several.
    """

    path: str
    operator: str
    settings: Sequence[Scalar]
    current: Scalar
    declared: Value

    @property
    def name(self) -> str:
        return self.path if self.operator == "=" else f"{self.path} {self.operator}"

    def change(self, setting: Scalar) -> Change:
        text = shown(setting)
        (change,) = read_changes(
            f"{self.path}{self.operator}{join_path(text) if ';' in text else text}"
        )
        return change


def texts_of(varied: Varied) -> list[str]:
    if isinstance(varied, Mapping):
        return [
            f"{path}={values if isinstance(values, str) else ','.join(map(_written, values))}"
            for path, values in varied.items()
        ]
    return [varied] if isinstance(varied, str) else list(varied)


def _written(value: object) -> str:
    return join_path(value) if isinstance(value, str) else shown(value)


def read_factors(
    rules: RuleSet,
    varied: Varied,
    steps: int | None = None,
    players: Sequence[Player] = (),
    counts: Sequence[int] = (),
) -> list[Factor]:
    """The factors that `--vary` names.

    With `steps`, a bare path is allowed: each value that it matches goes that far each way.
    `seat.*` and `players.*` then make a factor for each seat and each of the `counts`. The weights
    of `players` can be varied too.
    """
    factors: dict[str, Factor] = {}
    claimed: set[str] = set()
    counts = counts or [rules.players]
    for text in (
        t for given in texts_of(varied) for t in _spread(given, counts, steps is not None)
    ):
        try:
            weight = _weight_factor(rules, text, players)
            found, paths = (
                ([weight], [weight.path]) if weight else _read_factors(rules, text, steps)
            )
        except InputError as error:
            raise InputError(f"--vary {text}: {error}") from None
        if twice := claimed.intersection(paths):
            raise InputError(f"{min(twice)} is named by more than one --vary. Keep one.")
        claimed.update(paths)
        factors |= {factor.path: factor for factor in found}
    return list(factors.values())


def _spread(text: str, counts: Sequence[int], is_apart: bool) -> list[str]:
    """One text for each seat and count that a wildcard covers, or else one for them together."""
    if not is_apart:
        return [_EVERY_SEAT.sub("", _EVERY_COUNT.sub("", text))]
    by_count = {n: _EVERY_COUNT.sub(f".players.{n}", text) for n in counts}
    named = re.search(r"\.players\.(\d+)", text)
    texts = (
        _EVERY_SEAT.sub(f".seat.{seat + 1}", each)
        for count, each in by_count.items()
        for seat in range(int(named[1]) if named else count)
    )
    return list(dict.fromkeys(texts))


def _weight_factor(rules: RuleSet, text: str, players: Sequence[Player]) -> Factor | None:
    parts, rest = split_path(text)
    if not (weight := weight_named(rules, players, parts)):
        return None
    if not rest.startswith("="):
        raise InputError("A weight has no natural step. List its values, as in noise=0,0.5,1.")
    now = {player.settings[weight.name] for player in players if weight.applies_to(player)}
    settings = sorted(dict.fromkeys(n for item in rest[1:].split(",") for n in _decimals(item)))
    if len(settings) > MOST_SETTINGS:
        raise InputError(f"It must have 1 to {MOST_SETTINGS} values.")
    current: Any = now.pop() if len(now) == 1 else None
    return Factor(weight.path, "=", cast(Any, settings), current, _WEIGHT)


def _decimals(item: str) -> list[float]:
    stretch = re.fullmatch(r"(.+?)\.\.([^:]+)(?::(.*))?", item)
    given = stretch.groups(default="1") if stretch else (item, item, "1")
    first, last, step = (Decimal(str(read_weight("weight", each)[1])) for each in given)
    if first > last or step <= 0 or (last - first) / step >= MOST_SETTINGS:
        raise InputError(
            f"{item!r} should be a number, or up to {MOST_SETTINGS} of them, as in 0..2:0.5."
        )
    return [float(first + n * step) for n in range(int((last - first) / step) + 1)]


def _read_factors(rules: RuleSet, text: str, steps: int | None) -> tuple[list[Factor], list[str]]:
    parts, rest = split_path(text)
    matched = list(_matches(rules, parts))
    paths = [path for path, _, _ in matched]
    if not rest:
        if steps is None:
            raise InputError("Say which values to try, as in PATH=1..8, 0..20:5 or a,b,c.")
        factors = [around(*each, steps) for each in matched]
        if not (factors := [factor for factor in factors if len(factor.settings) > 1]):
            raise InputError("It has no natural step, so list its values, as in PATH=a,b,c.")
        return factors, paths
    operator, _, given = rest.partition("=")
    declared = matched[0][2]
    if operator and not isinstance(declared, Number):
        raise InputError(f"It is not a number, so it takes = and not {operator}=.")
    path = paths[0] if len(paths) == 1 else text[: -len(rest)].strip()
    values = {value for _, value, _ in matched}
    current = 0 if operator else values.pop() if len(values) == 1 else None
    return [
        Factor(
            path, f"{operator}=", _settings(given, declared, rules.lookup.folder), current, declared
        )
    ], paths


def around(path: str, current: Scalar, declared: Value, steps: int) -> Factor:
    """A number's neighbours, or all of a switch's or a choice's settings.

    A decimal's step is a tenth of itself.
    """
    settings: list[Scalar] = [current]
    if isinstance(declared, Number) and current is not None:
        near = (int(current) + step * declared.step for step in range(-steps, steps + 1))
        settings = [number for number in near if declared.low <= number <= declared.high]
    elif isinstance(declared, columns.Decimal) and current:
        tenths = (float(current) * (10 + step) / 10 for step in range(-steps, steps + 1))
        settings = [
            declared.parse(f"{n:.12g}")
            for n in sorted(tenths)
            if declared.low <= n <= declared.high
        ]
    elif isinstance(declared, Switch):
        settings = [False, True]
    elif isinstance(declared, Choice):
        settings = list(declared.choices)
    return Factor(path, "=", settings, current, declared)


def _matches(rules: RuleSet, parts: list[Part]) -> Iterator[tuple[str, Scalar, Value]]:
    """Each value that the path covers: its own path, what it is now, and its declaration."""
    game, rest = rules.game, [part.text for part in parts[1:]]
    known = [*game.values, *game.decks, PLAYERS]
    name = find(parts[0].text.replace("-", "_"), known, "rule value or deck")
    if name in game.decks:
        if len(parts) != 3:
            raise InputError(f"A card's value is written {name}.CARD.COLUMN.")
        cards, of_deck = rules.book.decks[name], game.columns[name]
        column = find(rest[1].replace("-", "_"), of_deck, f"column of {name}")
        for card in matching_cards(parts[1], cards, name):
            yield join_path(name, card, column), cards[card][column], of_deck[column]
    elif name in game.values:
        declared = game.values[name]
        condition = read_condition(" ".join(rest), game, declared)
        table = {s: value for s, value in rules.book.values[name].items() if condition.holds(s)}
        in_play = {value for s, value in table.items() if s[:2] == (rules.mode, rules.players)}
        in_mode = {value for s, value in table.items() if s.mode == rules.mode}
        values = in_play or in_mode or set(table.values())
        is_one = len(values) == 1 and not isinstance(declared, Drawing)
        yield join_path(name, *map(fold, rest)), values.pop() if is_one else None, declared
    elif rest:
        raise InputError("The player count is written players=3..5.")
    else:
        yield PLAYERS, rules.players, _PLAYER_COUNT


def _settings(given: str, declared: Value, folder: Path) -> list[Scalar]:
    settings: list[Scalar] = []
    for item in filter(None, map(str.strip, re.findall(rf"\s*(?:{QUOTED})|[^,]+", given))):
        if isinstance(declared, Number):
            settings += _numbers(item, declared.step)
        elif isinstance(declared, Drawing):
            declared.parse_in(folder, unquote(item))
            settings.append(unquote(item))
        else:
            try:
                settings.append(declared.parse(unquote(item)))
            except InputError as error:
                raise InputError(f"It {error}") from None
    settings = list(dict.fromkeys(settings))
    if not 1 <= len(settings) <= MOST_SETTINGS:
        raise InputError(f"It must have 1 to {MOST_SETTINGS} values, as in 1..8 or a,b,c.")
    return sorted(settings, key=lambda s: int(s or 0)) if isinstance(declared, Number) else settings


def _numbers(item: str, natural_step: int) -> list[int]:
    stretch = re.fullmatch(r"(.+?)\.\.([^:]+)(?::(.*))?", item)
    given = stretch.groups(default=str(natural_step)) if stretch else (item, item, "1")
    first, last, step = map(read_whole_number, given)
    if first is None or last is None or step is None or first > last or step < 1:
        raise InputError(
            f"{item!r} should be a whole number, or a range from low to high such as 1..8, "
            "or 0..20:5 for every fifth."
        )
    if (last - first) // step >= MOST_SETTINGS:
        raise InputError(
            f"That is over {MOST_SETTINGS} values. Take larger steps, as in 0..900:50."
        )
    has_own_step = stretch and stretch[3]
    return [*range(first, last + 1, step), *([] if has_own_step else [last])]


def values_in_play(rules: RuleSet) -> dict[str, Sourced]:
    """Without the round cap, which is ours and not a rule."""
    return {
        path: sourced
        for path, sourced in rules.values.items()
        if path != ROUND_CAP and sourced.declared.applies_to(rules.mode)
    }

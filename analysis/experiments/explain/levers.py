"""The change of a rule that bears on a pattern, so that an experiment can test it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import numpy as np

from ....simcore.contract.outline import Stored
from ....simcore.engine.executor import Executor
from ....simcore.engine.match import Match
from ....simcore.errors import InputError, RunError
from ....simcore.rules.headers import COPIES
from ....simcore.rules.paths import join_path, split_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.titles import Titles, titles_of
from ....simcore.rules.values import Number, Switch
from ....simcore.totals.played import Numbers
from ...formatting import shown
from ...runner.setup import SetUp
from ...statistics.intervals import ALPHA, mean
from ...statistics.significance import Finding
from ..shared.factors import values_in_play
from ..shared.reasons.patterns import holds, round_of
from ..shared.reasons.quantities import quantities_of
from ..shared.reasons.sample import Sample, games_within, is_slow, sample_of
from ..shared.reasons.stored import Pattern, Subject

_SCREENING_GAMES, _SCREENING_STEPS = 400, 2_500_000
_MOST_SCREENED = 120
# A number is tried this much of itself higher and lower.
_SHARE_MOVED = 1 / 3
# Of the games that show a pattern, the share that a change must rid of it.
_SMALLEST_SHIFT = 0.2
_STILL_LASTING = 0.75
# A change that loses this many more of the games makes another game of it.
_RUINOUS = 0.2


class Lever(Stored):
    """What an experiment changes: `title` goes from `was` to `now`, by the `change` as typed.

    It is a rule's `value`, the number of `copies` in a supply, or a card that is `removed` from the
    game or `forbidden` to one player.
    """

    kind: Literal["value", "copies", "removed", "forbidden"]
    change: str
    title: str
    was: str = ""
    now: str = ""


def card_lever(rules: RuleSet, pattern: Pattern) -> Lever | None:
    """The change that tests a pattern about cards, if it is one.

    A supply doubles, as does a card that is taken too seldom. One taken too often is removed.
    """
    subject = pattern.subject
    if not subject.card and not subject.copies:
        return None
    cards = rules.book.decks[subject.deck]
    copies = {n: int(cards[n][COPIES] or 0) for n in cards if subject.card in ("", n)}
    if subject.kind == "action" and pattern.at_least:
        change = f"{join_path(subject.deck, subject.card, COPIES)}=0"
        return Lever(kind="removed", change=change, title=subject.card)
    changes = [f"{join_path(subject.deck, n, COPIES)}={2 * c}" for n, c in copies.items() if c]
    if len(copies) > 1 and len(set(copies.values())) == 1:
        changes = [f"{subject.deck}.*.{COPIES}={2 * max(copies.values())}"]
    title, total = f"{subject.card} cards" if subject.card else subject.title, sum(copies.values())
    return Lever(
        kind="copies", change="; ".join(changes), title=title, was=str(total), now=str(2 * total)
    )


def forbidding(subject: Subject) -> Lever:
    return Lever(kind="forbidden", change="", title=subject.card)


def value_levers(
    setup: SetUp, patterns: Sequence[Pattern], executor: Executor
) -> dict[Pattern, Lever]:
    """For each pattern, the change of one rule value that makes it rarest, if any clearly does.

    Each is tried on a few games. Whether it helps there plays no part, unless it is ruinous.
    """
    levers, match = list(_value_changes(setup.rules))[:_MOST_SCREENED], setup.match
    if not patterns or not levers or is_slow(match):
        return {}
    games = range(games_within(match, _SCREENING_STEPS // len(levers), _SCREENING_GAMES, executor))
    before = sample_of(match, games, executor)
    usual = _showing(before, patterns)
    fitting: dict[Pattern, list[tuple[bool, int, Lever]]] = {}
    for lever in levers:
        # The rules may refuse a value, or a game may not survive it.
        with suppress(InputError, RunError):
            sample = sample_of(changed(setup, match, lever), games, executor)
            if before.played.is_won.mean() - sample.played.is_won.mean() > _RUINOUS:
                continue
            for pattern, (shows, lasts) in _showing(sample, patterns).items():
                showed, lasted = usual[pattern]
                # To end games sooner is not to rid them of the pattern.
                if lasts.sum() < max(_STILL_LASTING * lasted.sum(), 1) or not lasted.any():
                    continue
                falls = (showed - shows)[lasts & lasted]
                count, total, squares = len(falls), int(falls.sum()), int(np.square(falls).sum())
                fall = mean([total, count, squares, total, count], ALPHA / len(levers))
                finding = Finding(lever.change, fall, _SMALLEST_SHIFT * showed[lasted].mean())
                if finding.shows("higher"):
                    fitting.setdefault(pattern, []).append((lever.now != "0", total, lever))
    # A zero takes a whole mechanism out of the game, so it is the last resort.
    return {pattern: max(found, key=lambda each: each[:2])[2] for pattern, found in fitting.items()}


def changed(setup: SetUp, match: Match, lever: Lever) -> Match:
    rules = match.rules.changed(lever.change)
    players = [
        replace(new, label=old.label, forbidden_card=old.forbidden_card)
        for old, new in zip(match.players, setup.match_for(rules).players, strict=True)
    ]
    return replace(match, rules=rules, players=players)


def _showing(sample: Sample, patterns: Sequence[Pattern]) -> dict[Pattern, tuple[Numbers, Numbers]]:
    """For each pattern, the games that show it, and those that last long enough to be judged."""
    quantities, found = {each.subject.key: each for each in quantities_of(sample)}, {}
    for pattern in patterns:
        values, lasts = np.zeros((sample.games, 1)), sample.rounds > (pattern.round or 0)
        if quantity := quantities.get(pattern.subject.key):
            values = quantity.of_table(round_of(pattern))
        elif pattern.subject.kind == "amount":
            # It never changed in these games, so it was not kept.
            lasts[:] = False
        found[pattern] = holds(pattern, values[:, 0]).astype(int), lasts
    return found


def _value_changes(rules: RuleSet) -> Iterator[Lever]:
    """Each rule value moved up and down. A ruling is our reading, and not a designer's choice."""
    titles = Titles(titles_of(rules.game), rules.book.decks)
    for path, sourced in values_in_play(rules).items():
        declared, value, settings = sourced.declared, sourced.value, list[int]()
        if declared.ruling or split_path(path)[0][0].text not in rules.game.values:
            continue
        if isinstance(declared, Switch):
            settings = [not value]
        elif isinstance(declared, Number) and isinstance(value, int):
            move = declared.step * max(round(abs(value) * _SHARE_MOVED / declared.step), 1)
            settings = [min(value + move, declared.high), max(value - move, declared.low)]
        title = titles.of(path)
        for setting in settings:
            if setting != value:
                now = shown(setting)
                yield Lever(
                    kind="value", change=f"{path}={now}", title=title, was=shown(value), now=now
                )

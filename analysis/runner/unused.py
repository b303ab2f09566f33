"""Finding the options that a table's players never or hardly ever take."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...simcore.contract.actions import CARD_IDS
from ...simcore.engine.executor import Executor, in_chunks
from ...simcore.engine.match import Match
from ...simcore.rules.ruleset import RuleSet
from ...simcore.totals.choices import COUNT_CHOICES, KEYS, count_choices, move_titles
from ...simcore.totals.played import Numbers
from ..storage.unused import Unused, UnusedOption

# The games are played a second time to count this, so it takes only a few of them.
_MOST_GAMES, _SHARE_OF_GAMES = 500, 0.1
_FEWEST_OFFERS = 50
# Hardly ever is in no more than this share of the offers, and no more often than in as many games.
_SELDOM = 0.01


@dataclass(frozen=True)
class _Counting:
    match: Match

    def warm_up(self) -> None:
        COUNT_CHOICES.ready()

    def __call__(self, games: range) -> Numbers:
        places = range(self.match.rules.players)
        return np.concatenate(count_choices(self.match, games, places, range(1, KEYS), 1))


def unused_options(match: Match, played: int, executor: Executor) -> Unused:
    """The first `played` games of `match` must be known to end."""
    games, counting = range(min(int(played * _SHARE_OF_GAMES), _MOST_GAMES)), _Counting(match)
    counts = np.zeros((2, KEYS), np.int64)
    if games:
        executor.prepare(counting)
        counts[:, 1:] = sum(in_chunks(counting, games, executor))
    offered, taken = counts
    is_unused = (offered >= _FEWEST_OFFERS) & (taken <= _SELDOM * offered.clip(max=len(games)))
    options = (
        UnusedOption(name=name, is_card=key < CARD_IDS, offered=offered[key], taken=taken[key])
        for key, name in _names(match.rules, np.flatnonzero(offered).tolist())
        if is_unused[key]
    )
    return Unused(
        players=tuple(dict.fromkeys(each.spec for each in match.players)),
        games=len(games),
        options=tuple(sorted(options, key=lambda each: (each.is_card, -each.offered))),
    )


def _names(rules: RuleSet, keys: list[int]) -> Iterator[tuple[int, str]]:
    cards = (name for deck in rules.game.decks for name in rules.names(deck))
    yield from zip(rules.card_ids, cards, strict=True)
    yield from move_titles(rules.game, [key for key in keys if key >= CARD_IDS]).items()

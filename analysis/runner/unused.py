"""Finding the options that a table's players never or hardly ever take."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...simcore.contract.actions import CARD_IDS
from ...simcore.engine.executor import Executor, in_chunks
from ...simcore.engine.match import Match
from ...simcore.rules.ruleset import RuleSet
from ...simcore.rules.values import in_words
from ...simcore.totals.choices import COUNT_CHOICES, KEYS, count_choices, phase_and_kind, phases_of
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
    """A kind of action that is offered in several phases, such as a plain yes, names its phase."""
    game, cards = rules.game, (name for deck in rules.game.decks for name in rules.names(deck))
    yield from zip(rules.card_ids, cards, strict=True)
    moves = {key: phase_and_kind(key) for key in keys if key >= CARD_IDS}
    phases = {each.value: in_words(each.name.lower()) for each in phases_of(game) or ()}
    times = Counter(kind for _, kind in moves.values())
    for key, (phase, kind) in moves.items():
        where = f" ({phases[phase]})" if times[kind] > 1 and phase in phases else ""
        yield key, game.action_title(kind) + where

"""Counting how often each card is offered and taken."""

import statistics
from collections.abc import Mapping
from typing import Any

import numpy as np

from ....simcore.contract.actions import MAX_ROWS
from ....simcore.engine.match import Match
from ....simcore.totals.choices import count_choices, taking_kinds
from ....simcore.totals.counting import Y, moments

_GAMES_AT_A_TIME = 250


def count_offers(match: Match, copies: Mapping[int, int], games: int) -> dict[int, dict[str, Any]]:
    """The facts of each card in `copies`, unless nobody chooses from its deck, as with events.

    `offered` and `taken` count the games in which any player could take it, and did. `expected` is
    how many of the first would be usual in its deck, for so many copies. The rest are moments for
    the line-up's first player: its `offers` in a game, whether it `met` any, and its `takes` of
    them. An offer lasts until the card is taken or a round passes without it, so it is about one
    for each copy that turns up, however long that lies on the table.
    """
    match.warm_up()
    cards, everyone, taken_by = list(copies), range(match.rules.players), None
    sums = np.zeros((5, len(cards), 5), np.int64)
    for start in range(0, games, _GAMES_AT_A_TIME):
        # Playing them first turns a fault of the game into an error that names it.
        chunk = match.play(range(games)[start : start + _GAMES_AT_A_TIME]).games
        taken_by = taking_kinds(match) if taken_by is None else taken_by
        offered, taken = count_choices(match, chunk, everyone, cards, len(chunk), taken_by)
        offers, takes = count_choices(match, chunk, [0], cards, len(chunk), taken_by, lasting=True)
        once = np.ones((len(chunk), 1), np.int32)
        each_game = (
            moments(counts, once) for counts in (offered > 0, taken > 0, offers > 0, offers)
        )
        sums += [*each_game, moments(takes, offers)]
    found: dict[int, dict[str, Any]] = {
        card: {
            "offered": offered[Y],
            "taken": taken[Y],
            "met": met,
            "offers": offers,
            "takes": takes,
        }
        for card, (offered, taken, met, offers, takes) in zip(
            cards, sums.swapaxes(0, 1).tolist(), strict=True
        )
    }
    decks: dict[int, list[float]] = {}
    for card, facts in found.items():
        decks.setdefault(card // MAX_ROWS, []).append(facts["offered"] / copies[card])
    return {
        card: facts | {"expected": min(round(statistics.median_high(deck) * copies[card]), games)}
        for card, facts in found.items()
        if any(deck := decks[card // MAX_ROWS])
    }

"""A seed must go on playing the same games, or stored runs would replay as something else.

If this fails after a change to rules code, chance or a heuristic, raise the game's `behaviour`
and record the new sums. After a change to built-in values or weights alone, just record them.
"""

import pytest

from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import line_up

# By game, behaviour version and mode: the decisions, rounds and scores of 20 games, summed, for
# `random` and then for `balanced`.
RECORDED = {
    ("climatic-crisis", 1, "standard"): [851, 25, 85300, 7573, 313, 247500],
    ("earth-rising", 1, "standard"): [873, 109, 0, 4031, 337, 948],
    ("earth-rising", 1, "solo"): [871, 112, 0, 3628, 305, 240],
    ("earth-rising", 1, "quickplay"): [1033, 107, 0, 1908, 138, 480],
    ("one-earth", 1, "standard"): [2570, 125, 825, 2126, 145, 1133],
    ("one-earth", 1, "advanced"): [4178, 173, 1386, 2400, 105, 2735],
    ("one-earth", 1, "two-player"): [1135, 212, 922, 1743, 190, 2781],
    ("one-earth", 1, "solo"): [220, 170, 204, 415, 170, 925],
}


def sums(game, mode):
    rules = load_rules(game, mode=mode)
    played = [
        Match(rules, line_up(rules, name), 0).play(range(20)) for name in ("random", "balanced")
    ]
    return [
        int(chunk.outcomes[field].sum())
        for chunk in played
        for field in ("decisions", "rounds", "score")
    ]


@pytest.mark.parametrize(
    ("game", "mode"), [(name, mode.name) for name in game_names() for mode in find_game(name).modes]
)
def test_a_seed_plays_as_it_did(game, mode):
    assert sums(game, mode) == RECORDED[game, find_game(game).behaviour, mode]

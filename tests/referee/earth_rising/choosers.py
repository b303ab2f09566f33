"""Seeded players with lopsided tastes, which reach rules that sensible play seldom does."""

import random

_BRISK = {"done": 0.1, "give": 0.2, "refresh": 0.3, "move strain": 0.1, "transform": 30}
_BUILDING = {"create": 20, "flip": 40, "flip without cards": 10, "disband": 2, "ability": 5}
# How much more likely than other moves each verb is.
TASTES = {
    "tidy": {**_BRISK, **_BUILDING, "clean up": 12},
    "reformer": {**_BRISK, **_BUILDING, "clean up": 2, "draw": 3},
    "gambler": {**_BRISK, **_BUILDING, "draw": 8, "refresh": 3},
    "digger": {**_BRISK, "draw": 20, "refresh": 0.01, "give": 1, "ability": 3},
    "idler": {**_BRISK, "done": 3, "ability": 5},
}


def chooser(taste, seed):
    chance, weights = random.Random(seed), TASTES[taste]

    def choose(moves, _table):
        return chance.choices(moves, [weights.get(move.verb, 1) for move in moves])[0]

    return choose

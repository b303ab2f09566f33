"""Seeded players with lopsided tastes, which reach rules that sensible play seldom does."""

import random

_KEEPS_LAND = {"sell": 0.05, "buy": 4, "purify": 4, "perk": 6}
# How much more likely than other kinds of move each verb is, however many tiles it could take.
TASTES = {
    "settler": {**_KEEPS_LAND, "red token": 0.3, "draw event": 3},
    "collector": {**_KEEPS_LAND, "buy": 0.5, "purify": 0.2, "perk": 1.5, "green token": 12},
    "sinner": {**_KEEPS_LAND, "purify": 0.5, "red token": 8, "punish": 2},
    "forgiver": {**_KEEPS_LAND, "purify": 10, "red token": 5, "pardon": 3},
    "spendthrift": {"sell": 2, "buy": 2, "green token": 3, "rescue": 2, "punish": 3},
}


def chooser(taste, seed):
    chance, weights = random.Random(seed), TASTES[taste]

    def choose(moves, table):
        verbs = sorted({move.verb for move in moves})
        [verb] = chance.choices(verbs, [weights.get(verb, 1) for verb in verbs])
        return chance.choice([move for move in moves if move.verb == verb])

    return choose

"""Seeded players with lopsided tastes, which reach rules that sensible play seldom does."""

import random

_BRISK = {"ask": 0.03, "refresh": 0.2, "end turn": 0.05, "yes": 3, "abstain": 10, "propose": 3}
# How much more likely than other moves each verb is.
TASTES = {
    "builder": _BRISK,
    "polluter": {**_BRISK, "fund policy": 0.01, "fund technology": 0.3},
    "engineer": {**_BRISK, "fund technology": 20, "fund policy": 0.1, "yes": 6},
    "beggar": {"ask": 0.5, "more": 15, "end turn": 0.7, "refresh": 0.5},
    "brinkman": {**_BRISK, "fund policy": 0.3, "fund technology": 3},
}
# These never fund the Project that would end the world.
CAREFUL = ("engineer", "brinkman")


def chooser(taste, seed):
    chance, weights = random.Random(seed), TASTES[taste]

    def choose(moves, table):
        if taste in CAREFUL:
            room = table.rules.collapse_at - table.global_emissions
            market = filter(None, table.market)
            fatal = [(card.name, card.copy) for card in market if card.emissions >= room]
            moves = [move for move in moves if move.what not in fatal]
        return chance.choices(moves, [weights.get(move.verb, 1) for move in moves])[0]

    return choose

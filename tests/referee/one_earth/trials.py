"""A trial is one game of a variant. Its number fixes the deal, the table size and the players."""

import random
from functools import cache

from tippingpoint.simcore.match import Match
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import RANDOM, line_up

from .choosers import TASTES, chooser
from .follower import Follower
from .variants import VARIANTS

SEED = 1
STRATEGIES = ("balanced", "greedy", "green", "free-rider")
MIXED = "mixed"


@cache
def rules_of(variant, players):
    return load_rules("one-earth", players=players, changes=VARIANTS[variant])


def match_of(rules, strategy=RANDOM):
    names = STRATEGIES[-rules.players :] if strategy == MIXED else strategy
    return Match(rules, line_up(rules, names), SEED)


@cache
def follower_of(variant, players, strategy):
    return Follower(match_of(rules_of(variant, players), strategy))


def run_trial(variant, game):
    """Returns how often each rare rule applied."""
    chance = random.Random(game)
    players = 4 if variant == "easy" else chance.choice([3, 4, 5])
    style = chance.choice([*TASTES, *TASTES, *STRATEGIES, MIXED, RANDOM])
    if style in TASTES:
        return follower_of(variant, players, RANDOM).follow(game, chooser(style, game))
    return follower_of(variant, players, style).follow(game)

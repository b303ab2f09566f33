"""A trial is one game of a variant. Its number fixes the deal, the table and the players."""

import random
from functools import cache

from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import RANDOM, line_up

from .choosers import TASTES, chooser
from .follower import Follower
from .variants import VARIANTS

SEED = 1
STRATEGIES = ("balanced", "builder", "cleaner")
TABLES = (
    *(("standard", players) for players in range(1, 7)),
    *(("quickplay", players) for players in range(2, 7)),
    ("solo", 1),
)


@cache
def rules_of(variant, mode, players):
    return load_rules("earth-rising", mode=mode, players=players, changes=VARIANTS[variant])


def match_of(rules, strategy=RANDOM):
    return Match(rules, line_up(rules, strategy), SEED)


@cache
def follower_of(variant, table, strategy):
    return Follower(match_of(rules_of(variant, *table), strategy))


def run_trial(variant, game, table=None):
    """Returns how often each rare rule applied. `table` is a mode and a player count."""
    chance = random.Random(f"{variant} {table} {game}")
    style = chance.choice([*TASTES, *STRATEGIES, RANDOM])
    table = table or (("solo", 1) if variant.startswith("solo") else chance.choice(TABLES))
    if style in TASTES:
        return follower_of(variant, table, RANDOM).follow(game, chooser(style, game))
    return follower_of(variant, table, style).follow(game)

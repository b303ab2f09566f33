"""A trial is one game of a variant. Its number fixes the deal, the table size and the players."""

import random
from functools import cache

from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import RANDOM, line_up

from .choosers import TASTES, chooser
from .follower import Follower
from .variants import VARIANTS

SEED = 1
GAMES_AT_ONE_SIZE = 10
STRATEGIES = ("balanced", "greedy", "green", "free-rider")
MIXED = "mixed"
PLAYERS = {"standard": (3, 4, 5), "advanced": (3, 4, 5), "two-player": (2,), "solo": (1,)}


@cache
def rules_of(mode, variant, players):
    return load_rules("one-earth", mode=mode, players=players, changes=VARIANTS[mode][variant])


def match_of(rules, strategy=RANDOM):
    names = STRATEGIES[-rules.players :] if strategy == MIXED else strategy
    return Match(rules, line_up(rules, names), SEED)


@cache
def follower_of(mode, variant, players, strategy):
    return Follower(match_of(rules_of(mode, variant, players), strategy))


def table_size(mode, variant, game):
    """A bent rule set is slow to load, so it keeps one size for several games in a row."""
    if (mode, variant) == ("standard", "easy"):
        return 4
    turn = game if variant == "printed" else len(variant) + game // GAMES_AT_ONE_SIZE
    return PLAYERS[mode][turn % len(PLAYERS[mode])]


def run_trial(mode, variant, game):
    """Returns how often each rare rule applied."""
    chance = random.Random(f"{mode} {variant} {game}")
    players = table_size(mode, variant, game)
    style = chance.choice([*TASTES, *TASTES, *STRATEGIES, MIXED, RANDOM])
    if style in TASTES:
        seen = follower_of(mode, variant, players, RANDOM).follow(game, chooser(style, game))
    else:
        seen = follower_of(mode, variant, players, style).follow(game)
    seen[f"players: {players}"] += 1
    return seen

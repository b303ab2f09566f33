"""A trial is one game of a variant. Its number fixes the deal, the table, the map and the play."""

import random
from functools import lru_cache

from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.rules.ruleset import RuleSet
from tippingpoint.strategies.lineup import RANDOM, line_up

from .choosers import TASTES, chooser
from .follower import Follower
from .variants import VARIANTS

SEED = 1
PLAYER_COUNTS = (2, 3, 4)
NEIGHBOURHOODS = ("four", "eight", "hexagonal")
STRATEGIES = ("balanced", "cooperator", "free-rider")
MIXED = "mixed"


@lru_cache
def _changed(variant):
    return load_rules("climatic-crisis", changes=VARIANTS[variant].changes)


def rules_of(variant, players, neighbours="four", map_seed=0):
    changed, board = _changed(variant), VARIANTS[variant].board
    book = changed.book.with_value("neighbours", neighbours)
    if board:
        book = book.with_value("board", board(map_seed) if callable(board) else board)
    return RuleSet(book, changed.mode, players, changed.origin, [variant, neighbours])


def match_of(rules, strategy=RANDOM):
    names = STRATEGIES[-rules.players :] if strategy == MIXED else strategy
    return Match(rules, line_up(rules, names), SEED)


def run_trial(variant, game):
    """Returns how often each rare rule applied."""
    chance = random.Random(f"{variant} {game}")
    players, neighbours = chance.choice(PLAYER_COUNTS), chance.choice(NEIGHBOURHOODS)
    style = chance.choice([*TASTES, *TASTES, *STRATEGIES, MIXED, RANDOM])
    rules = rules_of(variant, players, neighbours, map_seed=game)
    if style in TASTES:
        seen = Follower(match_of(rules)).follow(game, chooser(style, game))
    else:
        seen = Follower(match_of(rules, style)).follow(game)
    seen[f"table: {players} players, {neighbours} neighbours"] += 1
    return seen

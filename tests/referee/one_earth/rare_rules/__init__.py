"""The rules that the referee counts, by mode, each under a variant whose games often reach it."""

from . import advanced, small_games, standard

RARE_RULES = {
    "standard": standard.RARE_RULES,
    "advanced": advanced.RARE_RULES,
    "two-player": small_games.TWO_PLAYER,
    "solo": small_games.SOLO,
}

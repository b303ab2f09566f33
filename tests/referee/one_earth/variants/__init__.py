"""The rule sets that the referee is tried on, by mode: the printed game, and some that bend it."""

from . import advanced, small_games, standard

VARIANTS = {
    "standard": standard.VARIANTS,
    "advanced": advanced.VARIANTS,
    "two-player": small_games.TWO_PLAYER,
    "solo": small_games.SOLO,
}

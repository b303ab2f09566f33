"""All that a game file needs: `from tippingpoint.simcore import kit`.

The names in `__all__` are public. docs/game-contract.md describes them.
"""

from ..contract.actions import Options, kind_of, number_of
from ..contract.records import NOBODY
from .cards import cards_left, deal, discard, draw, held, reveal
from .declaration import Game
from .fields import array, choice, deck, hand, number, switch
from .moves import EVERYONE, HIGHEST_SCORE, card_row, end_game, end_turn, offer, roll, target_row
from .records import Card, Hidden, Record, Rules, State

__all__ = [
    "EVERYONE",
    "HIGHEST_SCORE",
    "NOBODY",
    "Card",
    "Game",
    "Hidden",
    "Options",
    "Record",
    "Rules",
    "State",
    "array",
    "card_row",
    "cards_left",
    "choice",
    "deal",
    "deck",
    "discard",
    "draw",
    "end_game",
    "end_turn",
    "hand",
    "held",
    "kind_of",
    "number",
    "number_of",
    "offer",
    "reveal",
    "roll",
    "switch",
    "target_row",
]

"""All that a game file needs: `from tippingpoint.simcore import kit`.

The names in `__all__` are public. docs/game-contract.md describes them.
"""

from ..contract.actions import Options, kind_of, number_of
from ..contract.meanings import Meanings
from ..contract.records import NOBODY
from ..usercode.chances import chances
from ..usercode.questions import together
from .asking import ask, choose_card, choose_number, choose_player
from .cards import cards_left, deal, discard, draw, held, reveal
from .declaration import Game
from .dispatch import effects
from .fields import array, choice, decimal, deck, hand, number, per_seat, pile, switch, tags, text
from .moves import (
    EVERYONE,
    HIGHEST_SCORE,
    OWNER,
    card_row,
    end_game,
    end_turn,
    offer,
    roll,
    target_row,
)
from .piles.verbs import (
    card_in,
    count,
    different,
    find,
    look,
    move,
    move_all,
    move_top,
    pass_piles,
    row_of,
    show,
    shuffle,
    swap,
    swap_piles,
)
from .records import Card, Hidden, Pile, Record, Rules, State

__all__ = [
    "EVERYONE",
    "HIGHEST_SCORE",
    "NOBODY",
    "OWNER",
    "Card",
    "Game",
    "Hidden",
    "Meanings",
    "Options",
    "Pile",
    "Record",
    "Rules",
    "State",
    "array",
    "ask",
    "card_in",
    "card_row",
    "cards_left",
    "chances",
    "choice",
    "choose_card",
    "choose_number",
    "choose_player",
    "count",
    "deal",
    "decimal",
    "deck",
    "different",
    "discard",
    "draw",
    "effects",
    "end_game",
    "end_turn",
    "find",
    "hand",
    "held",
    "kind_of",
    "look",
    "move",
    "move_all",
    "move_top",
    "number",
    "number_of",
    "offer",
    "pass_piles",
    "per_seat",
    "pile",
    "reveal",
    "roll",
    "row_of",
    "show",
    "shuffle",
    "swap",
    "swap_piles",
    "switch",
    "tags",
    "target_row",
    "text",
    "together",
]

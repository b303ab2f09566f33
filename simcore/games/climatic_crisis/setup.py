"""Steps 1 and 2, and dealing the unseen cards afresh."""

from ...compiled.kernels import kernel
from ...compiled.scratch import copy_record
from ...contract.chance import mix
from .board import HOLDERS
from .rules import Rules
from .state import NO_EVENT, Do, Hidden, State
from .table import go_on_to

_PLAYER_EVENTS, _BOSS_EVENTS, _DIE = range(3)


@kernel
def shuffle_decks(hidden: Hidden, seed: int) -> None:
    hidden.player_deck.key = mix(seed, _PLAYER_EVENTS)
    hidden.boss_deck.key = mix(seed, _BOSS_EVENTS)
    hidden.die_key = mix(seed, _DIE)


def redeal(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    shuffle_decks(hidden, seed)


def setup(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    shuffle_decks(hidden, seed)
    state.player_pile.row = state.boss_pile.row = NO_EVENT
    state.player_pile.left, state.boss_pile.left = rules.player_stock.size, rules.boss_stock.size
    for row in range(rules.board.height):
        copy_record(state.rows[row], rules.board.rows[row])
    for holder in range(HOLDERS):
        state.tiles[holder] = rules.board.tiles[holder]
    for seat in range(rules.players):
        state.money[seat] = rules.starting_money[seat]
    go_on_to(state, Do.START_TURN)

"""Step 7: the ways to win and lose."""

from ...compiled.kernels import kernel
from ...contract.records import Outcome
from .board import BLACK
from .rules import Rules
from .state import End, State
from .tiles import player_tiles


@kernel
def check_board(state: State, rules: Rules) -> None:
    """The endings that do not wait for the rotation to finish."""
    if not state.tiles[BLACK]:
        state.end = End.PURIFIED
    elif state.tiles[BLACK] == rules.board.size:
        state.end = End.OVERRUN
    elif not player_tiles(state):
        state.end = End.LANDLESS


@kernel
def can_be_outnumbered(state: State, rules: Rules) -> bool:
    """Whether this rotation's count can lose the game."""
    return rules.outnumbered_every_rotation or state.round == rules.agreed_rotations


@kernel
def compare_tiles(state: State, rules: Rules) -> None:
    lead = player_tiles(state) - state.tiles[BLACK]
    if lead < 0 and can_be_outnumbered(state, rules):
        state.end = End.OUTNUMBERED
    elif state.round == rules.agreed_rotations:
        state.end = End.MAJORITY if lead else End.DRAW


@kernel
def net_worth(state: State, rules: Rules, seat: int) -> int:
    return state.money[seat] + state.tiles[seat] * rules.tile_worth


def result(state: State, rules: Rules, outcome: Outcome) -> None:
    is_won, richest = state.end == End.PURIFIED or state.end == End.MAJORITY, 0
    for seat in range(rules.players):
        outcome.score[seat] = net_worth(state, rules, seat)
        outcome.win[seat] = is_won and not state.eliminated[seat]
        richest = max(richest, outcome.score[seat])
    for seat in range(rules.players):
        outcome.first[seat] = outcome.win[seat] and outcome.score[seat] == richest

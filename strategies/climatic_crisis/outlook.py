"""How the game stands for the player to move, worked out once for each decision."""

from ...simcore.compiled.arithmetic import bit_count
from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Record
from ...simcore.games.climatic_crisis.board import BLACK
from ...simcore.games.climatic_crisis.endings import net_worth
from ...simcore.games.climatic_crisis.preview import (
    Area,
    Threat,
    foresee_spread,
    largest_boss_bill,
    rotations_to_crisis,
)
from ...simcore.games.climatic_crisis.rules import Rules
from ...simcore.games.climatic_crisis.state import State
from ...simcore.games.climatic_crisis.tiles import beside, player_tiles
from .weights import Weights

BIG_SUM = 1000
# So that a player still cares about black tiles in a game where money hardly moves.
LEAST_CARE = 50
# A tile's worth to a player who ignores the final score, as a multiple of the first tile's price.
_MARKUP = 1.5


class Outlook(Record):
    care: float
    # From 0 to 1: how close the players are to being outnumbered.
    peril: float
    # What owning one more tile is worth, wherever it lies.
    tile: float
    # What a tile is taken to add to anyone's net worth.
    tile_worth: float
    # Net worth above the richest opponent's.
    lead: int
    boss_bill: int
    in_reach: int
    reachable: Area
    unreached: Area
    threat: Threat


@kernel
def peril_of(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    if not (rules.outnumbered_every_rotation or rules.agreed_rotations):
        return 0.0
    spare = float(player_tiles(state) - state.tiles[BLACK])
    if not state.crisis_prevented:
        spare -= outlook.threat.front * rules.spread_distance / rotations_to_crisis(state, rules)
    return min(max(1 - spare / max(weights.caution, 1.0), 0.0), 1.0)


@kernel
def survey(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> None:
    seat, richest = state.seat, 0
    foresee_spread(outlook.threat, state, rules)
    for row in range(rules.board.height):
        black, reach = state.rows[row].held[BLACK], beside(state, rules, seat, row)
        outlook.reachable.masks[row], outlook.unreached.masks[row] = black & reach, black & ~reach
        outlook.in_reach += bit_count(black & reach)
    for other in range(rules.players):
        richest = max(richest, net_worth(state, rules, other) * (other != seat))
    outlook.lead = net_worth(state, rules, seat) - richest
    outlook.boss_bill = largest_boss_bill(rules)
    outlook.peril = peril_of(outlook, state, rules, weights)
    care = weights.planet + weights.danger * outlook.peril + weights.stake * outlook.lead / BIG_SUM
    outlook.care = max(care, 0.0) * max(rules.purify_price, rules.income, LEAST_CARE)
    outlook.tile_worth = weights.scorekeeping * rules.tile_worth
    outlook.tile_worth += (1 - weights.scorekeeping) * _MARKUP * rules.tile_price
    outlook.tile = max(weights.greed * outlook.tile_worth, weights.expansion * rules.tile_price)
    outlook.tile += outlook.care * weights.land * outlook.peril


@kernel
def worth_of_money(
    outlook: Outlook, state: State, weights: Weights, seat: int, change: int
) -> float:
    """To the player to move, of `seat` gaining `change` or, if it is negative, paying it."""
    if change > 0 and state.banned_turns[seat]:
        return 0.0
    money, bill = state.money[seat], outlook.boss_bill
    worth = change + weights.prudence * (min(money + change, bill) - min(money, bill))
    if seat == state.seat:
        return worth
    hoard = max(money - bill, 0) / BIG_SUM
    return worth * weights.generosity / (1 + max(weights.suspicion, 0.0) * hoard * hoard)

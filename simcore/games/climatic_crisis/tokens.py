"""Green and red tokens, and the perks that green ones buy."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, offer
from .board import BLACK
from .picks import ask_for_picks
from .rules import Rules
from .state import Do, Hidden, Perk, Phase, State
from .table import gain, go_on_to, roll


@kernel
def offer_tokens(state: State, rules: Rules, options: Options) -> None:
    seat = state.seat
    can_pay = state.money[seat] >= rules.green_token_price
    has_room = state.green_tokens[seat] < rules.green_token_limit
    offer(options, action(Do.GREEN_TOKEN), can_pay & has_room)
    offer(options, action(Do.RED_TOKEN), state.red_tokens[seat] < rules.red_token_limit)


@kernel
def take_token(state: State, rules: Rules, kind: int) -> None:
    seat = state.seat
    state.turn.tokens += 1
    if kind == Do.GREEN_TOKEN:
        state.money[seat] -= rules.green_token_price
        state.green_tokens[seat] += 1
    else:
        gain(state, seat, rules.red_token_money)
        state.red_tokens[seat] += 1
    if state.phase == Phase.END:
        go_on_to(state, Do.END_TURN)


@kernel
def may_convert(state: State, rules: Rules) -> bool:
    return state.tiles[BLACK] > rules.convert_perk_above


@kernel
def offer_perks(state: State, rules: Rules, options: Options) -> None:
    offer(options, action(Do.PERK, 0, 0, Perk.TREES.value))
    offer(options, action(Do.PERK, 0, 0, Perk.PREVENT_CRISIS.value), not state.crisis_prevented)
    offer(options, action(Do.PERK, 0, 0, Perk.CONVERT.value), may_convert(state, rules))
    offer(options, action(Do.PERK, 0, 0, Perk.PURIFY_ROLL.value))


@kernel
def redeem_perk(state: State, hidden: Hidden, rules: Rules, perk: int) -> None:
    seat = state.seat
    state.green_tokens[seat] -= rules.perk_tokens
    if perk == Perk.PREVENT_CRISIS:
        state.crisis_prevented = True
    elif perk == Perk.TREES:
        for turn in range(rules.tree_perk_rotations - 1):
            state.free_tiles[seat][turn] += 1
        ask_for_picks(state, rules, Phase.FREE_TILE.value, seat, 1)
    else:
        tiles = rules.convert_perk_tiles if perk == Perk.CONVERT else roll(state, hidden, rules)
        ask_for_picks(state, rules, Phase.PURIFY_ANYWHERE.value, seat, tiles)


@kernel
def take_due_tiles(state: State, rules: Rules) -> int:
    """How many tiles the active player's tree perks give this turn."""
    schedule = state.free_tiles[state.active]
    due = schedule[0]
    if due:
        for turn in range(rules.tree_perk_rotations - 1):
            schedule[turn] = schedule[turn + 1]
    return due

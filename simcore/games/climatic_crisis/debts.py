"""Payments that a player cannot refuse: forced sales, the rescue and elimination."""

from ...compiled.arithmetic import bit_count
from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer
from .board import GREEN
from .rules import Rules
from .state import Do, Phase, State
from .table import each_gains, gain, opponents
from .tiles import hand_over, offer_tiles


@kernel
def could_raise(state: State, rules: Rules, seat: int) -> int:
    return state.money[seat] + state.tiles[seat] * rules.sale_price


@kernel
def may_be_rescued(state: State, rules: Rules) -> bool:
    seat = state.seat
    has_room = state.red_tokens[seat] < rules.red_token_limit
    return has_room & (state.tiles[seat] == 0) & (state.banned_turns[seat] == 0)


@kernel
def call_next_payer(state: State, rules: Rules) -> None:
    bill, seat = state.bill, state.active
    state.phase = Phase.AUTOMATIC
    if bill.payers:
        while not bill.payers >> seat & 1:
            seat = (seat + 1) % rules.players
        bill.payers &= ~(1 << seat)
        bill.owed, bill.rescued = bill.amount, False
        state.phase = Phase.PAYMENT
    state.seat = seat


@kernel
def charge(state: State, rules: Rules, payers: int, amount: int, is_tax: bool) -> None:
    """Each of `payers` pays in turn, and then comes `state.next_step`."""
    state.bill.payers, state.bill.amount, state.bill.is_tax = payers, amount, is_tax
    call_next_payer(state, rules)


@kernel
def offer_ways_to_pay(state: State, rules: Rules, options: Options) -> None:
    if state.phase == Phase.PAYMENT:
        offer(options, action(Do.PAY))
    elif state.phase == Phase.FORCED_SALE:
        for row in range(rules.board.height):
            offer_tiles(options, Do.SELL, row, state.rows[row].held[state.seat])
    else:
        offer(options, action(Do.GIVE_UP))
        offer(options, action(Do.RESCUE), may_be_rescued(state, rules) and not state.bill.rescued)


@kernel
def close_account(state: State, rules: Rules) -> None:
    bill = state.bill
    if bill.is_tax:
        creditors = opponents(state, rules)
        each_gains(state, rules, creditors, (bill.amount - bill.owed) // bit_count(creditors))
    bill.owed = 0
    call_next_payer(state, rules)


@kernel
def pay(state: State, rules: Rules, chosen: int) -> None:
    bill, seat, kind = state.bill, state.seat, kind_of(chosen)
    if kind == Do.GIVE_UP:
        state.eliminated[seat] = True
        close_account(state, rules)
        return
    if kind == Do.PAY:
        raised = min(state.money[seat], bill.owed)
        state.money[seat] -= raised
    elif kind == Do.SELL:
        raised = rules.sale_price
        hand_over(state, number_of(chosen), GREEN)
    else:
        raised, bill.rescued = rules.rescue_money, True
        state.red_tokens[seat] += 1
    gain(state, seat, max(raised - bill.owed, 0))
    bill.owed = max(bill.owed - raised, 0)
    if bill.owed:
        state.phase = Phase.FORCED_SALE if state.tiles[seat] else Phase.LAST_CHANCE
    else:
        close_account(state, rules)

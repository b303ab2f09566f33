"""Foreign Aid, and the promises that go with it."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer
from .rules import Rules
from .state import Do, Phase, Promise, State
from .table import ask


@kernel
def possible_donors(state: State, rules: Rules) -> int:
    """A bit for each other player who has currency and has not been asked this turn."""
    donors = 0
    for seat in range(rules.players):
        donors |= (state.currency[seat] > 0) << seat
    return donors & ~state.turn.asked & ~(1 << state.active)


@kernel
def ask_for_aid_or_spend(state: State, rules: Rules) -> None:
    may_ask = rules.foreign_aid and possible_donors(state, rules) != 0
    ask(state, state.active, Phase.ASK_AID if may_ask else Phase.SPEND)


@kernel
def offer_donors(state: State, rules: Rules, options: Options) -> None:
    donors = possible_donors(state, rules)
    offer(options, action(Do.NO))
    for seat in range(rules.players):
        offer(options, action(Do.ASK, 0, 0, seat), donors >> seat & 1 != 0)


@kernel
def offer_promises(options: Options) -> None:
    offer(options, action(Do.PROMISE, 0, 0, Promise.FUND_A_POLICY.value))
    offer(options, action(Do.PROMISE, 0, 0, Promise.EMIT_NO_MORE.value))


@kernel
def negotiate(state: State, rules: Rules, chosen: int) -> None:
    """One step of a request: whom to ask, how much, for what promise, and the answer."""
    turn, number = state.turn, number_of(chosen)
    if state.phase == Phase.ASK_AID:
        if kind_of(chosen) == Do.NO:
            state.phase = Phase.SPEND
        else:
            turn.donor = number
            turn.asked |= 1 << number
            state.lowest_amount = 1
            state.phase = Phase.AID_AMOUNT
    elif state.phase == Phase.AID_AMOUNT:
        turn.amount = number
        state.phase = Phase.AID_PROMISE
    elif state.phase == Phase.AID_PROMISE:
        turn.promise = number
        ask(state, turn.donor, Phase.AID_ANSWER)
    else:
        if kind_of(chosen) == Do.YES:
            state.currency[turn.donor] -= turn.amount
            state.currency[state.active] += turn.amount
            state.promised[state.active] |= turn.promise
        ask_for_aid_or_spend(state, rules)


@kernel
def promises_honoured(state: State) -> int:
    """The promises that the active player would have kept by stopping now."""
    held_back = state.emissions[state.active] <= state.turn.opening_emissions
    funded = state.turn.policies > 0
    return funded * Promise.FUND_A_POLICY.value | held_back * Promise.EMIT_NO_MORE.value


@kernel
def judge_promises(state: State) -> None:
    """A turn counts once: as kept if every promise made for it was."""
    seat = state.active
    if state.promised[seat] & ~promises_honoured(state):
        state.promises_broken[seat] += 1
    elif state.promised[seat]:
        state.promises_kept[seat] += 1
    state.promised[seat] = Promise.NOTHING

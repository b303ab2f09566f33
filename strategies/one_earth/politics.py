"""Sanctions, events and Foreign Aid."""

from ...simcore.compiled.kernels import kernel
from ...simcore.contract.actions import kind_of, number_of
from ...simcore.games.one_earth.cards import Effect
from ...simcore.games.one_earth.events import event_amount
from ...simcore.games.one_earth.rules import Rules
from ...simcore.games.one_earth.state import AMOUNTS_AT_ONCE, Do, Phase, Promise, State
from ...simcore.games.one_earth.table import emitters
from .diplomacy import nearness
from .outlook import Outlook, relief
from .weights import Weights

_NEVER = -100.0
# What a promise to emit no more is taken to save.
_USUAL_EMISSIONS = 2


@kernel
def cheapest_policy(state: State, rules: Rules) -> tuple[int, int]:
    """Its cost and its cut; both 0 if none is left."""
    cost = cut = 0
    for row in range(rules.policy_stock.rows):
        policy = rules.policies[row]
        if state.policies_left[row] and policy.cut and (cut == 0 or policy.cost < cost):
            cost, cut = policy.cost, policy.cut
    return cost, cut


@kernel
def promise_worth(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, maker: int, promise: int
) -> float:
    kept, broken = state.promises_kept[maker], state.promises_broken[maker]
    belief = weights.trust * (1 + kept) / (1 + kept + 2 * broken)
    cut = cheapest_policy(state, rules)[1] if promise == Promise.FUND_A_POLICY else _USUAL_EMISSIONS
    return belief * max(relief(outlook, weights, 0, -cut), 0.0) * (promise != Promise.NOTHING)


@kernel
def wants_aid(state: State, rules: Rules, weights: Weights) -> bool:
    is_worrying = state.global_emissions >= rules.critical_from - weights.begging
    return is_worrying and state.turn.asked == 0


@kernel
def rate_request(
    state: State, rules: Rules, weights: Weights, chosen: int, price: int, cut: int
) -> float:
    """Ask for what is lacking for a Policy, from whoever has most to spare and most to lose."""
    kind, number = kind_of(chosen), number_of(chosen)
    lacking = price - int(weights.modesty * state.currency[state.seat])
    if kind == Do.NO:
        return 0.0
    if kind == Do.ASK:
        is_pointless = weights.modesty > 0 and not 0 < lacking <= state.currency[number]
        if is_pointless or not wants_aid(state, rules, weights):
            return _NEVER
        return 1.0 + max(state.prosperity[number], 0) + min(state.currency[number], AMOUNTS_AT_ONCE)
    if kind == Do.PROMISE:
        if number == Promise.NOTHING:
            return weights.honesty - 2.0
        return 1.0 if (number == Promise.FUND_A_POLICY) == (cut > 0) else 0.0
    return nearness(state, chosen, lacking)


@kernel
def worth_of_immunity(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    event = rules.criticals[state.event]
    highest, lowest = emitters(state, rules)
    amount = event_amount(event, highest, lowest, state.seat)
    if event.effect == Effect.EMISSIONS:
        spared = -relief(outlook, weights, amount, amount)
    else:
        spared = -amount * (
            outlook.per_prosperity if event.effect == Effect.PROSPERITY else outlook.thrift
        )
    return spared - weights.patience * outlook.horizon if spared > 0 else _NEVER


@kernel
def rate_politics(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, chosen: int
) -> float:
    kind, seat = kind_of(chosen), state.seat
    if kind == Do.NO:
        return 0.0
    if kind == Do.NOMINATE:
        nominee = number_of(chosen)
        return _NEVER if nominee == seat else weights.rivalry * state.prosperity[nominee]
    if kind == Do.ABSTAIN:
        return -weights.severity
    if kind == Do.PAY:
        return -1.0 * state.currency[number_of(chosen)]
    if state.phase == Phase.IMMUNITY:
        return worth_of_immunity(outlook, state, rules, weights)
    is_aid = state.phase == Phase.AID_ANSWER
    other = state.active if is_aid else state.meeting.accused
    if other == seat:
        return _NEVER
    promise = state.turn.promise if is_aid else state.meeting.plea
    offered = promise_worth(outlook, state, rules, weights, other, promise)
    hostility = weights.rivalry * (state.prosperity[other] - outlook.prosperity)
    if is_aid:
        if state.currency[other] >= cheapest_policy(state, rules)[0]:
            offered *= 1 - weights.means_test
        price = (outlook.thrift + weights.rivalry) * state.turn.amount
        return weights.generosity * offered - price - max(hostility, 0.0)
    return weights.severity + hostility - offered

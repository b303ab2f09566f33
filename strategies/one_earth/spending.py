"""Choosing what to fund: each purchase is judged together with the best one to follow it."""

from ...simcore.actions import Options, Scores, card_row, kind_of
from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Int16, Record, array
from ...simcore.compiled.scratch import scratch
from ...simcore.games.one_earth.preview import Prospect, allowance, preview, upgrade_gain
from ...simcore.games.one_earth.rules import NO_TECHNOLOGY, Rules
from ...simcore.games.one_earth.state import Do, Promise, State
from .outlook import Outlook, fate, relief
from .weights import Weights

# Options beyond these, which only very large Technology and Policy decks reach, are judged alone.
MOST_COMPARED = 32
# Of two purchases that make one plan, the better comes first: a better second may be turned up.
_EAGERNESS = 0.05
_REFRESH_RELUCTANCE = 0.3


class Purchase(Record):
    """`worth` covers everything but Emissions, whose cost depends on what else is bought."""

    worth: float
    kind: Int16
    cost: Int16
    gain: Int16
    change: Int16


class Basket(Record):
    size: int
    items: list[Purchase] = array(MOST_COMPARED + 1)


@kernel
def appraise(
    item: Purchase, chosen: int, outlook: Outlook, state: State, rules: Rules, weights: Weights
) -> None:
    item.kind = kind_of(chosen)
    item.cost, item.gain, item.change = preview(state, rules, chosen)
    item.worth = weights.prosperity * item.gain - outlook.thrift * item.cost
    promised = state.promised[state.seat]
    if item.kind == Do.FUND_PROJECT:
        technology = rules.projects[card_row(chosen)].technology
        if technology != NO_TECHNOLOGY and state.technologies[technology].left:
            gain, change = upgrade_gain(rules, card_row(chosen))
            item.worth += weights.upgrades * (gain - weights.planet * change)
        emitted = outlook.emissions + item.change - state.turn.opening_emissions
        if promised & Promise.EMIT_NO_MORE.value and emitted > 0 and item.change > 0:
            item.worth -= weights.honesty
    elif item.kind == Do.FUND_POLICY and promised & Promise.FUND_A_POLICY.value:
        item.worth += weights.honesty * (state.turn.policies == 0)


@kernel
def hope_of_refresh(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """The mean worth of the deck's cards, times how many of them could still be funded."""
    budget = state.currency[state.seat] - rules.refresh_cost
    wanted = allowance(state, rules, Do.FUND_PROJECT.value)
    total = 0.0
    per_emission = relief(outlook, rules, weights, 2) / 2
    for row in range(rules.project_stock.rows if wanted else 0):
        project = rules.projects[row]
        worth = weights.prosperity * project.prosperity - outlook.thrift * project.cost
        worth += per_emission * project.emissions
        total += max(worth, 0.0) * (state.holdings[row].in_deck * (project.cost <= budget))
    hope = weights.refresh * wanted * total / (state.deck_size * (1 + state.turn.refreshes))
    return hope - outlook.thrift * rules.refresh_cost - _REFRESH_RELUCTANCE


@kernel
def wins_with_extras(
    basket: Basket, outlook: Outlook, rules: Rules, budget: int, gain: int, change: int, count: int
) -> int:
    """The option to start with if a Policy, a Technology or both make some Projects a win.

    Option 0, which ends the turn and changes nothing, stands for doing without. -1 is no win.
    """
    for first in range(basket.size):
        policy = basket.items[first]
        if first == 0 or policy.kind == Do.FUND_POLICY:
            for second in range(basket.size):
                other = basket.items[second]
                is_extra = (
                    second == 0 or other.kind == Do.FUND_TECHNOLOGY or other.kind == Do.UPGRADE
                )
                if is_extra and policy.cost + other.cost <= budget:
                    total = change + policy.change + other.change
                    if fate(outlook, rules, gain + other.gain, total, count) == Prospect.WIN:
                        return first or second
    return -1


@kernel
def winning_start(basket: Basket, outlook: Outlook, state: State, rules: Rules) -> int:
    """An option that starts a win in this very turn, or 0. Cuts go first, to avoid a collapse."""
    wanted = allowance(state, rules, Do.FUND_PROJECT.value)
    best_extra = 0
    for option in range(basket.size):
        item = basket.items[option]
        best_extra = max(best_extra, item.gain * (item.kind != Do.FUND_PROJECT))
    for first in range(basket.size):
        one = basket.items[first]
        if first and one.kind != Do.FUND_PROJECT:
            continue
        for second in range(max(first, 1) if wanted > 1 else 1):
            other, count = basket.items[second], (first > 0) + (second > 0)
            gain, budget = one.gain + other.gain, state.currency[state.seat] - one.cost - other.cost
            may_end = (
                outlook.prosperity + gain + best_extra >= rules.target or count >= outlook.deck_size
            )
            if may_end and budget >= 0 and (second == 0 or other.kind == Do.FUND_PROJECT):
                change = one.change + other.change
                extra = wins_with_extras(basket, outlook, rules, budget, gain, change, count)
                start = extra or (second if second and other.change < one.change else first)
                item = basket.items[max(start, 0)]
                drawn = int(item.kind == Do.FUND_PROJECT)
                if (
                    start > 0
                    and fate(outlook, rules, item.gain, item.change, drawn) != Prospect.LOSS
                ):
                    return start
    return 0


@kernel
def rate_spending(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, options: Options, scores: Scores
) -> None:
    basket, currency = scratch(Basket), state.currency[state.seat]
    count = options.count - (kind_of(options.actions[options.count - 1]) == Do.REFRESH)
    basket.size = min(count, MOST_COMPARED)
    most_gain = 0
    for option in range(count):
        item = basket.items[min(option, MOST_COMPARED)]
        appraise(item, options.actions[option], outlook, state, rules, weights)
        scores.of[option] = item.worth + relief(outlook, rules, weights, item.change)
        most_gain = max(most_gain, item.gain)
        drawn = int(item.kind == Do.FUND_PROJECT)
        if fate(outlook, rules, item.gain, item.change, drawn) == Prospect.LOSS:
            scores.of[option] -= weights.foresight

    for first in range(1, basket.size):
        one, alone = basket.items[first], scores.of[first]
        if alone <= 0:
            continue
        may_repeat = allowance(state, rules, one.kind) > 1
        together = one.worth + relief(outlook, rules, weights, one.change)
        for second in range(1, basket.size):
            other = basket.items[second]
            fits = (one.cost + other.cost <= currency) & (may_repeat | (one.kind != other.kind))
            if fits & (second != first):
                change = one.change + other.change
                worth = one.worth + other.worth + relief(outlook, rules, weights, change)
                together = max(together, worth)
        scores.of[first] = together + _EAGERNESS * alone

    if count < options.count:
        scores.of[count] = hope_of_refresh(outlook, state, rules, weights)
    if outlook.prosperity + 3 * most_gain >= rules.target or outlook.deck_size <= 2:
        start = winning_start(basket, outlook, state, rules)
        scores.of[start] += weights.foresight * (start > 0)

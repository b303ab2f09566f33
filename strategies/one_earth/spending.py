"""Choosing what to fund: each purchase is judged together with the best one to follow it."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Int8, Int16, Record, array
from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Options, Scores, card_row, kind_of
from ...simcore.games.one_earth.cards import NO_ROW
from ...simcore.games.one_earth.leaders import leader_income, leader_of
from ...simcore.games.one_earth.preview import (
    Prospect,
    allowance,
    best_upgrade,
    extra_points,
    preview,
)
from ...simcore.games.one_earth.rules import Rules
from ...simcore.games.one_earth.state import Do, Phase, Promise, State
from ...simcore.games.one_earth.technologies import upgrade_gain
from .outlook import Outlook, fate, note_tastes, relief, worth_in_points, worth_of_markers
from .weights import Weights

# Options beyond these, which only very large Technology and Policy decks reach, are judged alone.
MOST_COMPARED = 24
# Under 1, so that the better of two purchases comes first: a better second may be turned up.
_FOLLOW_UP = 0.95
_RELUCTANCE = 0.3
_ANY_WORTH = 2**62


class Purchase(Record):
    # Its worth and that of the best to follow it, as whole numbers since those compare faster.
    thousandths: int
    follow_up: int
    kind: Int16
    cost: Int16
    gain: Int16
    change: Int16


class Shortlist(Record):
    size: int
    options: list[Int8] = array(MOST_COMPARED + 1)


class Basket(Record):
    size: int
    worthwhile: Shortlist
    items: list[Purchase] = array(MOST_COMPARED + 1)


class Ingredients(Record):
    """Of a winning turn. Each list opens with option 0, which stands for doing without."""

    projects: Shortlist
    policies: Shortlist
    upgrades: Shortlist


@kernel
def enlist(shortlist: Shortlist, option: int, belongs: bool) -> None:
    shortlist.options[shortlist.size] = option
    shortlist.size += belongs


@kernel
def points_to_come(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, chosen: int
) -> float:
    """What a purchase is worth only in a game with victory points."""
    kind, seat, row = kind_of(chosen), state.seat, card_row(chosen)
    worth = weights.points * extra_points(state, rules, chosen)
    if kind == Do.FUND_PROJECT:
        project = rules.projects[row]
        worth += (
            weights.variety * outlook.horizon * (state.sector_projects[seat][project.sector] == 0)
        )
        if project.technology != NO_ROW and state.technologies[project.technology].saved[seat]:
            gain, change = upgrade_gain(rules, row)
            worth += worth_of_markers(outlook, weights, gain, change)
    elif kind == Do.FUND_TECHNOLOGY:
        gain, change = best_upgrade(state, rules, row, seat)
        again = worth_of_markers(outlook, weights, gain, change)
        has_room = state.technologies[row].fitting_projects[seat] > 1
        worth += (
            again
            * (rules.technology_uses > 1)
            * (1.0 if has_room else weights.saving * outlook.horizon)
        )
        funded = state.technologies_funded[seat]
        more_income = leader_income(state, rules, seat, funded + 1)
        more_income -= leader_income(state, rules, seat, funded)
        worth += weights.upkeep * outlook.horizon * outlook.thrift * more_income
    elif kind == Do.USE_POWER:
        cut = leader_of(state, rules, seat).global_emissions
        worth += relief(outlook, weights, 0, cut) - weights.patience * outlook.horizon * (cut < 0)
    elif kind == Do.JOIN:
        worth += weights.insurance
    return worth


@kernel
def appraise(
    item: Purchase, chosen: int, outlook: Outlook, state: State, rules: Rules, weights: Weights
) -> float:
    item.kind = kind_of(chosen)
    item.cost, item.gain, item.change = preview(state, rules, chosen)
    drawn, promised = int(item.kind == Do.FUND_PROJECT), state.promised[state.seat]
    price = outlook.thrift * item.cost
    worth = worth_of_markers(outlook, weights, item.gain, item.change) - price
    if item.kind == Do.FUND_PROJECT:
        worth += outlook.taste[rules.projects[card_row(chosen)].sector]
    elif item.kind == Do.FUND_TECHNOLOGY:
        worth += weights.technology
    elif item.kind == Do.FUND_POLICY:
        worth += weights.policy
    if rules.scores_points:
        extra = points_to_come(outlook, state, rules, weights, chosen)
        worth += extra + worth_in_points(
            outlook, state, rules, weights, item.gain, item.change, extra - price, drawn
        )
    elif item.change >= outlook.safe_change:
        is_loss = fate(outlook, rules, item.gain, item.change, drawn) == Prospect.LOSS
        worth -= weights.foresight * is_loss
    if promised & Promise.EMIT_NO_MORE.value and item.change > 0:
        worth -= weights.honesty * (outlook.emissions + item.change > state.turn.opening_emissions)
    if promised & Promise.FUND_A_POLICY.value and item.kind == Do.FUND_POLICY:
        worth += weights.honesty * (state.turn.policies == 0)
    return worth


@kernel
def hope_of_refresh(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """What the Projects that could still be funded might bring, were they average ones."""
    budget = state.currency[state.seat] - rules.refresh_cost
    wanted = allowance(state, rules, Do.FUND_PROJECT.value)
    usual = outlook.per_prosperity * rules.mean_prosperity - outlook.thrift * rules.mean_cost
    hope = weights.refresh * usual * min(wanted, budget / max(rules.mean_cost, 1.0))
    return hope / (1 + state.turn.refreshes) - outlook.thrift * rules.refresh_cost - _RELUCTANCE


@kernel
def wins_with_extras(
    basket: Basket,
    ingredients: Ingredients,
    outlook: Outlook,
    rules: Rules,
    budget: int,
    gain: int,
    change: int,
    count: int,
) -> int:
    """The option to start with if a Policy, a Technology or both make some Projects a win.

    That is 0 if they win by themselves, and -1 if there is no win.
    """
    for place in range(ingredients.policies.size):
        first = ingredients.policies.options[place]
        policy = basket.items[first]
        for other_place in range(ingredients.upgrades.size if policy.cost <= budget else 0):
            second = ingredients.upgrades.options[other_place]
            other = basket.items[second]
            if policy.cost + other.cost <= budget:
                total = change + policy.change + other.change
                if fate(outlook, rules, gain + other.gain, total, count) == Prospect.WIN:
                    return first or second
    return -1


@kernel
def winning_start(basket: Basket, outlook: Outlook, state: State, rules: Rules) -> int:
    """An option that starts a win in this very turn, or 0. Cuts go first, to avoid a collapse."""
    wanted, ingredients = allowance(state, rules, Do.FUND_PROJECT.value), scratch(Ingredients)
    projects, best_extra = ingredients.projects, 0
    projects.size = ingredients.policies.size = ingredients.upgrades.size = 1
    for option in range(1, basket.size):
        kind = basket.items[option].kind
        enlist(projects, option, kind == Do.FUND_PROJECT)
        enlist(ingredients.policies, option, kind == Do.FUND_POLICY)
        enlist(ingredients.upgrades, option, (kind == Do.FUND_TECHNOLOGY) | (kind == Do.UPGRADE))
        best_extra = max(best_extra, basket.items[option].gain * (kind != Do.FUND_PROJECT))
    for place in range(projects.size):
        for earlier in range(max(place, 1) if wanted > 1 else 1):
            first, second = projects.options[place], projects.options[earlier]
            one, other, count = (
                basket.items[first],
                basket.items[second],
                (first > 0) + (second > 0),
            )
            gain, budget = one.gain + other.gain, state.currency[state.seat] - one.cost - other.cost
            may_arrive = outlook.prosperity + gain + best_extra >= rules.target
            if (may_arrive | (count >= outlook.deck_size)) & (budget >= 0):
                change = one.change + other.change
                extra = wins_with_extras(
                    basket, ingredients, outlook, rules, budget, gain, change, count
                )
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
def pair_up(basket: Basket, state: State, rules: Rules, scores: Scores) -> None:
    """Add to each worthwhile purchase's score the best that could still follow it."""
    worthwhile = basket.worthwhile
    for place in range(1, worthwhile.size):
        one = basket.items[worthwhile.options[place]]
        budget, best = state.currency[state.seat] - one.cost, 0
        barred = one.kind if allowance(state, rules, one.kind) == 1 else Do.END_TURN.value
        for earlier in range(place):
            other = basket.items[worthwhile.options[earlier]]
            fits = (other.cost <= budget) & (other.kind != barred)
            # Multiplying by `fits` compiles to a branch, which the processor often guesses wrong.
            most = fits * _ANY_WORTH
            best = max(best, min(other.thousandths, most))
            other.follow_up = max(other.follow_up, min(one.thousandths, most))
        one.follow_up = best
    for place in range(worthwhile.size):
        option = worthwhile.options[place]
        scores.of[option] += _FOLLOW_UP / 1000 * basket.items[option].follow_up


@kernel
def rate_spending(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, options: Options, scores: Scores
) -> None:
    """The first option ends the turn, or earns, and the last may be a refresh.

    This must stay the only caller of `appraise`, or the compiler stops inlining it.
    """
    basket = scratch(Basket)
    count = options.count - (kind_of(options.actions[options.count - 1]) == Do.REFRESH)
    basket.size = min(count, MOST_COMPARED)
    note_tastes(outlook, weights)
    scores.of[0], best_project, best_extra = 0.0, 0, 0
    for option in range(1, count):
        item = basket.items[min(option, MOST_COMPARED)]
        worth = appraise(item, options.actions[option], outlook, state, rules, weights)
        scores.of[option], item.thousandths = worth, int(1000 * worth)
        enlist(
            basket.worthwhile, min(option, MOST_COMPARED), (worth > 0) & (option < MOST_COMPARED)
        )
        best_project = max(best_project, item.gain * (item.kind == Do.FUND_PROJECT))
        best_extra = max(best_extra, item.gain * (item.kind != Do.FUND_PROJECT))
    if state.phase == Phase.BEFORE_INCOME:
        # Acting early pays only if it raises that income.
        gain = basket.items[1].gain
        scores.of[1] = scores.of[1] + outlook.thrift * gain if gain > 0 else -_RELUCTANCE
        return
    pair_up(basket, state, rules, scores)
    if count < options.count:
        scores.of[count] = hope_of_refresh(outlook, state, rules, weights)
    reach = min(allowance(state, rules, Do.FUND_PROJECT.value), 2) * best_project + best_extra
    may_end = outlook.prosperity + reach >= rules.target or outlook.deck_size <= 2
    if may_end and not rules.scores_points:
        start = winning_start(basket, outlook, state, rules)
        scores.of[start] += weights.foresight * (start > 0)

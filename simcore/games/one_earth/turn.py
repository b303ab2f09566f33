"""On Your Turn: earn money, then spend it."""

from ...actions import Options, action, card_row, kind_of, number_of, offer, target_row
from ...compiled.kernels import kernel
from .aid import ask_for_aid_or_spend, judge_promises
from .endings import check_endings
from .projects import fund_project, gain_use, offer_upgrades, refresh_market, upgrade
from .rules import Rules
from .state import Do, Hidden, Phase, State
from .table import change_emissions, clockwise, go_on_to


@kernel
def income(state: State, rules: Rules, seat: int) -> int:
    earned = max(state.prosperity[seat] + state.income_change[seat], 0)
    if seat != state.sanctioned:
        return earned
    if rules.sanctioned_income_is_flat:
        return rules.sanctioned_income
    return min(earned, rules.sanctioned_income)


@kernel
def begin_turn(state: State, seat: int) -> None:
    state.seat = state.active = seat
    go_on_to(state, Do.EARN)


@kernel
def earn_money(state: State, rules: Rules) -> None:
    turn, seat = state.turn, state.active
    turn.projects = turn.technologies = turn.policies = turn.refreshes = turn.asked = 0
    turn.opening_emissions = state.emissions[seat]
    state.currency[seat] += income(state, rules, seat)
    ask_for_aid_or_spend(state, rules)


@kernel
def may_refresh(state: State, rules: Rules) -> bool:
    has_cards = state.deck_size >= rules.market_size
    return has_cards & (state.turn.refreshes < rules.refreshes_per_turn)


@kernel
def offer_spending(state: State, rules: Rules, options: Options) -> None:
    seat, turn, stock = state.seat, state.turn, rules.project_stock
    currency = state.currency[seat]
    offer(options, action(Do.END_TURN))
    if turn.projects < rules.projects_per_turn:
        for slot in range(rules.market_size):
            card = state.market[slot]
            project = rules.projects[stock.row[card]]
            fund = action(Do.FUND_PROJECT, project.id, 0, stock.copy[card])
            offer(options, fund, project.cost <= currency)
    if turn.technologies < rules.technologies_per_turn:
        for row in range(rules.technology_stock.rows):
            technology, pile = rules.technologies[row], state.technologies[row]
            is_usable = (pile.left > 0) & (pile.fitting_projects[seat] > 0)
            fund = action(Do.FUND_TECHNOLOGY, technology.id, 0, 0)
            offer(options, fund, is_usable & (technology.cost <= currency))
    if turn.policies < rules.policies_per_turn:
        for row in range(rules.policy_stock.rows):
            policy = rules.policies[row]
            fund = action(Do.FUND_POLICY, policy.id, 0, 0)
            offer(options, fund, (state.policies_left[row] > 0) & (policy.cost <= currency))
    if state.spare_uses[seat]:
        for row in range(rules.technology_stock.rows):
            if state.technologies[row].spare[seat]:
                offer_upgrades(state, rules, options, row)
    can_pay = currency >= rules.refresh_cost
    offer(options, action(Do.REFRESH), can_pay & may_refresh(state, rules))


@kernel
def fund_technology(state: State, rules: Rules, row: int) -> None:
    state.currency[state.seat] -= rules.technologies[row].cost
    state.technologies[row].left -= 1
    state.turn.technologies += 1
    state.turn.technology = row
    gain_use(state, state.seat, row)
    state.phase = Phase.PLACE_TECHNOLOGY


@kernel
def fund_policy(state: State, rules: Rules, row: int) -> None:
    state.currency[state.seat] -= rules.policies[row].cost
    state.policies_left[row] -= 1
    state.turn.policies += 1
    change_emissions(state, rules, state.seat, -rules.policies[row].cut)


@kernel
def end_turn(state: State, rules: Rules) -> None:
    judge_promises(state)
    following = clockwise(rules, state.active)
    if following == state.first_player:
        go_on_to(state, Do.AUDIT)
    else:
        begin_turn(state, following)


@kernel
def spend(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    kind = kind_of(chosen)
    if kind == Do.END_TURN:
        end_turn(state, rules)
    elif kind == Do.REFRESH:
        refresh_market(state, hidden, rules)
    elif kind == Do.FUND_TECHNOLOGY:
        fund_technology(state, rules, card_row(chosen))
    else:
        if kind == Do.FUND_PROJECT:
            fund_project(state, hidden, rules, card_row(chosen), number_of(chosen))
        elif kind == Do.FUND_POLICY:
            fund_policy(state, rules, card_row(chosen))
        else:
            upgrade(state, rules, state.seat, target_row(chosen))
            state.phase = Phase.SPEND
        check_endings(state, rules, state.seat)

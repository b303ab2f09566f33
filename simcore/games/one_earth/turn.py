"""On Your Turn: Spend Money."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, card_row, kind_of, offer, target_row
from ...contract.records import PLAYING
from .aid import judge_promises
from .cards import Power
from .endings import check_endings, end_with_scoring
from .leaders import can_use, take_action
from .projects import fund_project, refresh_market
from .resolutions import join_colony, offer_membership
from .rules import Rules
from .state import EMPTY_SLOT, Do, Hidden, State
from .table import begin_turn, change_emissions, clockwise, go_on_to
from .technologies import fund_technology, offer_spare_uses, use_spare


@kernel
def may_refresh(state: State, rules: Rules) -> bool:
    has_cards = state.deck_size >= rules.market_size
    return has_cards & (state.turn.refreshes < rules.refreshes_per_turn)


@kernel
def offer_cards(state: State, rules: Rules, options: Options) -> None:
    seat, turn = state.seat, state.turn
    currency = state.currency[seat]
    if turn.projects < rules.projects_per_turn:
        for slot in range(rules.market_size):
            card = state.market[slot]
            if card != EMPTY_SLOT:
                tag = rules.price_tags[card]
                offer(options, tag.funding, tag.cost <= currency)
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


@kernel
def offer_spending(state: State, rules: Rules, options: Options) -> None:
    seat, currency = state.seat, state.currency[state.seat]
    offer(options, action(Do.END_TURN))
    if currency >= rules.cheapest_card:
        offer_cards(state, rules, options)
    if state.spare_uses[seat]:
        offer_spare_uses(state, rules, options)
    if rules.scores_points:
        offer(options, action(Do.USE_POWER), can_use(state, rules, seat, Power.ACTION))
        if state.colonies:
            offer_membership(state, rules, options)
    can_pay = currency >= rules.refresh_cost
    offer(options, action(Do.REFRESH), can_pay & may_refresh(state, rules))


@kernel
def fund_policy(state: State, rules: Rules, row: int) -> None:
    state.currency[state.seat] -= rules.policies[row].cost
    state.policies_left[row] -= 1
    state.policies_funded[state.seat] += 1
    state.turn.policies += 1
    change_emissions(state, rules, state.seat, -rules.policies[row].cut)


@kernel
def end_turn(state: State, rules: Rules) -> None:
    judge_promises(state)
    following = clockwise(rules, state.active)
    if following != state.first_player:
        begin_turn(state, following)
    else:
        end_round(state, rules)


@kernel
def end_round(state: State, rules: Rules) -> None:
    if rules.has_general:
        go_on_to(state, Do.GENERALS_TURN)
    elif state.final_round != PLAYING:
        end_with_scoring(state, rules, state.final_round)
    else:
        go_on_to(state, Do.AUDIT)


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
            fund_project(state, hidden, rules, chosen)
        elif kind == Do.FUND_POLICY:
            fund_policy(state, rules, card_row(chosen))
        elif kind == Do.UPGRADE:
            use_spare(state, rules, target_row(chosen))
        elif kind == Do.JOIN:
            join_colony(state, rules, target_row(chosen))
        else:
            take_action(state, rules)
        check_endings(state, rules, state.seat)

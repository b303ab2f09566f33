"""Earn Money, and what the solo penalty and Resolutions take from it."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, offer
from .aid import ask_for_aid_or_spend
from .cards import Power
from .endings import check_endings
from .leaders import can_use, leader_income, take_action
from .rules import Play, Rules
from .state import Do, Phase, State
from .table import ask, change_prosperity, go_on_to


@kernel
def income(state: State, rules: Rules, seat: int) -> int:
    earned = max(state.prosperity[seat] + state.income_change[seat], 0)
    if rules.scores_points:
        earned += leader_income(state, rules, seat, state.technologies_funded[seat])
    if seat != state.sanctioned:
        return earned
    if rules.sanctioned_income_is_flat:
        return rules.sanctioned_income
    return min(earned, rules.sanctioned_income)


@kernel
def solo_penalty(rules: Rules, emissions: int) -> int:
    if rules.mode != Play.SOLO:
        return 0
    if emissions > rules.solo_heavy_penalty_above:
        return rules.solo_heavy_penalty
    return rules.solo_penalty * (emissions > rules.solo_penalty_above)


@kernel
def levy(rules: Rules, levies: int, emissions: int) -> int:
    """What the Resolutions in `levies`, a bit for each, charge for these Emissions."""
    due = 0
    for row in range(rules.resolution_stock.rows if levies else 0):
        resolution = rules.resolutions[row]
        due += (levies >> row & 1) * resolution.amount * max(emissions - resolution.threshold, 0)
    return due


@kernel
def pay_aid(state: State, recipient: int) -> None:
    paid = min(state.mandatory_aid.amount, state.currency[state.active])
    state.currency[state.active] -= paid
    state.currency[recipient] += paid
    state.mandatory_aid.owed &= ~(1 << recipient)


@kernel
def settle_mandatory_aid(state: State, rules: Rules) -> None:
    """A donor who cannot pay everyone chooses whom to pay first."""
    aid, creditors = state.mandatory_aid, 0
    for seat in range(rules.players if aid.owed else 0):
        creditors += aid.owed >> seat & 1
    if creditors > 1 and 0 < state.currency[state.active] < creditors * aid.amount:
        state.phase = Phase.PAY_AID
        return
    for seat in range(rules.players if aid.owed else 0):
        if aid.owed >> seat & 1:
            pay_aid(state, seat)
    ask_for_aid_or_spend(state, rules)


@kernel
def offer_creditors(state: State, rules: Rules, options: Options) -> None:
    for seat in range(rules.players):
        offer(options, action(Do.PAY, 0, 0, seat), state.mandatory_aid.owed >> seat & 1 != 0)


@kernel
def pause_for_power(state: State, rules: Rules) -> None:
    """With `power_before_income`, a Leader who can act is asked in place of the automatic EARN."""
    is_due = rules.power_before_income and state.phase == Phase.AUTOMATIC
    if is_due and state.next_step == Do.EARN and can_use(state, rules, state.active, Power.ACTION):
        ask(state, state.active, Phase.BEFORE_INCOME)


@kernel
def act_before_income(state: State, rules: Rules) -> None:
    before = state.emissions[state.seat]
    take_action(state, rules)
    state.early_emissions += state.emissions[state.seat] - before
    go_on_to(state, Do.EARN)
    check_endings(state, rules, state.seat)


@kernel
def earn_money(state: State, rules: Rules) -> None:
    turn, aid, seat = state.turn, state.mandatory_aid, state.active
    turn.projects = turn.technologies = turn.policies = turn.refreshes = turn.asked = 0
    state.seat, turn.opening_emissions = seat, state.emissions[seat] - state.early_emissions
    state.early_emissions = 0
    if rules.mode == Play.SOLO:
        change_prosperity(state, rules, seat, -solo_penalty(rules, state.emissions[seat]))
    net = income(state, rules, seat) - levy(rules, state.levies, state.emissions[seat])
    state.currency[seat] = max(state.currency[seat] + net + rules.extra_income, 0)
    aid.owed = aid.recipients * (aid.donors >> seat & 1)
    aid.donors &= ~(1 << seat)
    settle_mandatory_aid(state, rules)

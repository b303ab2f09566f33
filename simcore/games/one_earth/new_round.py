"""Starting a New Round: the audit and the first-player token."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, number_of, offer, target_row
from ...contract.decks import all_drawn
from ...contract.records import NOBODY
from .endings import check_endings, end_in_collapse
from .projects import discard_project
from .rules import Rules
from .state import NO_EVENT, Do, End, Phase, State
from .table import ask, begin_turn, clockwise, emitters, go_on_to
from .technologies import offer_reuse_or_go_on

_NO_PROJECT = -(2**31)


@kernel
def dirtiest(state: State, rules: Rules, seat: int) -> int:
    """The Emissions of the seat's dirtiest Project, as upgraded."""
    most = _NO_PROJECT
    for row in range(rules.project_stock.rows):
        if state.holdings[row].plain[seat]:
            most = max(most, rules.projects[row].emissions)
        if state.holdings[row].upgraded[seat]:
            most = max(most, rules.projects[row].upgraded_emissions)
    return most


@kernel
def audit(state: State, rules: Rules) -> None:
    """Lift the Sanction, and make a holder who is still the worst give up a Project."""
    holder = state.sanctioned
    state.sanctioned = NOBODY
    go_on_to(state, Do.NEW_ROUND)
    if holder == NOBODY or state.global_emissions < rules.critical_from:
        return
    highest, _ = emitters(state, rules)
    is_worst = highest == 1 << holder if rules.audit_spares_ties else highest >> holder & 1 != 0
    if is_worst and dirtiest(state, rules, holder) != _NO_PROJECT:
        ask(state, holder, Phase.DISCARD_DIRTIEST)


@kernel
def offer_discards(state: State, rules: Rules, options: Options) -> None:
    seat = state.seat
    most = dirtiest(state, rules, seat)
    for row in range(rules.project_stock.rows):
        holding, project = state.holdings[row], rules.projects[row]
        if holding.plain[seat] and project.emissions == most:
            offer(options, action(Do.DISCARD, 0, project.id, 0))
        if holding.upgraded[seat] and project.upgraded_emissions == most:
            offer(options, action(Do.DISCARD, 0, project.id, 1))


@kernel
def answer_audit(state: State, rules: Rules, chosen: int) -> None:
    seat, was_upgraded = state.seat, number_of(chosen) == 1
    discard_project(state, rules, seat, target_row(chosen), was_upgraded)
    state.waiting, state.reuse_interrupts_turn = was_upgraded << seat, False
    offer_reuse_or_go_on(state, rules)
    check_endings(state, rules, seat)


@kernel
def new_round(state: State, rules: Rules) -> None:
    """Pass the token. Running out of Critical Events ends the game before another round counts."""
    is_critical = state.global_emissions >= rules.critical_from and not rules.has_general
    if is_critical and all_drawn(state.criticals_drawn, rules.critical_stock.size):
        end_in_collapse(state, rules, End.CRITICAL_EVENTS, NOBODY)
        return
    state.round += 1
    state.event = NO_EVENT
    for seat in range(rules.players):
        state.income_change[seat] = 0
    state.first_player = clockwise(rules, state.first_player)
    begin_turn(state, state.first_player)
    if not rules.has_general:
        go_on_to(state, Do.CHECK_EMISSIONS)

"""Starting a New Round: the audit, the first-player token and the events."""

from ...actions import Options, action, kind_of, number_of, offer, target_row
from ...chance import mix
from ...compiled.kernels import kernel
from ...contract import NOBODY
from ...decks import top_of_small_deck
from .endings import check_endings, end_with_highest_emitters_blamed
from .projects import discard_project, upgrade
from .rules import Effect, Event, Rules
from .state import NO_EVENT, Do, End, Hidden, Phase, State
from .table import ask, change_emissions, change_prosperity, clockwise, emitters, go_on_to
from .turn import begin_turn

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
    """Discard; then, if that frees a Technology that fits another Project, move it or keep it."""
    seat, row = state.seat, target_row(chosen)
    go_on_to(state, Do.NEW_ROUND)
    if kind_of(chosen) == Do.UPGRADE:
        upgrade(state, rules, seat, row)
    elif kind_of(chosen) == Do.DISCARD:
        was_upgraded, technology = number_of(chosen) == 1, rules.projects[row].technology
        discard_project(state, rules, seat, row, was_upgraded)
        if was_upgraded and state.technologies[technology].fitting_projects[seat]:
            state.turn.technology = technology
            state.phase = Phase.REUSE_TECHNOLOGY
    check_endings(state, rules, seat)


@kernel
def all_drawn(drawn: int, cards: int) -> bool:
    return drawn == (1 << cards) - 1


@kernel
def new_round(state: State, rules: Rules) -> None:
    """Pass the token. Running out of Critical Events ends the game before another round counts."""
    is_critical = state.global_emissions >= rules.critical_from
    if is_critical and all_drawn(state.criticals_drawn, rules.critical_stock.size):
        end_with_highest_emitters_blamed(state, rules, End.CRITICAL_EVENTS)
        return
    state.round += 1
    state.seat = state.first_player = clockwise(rules, state.first_player)
    state.event = NO_EVENT
    for seat in range(rules.players):
        state.income_change[seat] = 0
    go_on_to(state, Do.CHECK_EMISSIONS)


@kernel
def event_amount(event: Event, highest: int, lowest: int, seat: int) -> int:
    if highest == lowest:
        return event.everyone + event.all_tied
    return (
        event.everyone + event.highest * (highest >> seat & 1) + event.lowest * (lowest >> seat & 1)
    )


@kernel
def resolve_event(state: State, rules: Rules, event: Event) -> None:
    highest, lowest = emitters(state, rules)
    seat = state.first_player
    for _ in range(rules.players):
        amount = event_amount(event, highest, lowest, seat)
        if event.effect == Effect.INCOME:
            state.income_change[seat] = amount
        elif event.effect == Effect.CURRENCY:
            state.currency[seat] = max(state.currency[seat] + amount, 0)
        elif event.effect == Effect.PROSPERITY:
            change_prosperity(state, rules, seat, amount)
        else:
            change_emissions(state, rules, seat, amount)
        seat = clockwise(rules, seat)
    check_endings(state, rules, NOBODY)


@kernel
def draw_warning(state: State, hidden: Hidden, rules: Rules) -> None:
    stock = rules.warning_stock
    if all_drawn(state.warnings_drawn, stock.size):
        if not (rules.reshuffle_warnings and stock.size):
            return
        state.warnings_drawn = 0
        hidden.warning_key = mix(hidden.warning_key, 0)
    card = top_of_small_deck(stock, state.warnings_drawn, hidden.warning_key)
    state.warnings_drawn |= 1 << card
    state.event = stock.row[card]
    resolve_event(state, rules, rules.warnings[state.event])


@kernel
def check_emissions(state: State, hidden: Hidden, rules: Rules) -> None:
    level = state.meeting.level = state.global_emissions
    if level >= rules.critical_from:
        card = top_of_small_deck(rules.critical_stock, state.criticals_drawn, hidden.critical_key)
        state.criticals_drawn |= 1 << card
        state.event = rules.critical_stock.row[card]
        resolve_event(state, rules, rules.criticals[state.event])
    else:
        if rules.criticals_reset and state.criticals_drawn:
            state.criticals_drawn = 0
            hidden.critical_key = mix(hidden.critical_key, 0)
        if level >= rules.warning_from:
            draw_warning(state, hidden, rules)
    if level >= rules.meeting_from:
        go_on_to(state, Do.OPEN_MEETING)
    else:
        begin_turn(state, state.first_player)

"""Check Global Emissions Level: Warnings and Critical Events."""

from ...compiled.kernels import kernel
from ...contract.chance import mix
from ...contract.decks import all_drawn, top_of_small_deck
from ...contract.records import NOBODY
from .cards import Effect, Event, Power
from .endings import check_endings
from .leaders import holders_of
from .meeting import close_sanctions
from .rules import Rules
from .state import Do, Hidden, Phase, State
from .table import (
    ask,
    change_emissions,
    change_prosperity,
    clockwise,
    emitters,
    first_among,
    go_on_to,
)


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
        amount = event_amount(event, highest, lowest, seat) * (not state.immune >> seat & 1)
        if event.effect == Effect.INCOME:
            state.income_change[seat] = amount
        elif event.effect == Effect.CURRENCY:
            state.currency[seat] = max(state.currency[seat] + amount, 0)
        elif event.effect == Effect.PROSPERITY:
            change_prosperity(state, rules, seat, amount)
        else:
            change_emissions(state, rules, seat, amount)
        seat = clockwise(rules, seat)
    state.immune = 0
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
def go_to_meeting(state: State, rules: Rules) -> None:
    if state.meeting.level >= rules.meeting_from:
        go_on_to(state, Do.OPEN_MEETING)
    else:
        close_sanctions(state, rules)


@kernel
def ask_for_immunity_or_resolve(state: State, rules: Rules) -> None:
    if state.waiting:
        ask(state, first_among(rules, state.waiting, state.first_player), Phase.IMMUNITY)
    else:
        resolve_event(state, rules, rules.criticals[state.event])
        go_to_meeting(state, rules)


@kernel
def answer_immunity(state: State, rules: Rules, is_used: bool) -> None:
    state.power_uses[state.seat] -= is_used
    state.immune |= is_used << state.seat
    state.waiting &= ~(1 << state.seat)
    ask_for_immunity_or_resolve(state, rules)


@kernel
def check_emissions(state: State, hidden: Hidden, rules: Rules) -> None:
    level = state.meeting.level = state.global_emissions
    if level >= rules.critical_from:
        card = top_of_small_deck(rules.critical_stock, state.criticals_drawn, hidden.critical_key)
        state.criticals_drawn |= 1 << card
        state.event = rules.critical_stock.row[card]
        state.waiting = holders_of(state, rules, Power.IMMUNITY)
        ask_for_immunity_or_resolve(state, rules)
        return
    if rules.criticals_reset and state.criticals_drawn:
        state.criticals_drawn = 0
        hidden.critical_key = mix(hidden.critical_key, 0)
    if level >= rules.warning_from:
        draw_warning(state, hidden, rules)
    go_to_meeting(state, rules)

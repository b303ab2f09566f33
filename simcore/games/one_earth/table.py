"""Moving markers and passing the move: what every chapter of the rules does."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, offer
from ...contract.records import NOBODY
from .rules import Floors, Rules
from .state import AMOUNTS_AT_ONCE, Do, Phase, State


@kernel
def ask(state: State, seat: int, phase: Phase) -> None:
    state.seat = seat
    state.phase = phase


@kernel
def go_on_to(state: State, step: Do) -> None:
    state.phase = Phase.AUTOMATIC
    state.next_step = step


@kernel
def clockwise(rules: Rules, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.players else 0


@kernel
def first_among(rules: Rules, seats: int, start: int) -> int:
    """The first of `seats`, a bit for each, going clockwise from `start`."""
    seat = start
    for _ in range(rules.players):
        if seats >> seat & 1:
            return seat
        seat = clockwise(rules, seat)
    return NOBODY


@kernel
def begin_turn(state: State, seat: int) -> None:
    state.seat = state.active = seat
    go_on_to(state, Do.EARN)


@kernel
def call_vote(state: State, rules: Rules, phase: Phase) -> None:
    state.meeting.votes_cast = state.lowest_amount = 0
    for seat in range(rules.players):
        state.meeting.votes_for[seat] = 0
    ask(state, state.first_player, phase)


@kernel
def is_last_vote(state: State, rules: Rules) -> bool:
    """Count the vote just cast, and turn to the next voter."""
    state.meeting.votes_cast += 1
    state.lowest_amount = 0
    state.seat = clockwise(rules, state.seat)
    return state.meeting.votes_cast == rules.players


@kernel
def change_global_emissions(state: State, rules: Rules, change: int) -> None:
    level = state.global_emissions + change
    state.global_emissions = level if rules.zero_floors == Floors.NONE else max(level, 0)


@kernel
def change_prosperity(state: State, rules: Rules, seat: int, change: int) -> None:
    level = state.prosperity[seat] + change
    state.prosperity[seat] = level if rules.zero_floors == Floors.NONE else max(level, 0)


@kernel
def emissions_after(state: State, rules: Rules, seat: int, change: int) -> tuple[int, int]:
    """Where a change would leave the seat's Emissions and Global Emissions."""
    own, world = state.emissions[seat], state.global_emissions
    if rules.zero_floors == Floors.NONE:
        return own + change, world + change
    felt = max(change, -own) if rules.zero_floors == Floors.LINKED else change
    return max(own + change, 0), max(world + felt, 0)


@kernel
def change_emissions(state: State, rules: Rules, seat: int, change: int) -> None:
    state.emissions[seat], state.global_emissions = emissions_after(state, rules, seat, change)


@kernel
def highest_and_lowest(track: list[int], rules: Rules) -> tuple[int, int]:
    """The seats at each end of a track, as a bit for each."""
    most = least = track[0]
    for seat in range(rules.players):
        most, least = max(most, track[seat]), min(least, track[seat])
    highest = lowest = 0
    for seat in range(rules.players):
        highest |= (track[seat] == most) << seat
        lowest |= (track[seat] == least) << seat
    return highest, lowest


@kernel
def emitters(state: State, rules: Rules) -> tuple[int, int]:
    return highest_and_lowest(state.emissions, rules)


@kernel
def offer_amounts(state: State, options: Options, most: int) -> None:
    beyond = state.lowest_amount + AMOUNTS_AT_ONCE
    for amount in range(state.lowest_amount, min(most + 1, beyond)):
        offer(options, action(Do.AMOUNT, 0, 0, amount))
    offer(options, action(Do.MORE), most >= beyond)

"""Leaders' powers. Their bonuses are in scoring.py."""

from ...compiled.kernels import kernel
from .cards import Leader, Power
from .rules import Rules
from .state import State
from .table import change_emissions, change_global_emissions, change_prosperity


@kernel
def leader_of(state: State, rules: Rules, seat: int) -> Leader:
    """Only for the modes that have Leaders."""
    return rules.leaders[rules.leader_row[state.role[seat]]]


@kernel
def take_office(state: State, rules: Rules, seat: int) -> None:
    leader = leader_of(state, rules, seat)
    state.power_uses[seat] = leader.uses
    if leader.power == Power.SECTOR_PROSPERITY:
        for row in range(rules.project_stock.rows):
            if rules.projects[row].sector == leader.sector:
                state.holdings[row].bonus[seat] = leader.prosperity


@kernel
def can_use(state: State, rules: Rules, seat: int, power: Power) -> bool:
    return state.power_uses[seat] > 0 and leader_of(state, rules, seat).power == power


@kernel
def holders_of(state: State, rules: Rules, power: Power) -> int:
    """A bit for each seat that can still use this power."""
    seats = 0
    for seat in range(rules.players):
        seats |= can_use(state, rules, seat, power) << seat
    return seats


@kernel
def take_action(state: State, rules: Rules) -> None:
    seat = state.seat
    leader = leader_of(state, rules, seat)
    state.power_uses[seat] -= 1
    change_prosperity(state, rules, seat, leader.prosperity)
    change_emissions(state, rules, seat, leader.emissions)
    change_global_emissions(state, rules, leader.global_emissions)


@kernel
def leader_income(state: State, rules: Rules, seat: int, technologies: int) -> int:
    leader = leader_of(state, rules, seat)
    if leader.power != Power.TECHNOLOGY_INCOME:
        return 0
    return min(leader.income * technologies, leader.income_cap)

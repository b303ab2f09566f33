"""What an action would do, for strategies. Everything here follows from the public state."""

from enum import IntEnum

from ...actions import card_row, kind_of, target_row
from ...compiled.kernels import kernel
from .rules import Precedence, Rules
from .state import Do, State


class Prospect(IntEnum):
    GOES_ON = 0
    WIN = 1
    LOSS = 2


@kernel
def upgrade_gain(rules: Rules, row: int) -> tuple[int, int]:
    """The change in a Project's Prosperity and Emissions."""
    project = rules.projects[row]
    return (
        project.upgraded_prosperity - project.prosperity,
        project.upgraded_emissions - project.emissions,
    )


@kernel
def best_upgrade(state: State, rules: Rules, technology: int) -> tuple[int, int]:
    """The most that a Technology can do for the seat to move."""
    gain = cut = 0
    for place in range(rules.technologies[technology].fits):
        row = rules.fitting_rows[rules.technologies[technology].first_fit + place]
        prosperity, emissions = upgrade_gain(rules, row)
        is_held = state.holdings[row].plain[state.seat] > 0
        gain, cut = max(gain, prosperity * is_held), min(cut, emissions * is_held)
    return gain, cut


@kernel
def preview(state: State, rules: Rules, chosen: int) -> tuple[int, int, int]:
    """A spending action's cost, and the changes printed for Prosperity and Emissions."""
    kind, row = kind_of(chosen), card_row(chosen)
    if kind == Do.FUND_PROJECT:
        project = rules.projects[row]
        return project.cost, project.prosperity, project.emissions
    if kind == Do.FUND_POLICY:
        return rules.policies[row].cost, 0, -rules.policies[row].cut
    if kind == Do.FUND_TECHNOLOGY:
        prosperity, emissions = best_upgrade(state, rules, row)
        return rules.technologies[row].cost, prosperity, emissions
    if kind == Do.UPGRADE:
        prosperity, emissions = upgrade_gain(rules, target_row(chosen))
        return 0, prosperity, emissions
    return rules.refresh_cost * (kind == Do.REFRESH), 0, 0


@kernel
def allowance(state: State, rules: Rules, kind: int) -> int:
    """How many more actions of this kind the turn allows."""
    if kind == Do.FUND_PROJECT:
        return rules.projects_per_turn - state.turn.projects
    if kind == Do.FUND_TECHNOLOGY:
        return rules.technologies_per_turn - state.turn.technologies
    if kind == Do.FUND_POLICY:
        return rules.policies_per_turn - state.turn.policies
    return 1


@kernel
def best_rival(state: State, rules: Rules) -> int:
    """The most Prosperity that another player has."""
    most = -(2**31)
    for seat in range(rules.players):
        most = max(most, state.prosperity[seat] if seat != state.seat else most)
    return most


@kernel
def is_first_in_line(state: State, rules: Rules) -> bool:
    """Whether the seat to move, on reaching the target, would come before all who are there."""
    own = state.arrival[state.seat] or state.arrivals + 1
    for seat in range(rules.players):
        if state.prosperity[seat] >= rules.target and state.arrival[seat] < own:
            return False
    return True


@kernel
def prospect(
    rules: Rules, prosperity: int, world: int, deck_size: int, rival: int, first_in_line: bool
) -> Prospect:
    """How a position would stand for a player with this `prosperity` and best `rival`."""
    is_liveable = world < rules.win_below
    if world >= rules.collapse_at:
        return Prospect.LOSS
    if is_liveable and max(prosperity, rival) >= rules.target:
        if rules.several_at_target == Precedence.HIGHEST_PROSPERITY:
            return Prospect.WIN if prosperity >= rival else Prospect.LOSS
        return Prospect.WIN if prosperity >= rules.target and first_in_line else Prospect.LOSS
    if deck_size <= 0:
        return Prospect.WIN if is_liveable and prosperity >= rival else Prospect.LOSS
    return Prospect.GOES_ON

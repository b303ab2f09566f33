"""Scoring Victory Points."""

from enum import IntEnum

from ...compiled.kernels import kernel
from .cards import SECTORS, Bonus
from .leaders import leader_of
from .rules import Difficulty, Play, Rules
from .state import State


class Line(IntEnum):
    TRIGGER = 0
    PROSPERITY = 1
    EMISSIONS = 2
    TECHNOLOGY = 3
    POLICY = 4
    DIPLOMACY = 5
    CURRENCY = 6
    LIVABILITY = 7
    LEADER = 8


LINES = len(Line)


@kernel
def sectors_funded(state: State, seat: int) -> int:
    count = 0
    for sector in range(SECTORS):
        count += state.sector_projects[seat][sector] > 0
    return count


@kernel
def emissions_points(rules: Rules, emissions: int) -> int:
    return -rules.emissions_penalty * max(emissions - rules.emissions_allowance, 0)


@kernel
def low_emissions_bonus(state: State, rules: Rules, seat: int, emissions: int, rise: int) -> int:
    """What the seat's Leader would score for these Emissions, were each rival's `rise` higher."""
    leader = leader_of(state, rules, seat)
    if leader.bonus != Bonus.LOW_EMISSIONS:
        return 0
    is_lowest = rules.mode != Play.SOLO or emissions < leader.bonus_level
    for other in range(rules.players):
        is_lowest &= other == seat or emissions <= state.emissions[other] + rise
    return leader.bonus_points * is_lowest + max(leader.bonus_level - emissions, 0)


@kernel
def leader_bonus(state: State, rules: Rules, seat: int) -> int:
    leader = leader_of(state, rules, seat)
    if leader.bonus == Bonus.PER_RESOLUTION:
        return leader.bonus_points * state.resolutions_backed[seat]
    if leader.bonus == Bonus.PER_SECTOR_PROJECT:
        return leader.bonus_points * state.sector_projects[seat][leader.sector]
    if leader.bonus == Bonus.PER_TECHNOLOGY:
        return leader.bonus_points * state.technologies_funded[seat]
    return low_emissions_bonus(state, rules, seat, state.emissions[seat], 0)


@kernel
def score_sheet(
    state: State, rules: Rules, seat: int
) -> tuple[int, int, int, int, int, int, int, int, int]:
    """The seat's points on each `Line`."""
    return (
        rules.trigger_points * (state.arrival[seat] == 1),
        state.prosperity[seat],
        emissions_points(rules, state.emissions[seat]),
        rules.technology_points * (state.technologies_funded[seat] > 0),
        rules.policy_points * (state.policies_funded[seat] > 0),
        rules.diplomacy_points * state.resolutions_backed[seat],
        state.currency[seat] // rules.currency_per_point,
        rules.livability[sectors_funded(state, seat)],
        leader_bonus(state, rules, seat),
    )


@kernel
def victory_points(state: State, rules: Rules, seat: int) -> int:
    total = 0
    for points in score_sheet(state, rules, seat):
        total += points
    return total


@kernel
def generals_points(state: State, rules: Rules) -> int:
    general = state.general
    for_discards = rules.general_sector_points * general.sector_discards
    return (
        general.prosperity
        + for_discards * (rules.difficulty != Difficulty.EASY)
        + general.card_points * (rules.difficulty == Difficulty.HARD)
    )

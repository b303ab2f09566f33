"""Counting what happens in a game. None of this affects play."""

from ...compiled.records import Int32, Record, array
from ...contract.actions import kind_of
from .board import is_in_play
from .calendar import burdens_flipped
from .rules import CLIMATOLOGIST, INVESTOR, SECTORS, Rules, Sector
from .state import Do, Phase, State
from .turn import takes_an_action, total_strain


class Point(Record):
    strain: Int32
    poverty: Int32
    burdens_flipped: Int32
    agriculture_strain: Int32
    infrastructure_strain: Int32
    culture_strain: Int32
    politics_strain: Int32
    energy_strain: Int32
    industry_strain: Int32


class Tally(Record):
    strain: Int32
    poverty: Int32
    burdens_flipped: Int32
    collapses: Int32
    recessions: Int32
    strikes: Int32
    strain_moved: Int32
    cards_invested: Int32
    # By kind of action. DONE counts the actions left unused.
    actions: list[Int32] = array(Do.TRANSFORM + 1)
    # The characters who began the game, and the sectors that ended it at the goal.
    team: list[bool] = array(SECTORS)
    at_goal: list[bool] = array(SECTORS)
    # The characters who have used their ability.
    abilities: list[bool] = array(SECTORS)


def observe(state: State, rules: Rules, point: Point) -> None:
    point.strain, point.poverty = total_strain(state), state.poverty
    point.burdens_flipped = burdens_flipped(state)
    point.agriculture_strain = state.areas[Sector.AGRICULTURE].strain
    point.infrastructure_strain = state.areas[Sector.INFRASTRUCTURE].strain
    point.culture_strain = state.areas[Sector.CULTURE].strain
    point.politics_strain = state.areas[Sector.POLITICS].strain
    point.energy_strain = state.areas[Sector.ENERGY].strain
    point.industry_strain = state.areas[Sector.INDUSTRY].strain


def watch(state: State, rules: Rules, chosen: int, tally: Tally) -> None:
    kind = kind_of(chosen)
    if state.phase == Phase.ACT:
        if kind == Do.DONE:
            tally.actions[kind] += state.turn.actions_left
        elif takes_an_action(state, rules, chosen):
            tally.actions[kind] += 1
            tally.abilities[state.active] |= kind == Do.ABILITY
    elif state.phase == Phase.DRAW and state.round == 1:
        for character in range(SECTORS):
            tally.team[character] = is_in_play(state, character)
    tally.strain_moved += kind == Do.MOVE_STRAIN
    tally.cards_invested += (kind == Do.HAND_TO) & (state.phase == Phase.INVEST)


def conclude(state: State, rules: Rules, tally: Tally) -> None:
    tally.strain, tally.poverty = total_strain(state), state.poverty
    tally.burdens_flipped, tally.collapses = burdens_flipped(state), state.collapses
    tally.recessions, tally.strikes = state.history.recessions, state.history.strikes
    tally.abilities[CLIMATOLOGIST] = tally.strain_moved > 0
    tally.abilities[INVESTOR] = tally.cards_invested > 0
    for sector in range(SECTORS):
        tally.at_goal[sector] = state.areas[sector].flipped >= rules.goal

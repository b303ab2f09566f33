"""Counting what happens in a game. None of this affects play."""

from ...actions import MAX_ROWS, card_row, kind_of
from ...compiled.kernels import kernel
from ...compiled.records import Int16, Int32, Record, array, size_with
from ...contract import NOBODY
from ...decks import MAX_SMALL_DECK
from .rules import SEATS, Rules
from .state import Do, Phase, State


class Point(Record):
    global_emissions: Int32
    prosperity: list[Int32] = array(SEATS)


class Interest(Record):
    """Turns in which a copy of a Project was face up and affordable, and in which it was bought."""

    offered: Int16
    bought: Int16
    last_offered: Int16
    last_bought: Int16


class Tally(Record):
    global_emissions: Int32
    currency: list[Int32] = array(SEATS)
    prosperity: list[Int32] = array(SEATS)
    emissions: list[Int32] = array(SEATS)
    starting_project: list[Int16] = array(SEATS)
    blamed: list[bool] = array(SEATS)

    turns: Int32
    has_new_offers: bool
    refreshes: Int32
    aid_requests: Int32
    aid_gifts: Int32
    promises_kept: Int32
    promises_broken: Int32
    sanction_votes: Int32
    sanctions: Int32
    discards: Int32
    critical_events: Int32

    technologies: list[bool] = array(MAX_SMALL_DECK)
    policies: list[bool] = array(MAX_SMALL_DECK)
    projects: list[Interest] = array(MAX_ROWS)


def tally_bytes(rules: Rules) -> int:
    return size_with(Tally, rules.project_stock.rows)


def observe(state: State, rules: Rules, point: Point) -> None:
    point.global_emissions = state.global_emissions
    for seat in range(rules.players):
        point.prosperity[seat] = state.prosperity[seat]


@kernel
def note_offers(state: State, rules: Rules, tally: Tally) -> None:
    for slot in range(rules.market_size):
        row = rules.project_stock.row[state.market[slot]]
        interest = tally.projects[row]
        is_new = (rules.projects[row].cost <= state.currency[state.seat]) & (
            interest.last_offered != tally.turns
        )
        interest.offered += is_new
        interest.last_offered += is_new * (tally.turns - interest.last_offered)


def watch(state: State, rules: Rules, chosen: int, tally: Tally) -> None:
    kind, row = kind_of(chosen), card_row(chosen)
    if state.phase == Phase.SPEND:
        if tally.has_new_offers & (state.turn.projects < rules.projects_per_turn):
            note_offers(state, rules, tally)
        tally.has_new_offers = (kind == Do.REFRESH) | (kind == Do.FUND_PROJECT)
        tally.refreshes += kind == Do.REFRESH
        if kind == Do.FUND_PROJECT:
            interest = tally.projects[row]
            interest.bought += interest.last_bought != tally.turns
            interest.last_bought = tally.turns
        elif kind == Do.FUND_TECHNOLOGY:
            tally.technologies[row] = True
        elif kind == Do.FUND_POLICY:
            tally.policies[row] = True
    elif state.phase == Phase.AUTOMATIC:
        tally.turns += kind == Do.EARN
        tally.has_new_offers = True
        tally.sanctions += (kind == Do.AUDIT) & (state.sanctioned != NOBODY)
        is_critical = state.global_emissions >= rules.critical_from
        tally.critical_events += (kind == Do.CHECK_EMISSIONS) & is_critical
    else:
        tally.discards += kind == Do.DISCARD
        tally.sanction_votes += state.phase == Phase.PLEAD
        tally.aid_requests += state.phase == Phase.AID_ANSWER
        tally.aid_gifts += (state.phase == Phase.AID_ANSWER) & (kind == Do.YES)


def conclude(state: State, rules: Rules, tally: Tally) -> None:
    tally.global_emissions = state.global_emissions
    tally.sanctions += state.sanctioned != NOBODY
    for seat in range(rules.players):
        tally.currency[seat] = state.currency[seat]
        tally.prosperity[seat] = state.prosperity[seat]
        tally.emissions[seat] = state.emissions[seat]
        tally.starting_project[seat] = state.starting_project[seat]
        tally.blamed[seat] = state.blamed[seat]
        tally.promises_kept += state.promises_kept[seat]
        tally.promises_broken += state.promises_broken[seat]

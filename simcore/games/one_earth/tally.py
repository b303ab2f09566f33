"""Counting what happens in a game. None of this affects play."""

from ...compiled.kernels import kernel
from ...compiled.records import Int8, Int16, Int32, Record, array, size_with
from ...contract.actions import MAX_ROWS, card_row, kind_of
from ...contract.decks import MAX_SMALL_DECK
from ...contract.records import NOBODY
from ...engine.seating import MAX_ROLES
from .flow import is_about_aid
from .leaders import leader_of
from .rules import MAX_RESOLUTIONS, SEATS, Rules
from .scoring import LINES, generals_points, score_sheet, victory_points
from .state import EMPTY_SLOT, Do, Phase, State
from .voting import vote_margin


class Point(Record):
    global_emissions: Int32
    general_prosperity: Int32
    victory_points: list[Int32] = array(SEATS)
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
    pyrrhic: list[bool] = array(SEATS)
    # Victory points on each line: of all the players together, of the winners, and of each.
    points: list[Int32] = array(LINES)
    winners_points: list[Int32] = array(LINES)
    sheets: list[list[Int32]] = array(SEATS, LINES)
    generals_points: Int32
    generals_prosperity: Int32
    in_play: list[bool] = array(MAX_ROLES)
    power_used: list[bool] = array(MAX_ROLES)
    standing: list[Int8] = array(MAX_RESOLUTIONS)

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
    proposers_votes: Int32
    proposers_noes: Int32
    close_votes: Int32
    chances_to_share: Int32
    shares: Int32

    technologies: list[bool] = array(MAX_SMALL_DECK)
    policies: list[bool] = array(MAX_SMALL_DECK)
    projects: list[Interest] = array(MAX_ROWS)


def tally_bytes(rules: Rules) -> int:
    return size_with(Tally, rules.project_stock.rows)


def observe(state: State, rules: Rules, point: Point) -> None:
    point.global_emissions = state.global_emissions
    point.general_prosperity = state.general.prosperity
    for seat in range(rules.players):
        point.prosperity[seat] = state.prosperity[seat]
        if rules.scores_points:
            point.victory_points[seat] = victory_points(state, rules, seat)


@kernel
def note_offers(state: State, rules: Rules, tally: Tally) -> None:
    currency, turn = state.currency[state.seat], tally.turns
    for slot in range(rules.market_size):
        if state.market[slot] != EMPTY_SLOT:
            tag = rules.price_tags[state.market[slot]]
            interest = tally.projects[tag.row]
            last_offered = max(interest.last_offered, turn * (tag.cost <= currency))
            interest.offered += last_offered != interest.last_offered
            interest.last_offered = last_offered


@kernel
def can_share(state: State, rules: Rules) -> bool:
    fitting = state.technologies[state.turn.technology].fitting_projects
    takers = 0
    for seat in range(rules.players):
        takers += seat != state.seat and fitting[seat] > 0
    return takers > 0


@kernel
def note_diplomacy(state: State, rules: Rules, kind: int, tally: Tally) -> None:
    if kind == Do.REVEAL_BIDS:
        tally.close_votes += 0 <= vote_margin(state, rules) <= 1
    elif state.phase == Phase.RESOLUTION_VOTE and state.seat == state.first_player:
        tally.proposers_votes += 1
        tally.proposers_noes += kind == Do.NO
    elif state.phase == Phase.SECOND_USE:
        tally.chances_to_share += can_share(state, rules)
        tally.shares += kind == Do.SHARE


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
    elif is_about_aid(state.phase):
        if state.phase == Phase.AID_ANSWER:
            tally.aid_requests += 1
            tally.aid_gifts += kind == Do.YES
    elif kind == Do.EARN:
        tally.turns += 1
        tally.has_new_offers = True
    else:
        if state.phase == Phase.AUTOMATIC:
            tally.has_new_offers = True
            tally.sanctions += (kind == Do.AUDIT) & (state.sanctioned != NOBODY)
            is_critical = state.global_emissions >= rules.critical_from
            tally.critical_events += (kind == Do.CHECK_EMISSIONS) & is_critical
        else:
            tally.discards += kind == Do.DISCARD
            tally.sanction_votes += state.phase == Phase.PLEAD
        if rules.scores_points:
            note_diplomacy(state, rules, kind, tally)


@kernel
def note_points(state: State, rules: Rules, tally: Tally) -> None:
    tally.generals_prosperity = state.general.prosperity
    tally.generals_points = generals_points(state, rules)
    for row in range(rules.resolution_stock.rows):
        tally.standing[row] = state.standing[row]
    for seat in range(rules.players):
        tally.pyrrhic[seat] = state.pyrrhic[seat]
        tally.in_play[state.role[seat]] = True
        tally.power_used[state.role[seat]] = (
            state.power_uses[seat] < leader_of(state, rules, seat).uses
        )
        sheet = score_sheet(state, rules, seat)
        for line in range(LINES):
            tally.sheets[seat][line] = sheet[line]
            tally.points[line] += sheet[line]
            tally.winners_points[line] += sheet[line] * state.won[seat]


def conclude(state: State, rules: Rules, tally: Tally) -> None:
    tally.global_emissions = state.global_emissions
    tally.sanctions += state.sanctioned != NOBODY
    if rules.scores_points:
        note_points(state, rules, tally)
    for seat in range(rules.players):
        tally.currency[seat] = state.currency[seat]
        tally.prosperity[seat] = state.prosperity[seat]
        tally.emissions[seat] = state.emissions[seat]
        tally.starting_project[seat] = state.starting_project[seat]
        tally.blamed[seat] = state.blamed[seat]
        tally.promises_kept += state.promises_kept[seat]
        tally.promises_broken += state.promises_broken[seat]

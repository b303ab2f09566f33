"""One Earth's position, and the actions that change it."""

from enum import IntEnum

from ...actions import MAX_ROWS
from ...compiled.records import Int16, Record, array, size_with
from ...contract import FIRST_ENDING, GameState
from ...decks import MAX_SMALL_DECK, Deck, reach_for
from .rules import MAX_MARKET, SEATS, Rules

NO_EVENT = -1
# An amount of currency is chosen from this many at a time, so that no list grows with a hoard.
AMOUNTS_AT_ONCE = 10


class End(IntEnum):
    PROSPERITY = FIRST_ENDING
    DECK = FIRST_ENDING + 1
    EMISSIONS = FIRST_ENDING + 2
    CRITICAL_EVENTS = FIRST_ENDING + 3


class Phase(IntEnum):
    """What `state.seat` is being asked. AUTOMATIC offers just `state.next_step`."""

    AUTOMATIC = 0
    SPEND = 1
    ASK_AID = 2
    AID_AMOUNT = 3
    AID_PROMISE = 4
    AID_ANSWER = 5
    PLACE_TECHNOLOGY = 6
    DISCARD_DIRTIEST = 7
    REUSE_TECHNOLOGY = 8
    NOMINATE = 9
    PLEAD = 10
    SANCTION_VOTE = 11


class Do(IntEnum):
    """Kinds of action, each with what its card, target and number mean."""

    END_TURN = 0
    FUND_PROJECT = 1  # card: the Project; number: which copy
    FUND_TECHNOLOGY = 2  # card
    FUND_POLICY = 3  # card
    REFRESH = 4
    UPGRADE = 5  # target: one's own Project, which takes a use of the Technology it names
    ASK = 6  # number: the donor's seat
    AMOUNT = 7  # number: the currency
    MORE = 8  # an amount above those offered
    PROMISE = 9  # number: a Promise
    YES = 10
    NO = 11  # also: ask for no aid; keep a freed Technology for later
    DISCARD = 12  # target: one's own Project; number: 1 for an upgraded copy
    NOMINATE = 13  # number: a seat
    # The automatic steps.
    EARN = 14
    AUDIT = 15
    NEW_ROUND = 16
    CHECK_EMISSIONS = 17
    OPEN_MEETING = 18


class Promise(IntEnum):
    """Bits. A promise is judged when its maker's current or next turn ends, and never binds."""

    NOTHING = 0
    FUND_A_POLICY = 1
    EMIT_NO_MORE = 2


class Holding(Record):
    """Where the copies of one row of Projects are, apart from those in the market."""

    plain: list[Int16] = array(SEATS)
    upgraded: list[Int16] = array(SEATS)
    in_deck: Int16
    boxed: Int16


class TechnologyPile(Record):
    """One row of Technologies. `spare` uses are owned and on no Project."""

    left: Int16
    spare: list[Int16] = array(SEATS)
    fitting_projects: list[Int16] = array(SEATS)


class Turn(Record):
    projects: int
    technologies: int
    policies: int
    refreshes: int
    opening_emissions: int
    # The row of the Technology just funded or freed.
    technology: int
    # A bit for each seat already asked for aid, then the request in hand.
    asked: int
    donor: int
    amount: int
    promise: int


class Meeting(Record):
    # Global Emissions at the check, before the event changed them.
    level: int
    accused: int
    plea: int
    votes_cast: int
    votes_for: list[int] = array(SEATS)


class State(GameState):
    phase: Phase
    next_step: Do
    first_player: int
    active: int
    global_emissions: int
    currency: list[int] = array(SEATS)
    prosperity: list[int] = array(SEATS)
    emissions: list[int] = array(SEATS)
    income_change: list[int] = array(SEATS)
    sanctioned: int
    turn: Turn
    meeting: Meeting
    lowest_amount: int

    promised: list[Int16] = array(SEATS)
    promises_kept: list[Int16] = array(SEATS)
    promises_broken: list[Int16] = array(SEATS)

    # A bit for each physical card, and the row of this round's event.
    warnings_drawn: int
    criticals_drawn: int
    event: int

    # 1 for those first to reach the target, 2 for the next, and 0 for those who never have.
    arrival: list[Int16] = array(SEATS)
    arrivals: int
    won: list[bool] = array(SEATS)
    blamed: list[bool] = array(SEATS)

    deck_size: int
    # Physical cards: `rules.project_stock.row` gives their rows.
    market: list[Int16] = array(MAX_MARKET)
    starting_project: list[Int16] = array(SEATS)
    spare_uses: list[Int16] = array(SEATS)
    policies_left: list[Int16] = array(MAX_SMALL_DECK)
    technologies: list[TechnologyPile] = array(MAX_SMALL_DECK)
    holdings: list[Holding] = array(MAX_ROWS)


class Hidden(Record):
    """Each key gives the order of its deck, and is moved on to reshuffle it."""

    project_key: int
    warning_key: int
    critical_key: int
    projects: Deck


def used_bytes(rules: Rules) -> tuple[int, int]:
    stock = rules.project_stock
    return size_with(State, stock.rows), size_with(Hidden, reach_for(stock))

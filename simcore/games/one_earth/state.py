"""One Earth's position, and the actions that change it."""

from enum import IntEnum

from ...compiled.records import Int8, Int16, Record, array, size_with
from ...contract.actions import MAX_ROWS
from ...contract.decks import MAX_SMALL_DECK, Deck, reach_for
from ...contract.records import FIRST_ENDING, GameState
from .cards import MAX_MARKET, SECTORS
from .rules import MAX_RESOLUTIONS, SEATS, Rules

NO_EVENT = -1
EMPTY_SLOT = -1
# An amount of currency is chosen from this many at a time, so that no list grows with a hoard.
AMOUNTS_AT_ONCE = 10


class End(IntEnum):
    PROSPERITY = FIRST_ENDING
    DECK = FIRST_ENDING + 1
    EMISSIONS = FIRST_ENDING + 2
    CRITICAL_EVENTS = FIRST_ENDING + 3
    AUTOMA = FIRST_ENDING + 4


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
    SECOND_USE = 12
    ACCEPT_TECHNOLOGY = 13
    APPLY_SAVED = 14
    PAY_AID = 15
    IMMUNITY = 16
    PROPOSE = 17
    NAME_TECHNOLOGY = 18
    RESOLUTION_VOTE = 19
    BID_SIDE = 20
    BID_AMOUNT = 21
    VETO = 22
    CONTRIBUTE = 23
    BEFORE_INCOME = 24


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
    NO = 11  # also: ask for no aid; keep a Technology for later; propose nothing
    DISCARD = 12  # target: one's own Project; number: 1 for an upgraded copy
    NOMINATE = 13  # number: a seat
    # The automatic steps.
    EARN = 14
    AUDIT = 15
    NEW_ROUND = 16
    CHECK_EMISSIONS = 17
    OPEN_MEETING = 18
    REVEAL_BIDS = 19
    GENERALS_TURN = 20
    # The choices of the modes with victory points.
    USE_POWER = 21
    JOIN = 22  # target: a colony Resolution
    SHARE = 23  # number: the seat offered a use of the Technology just funded
    PAY = 24  # number: the seat that gets mandatory aid next
    PROPOSE = 25  # card
    NAME = 26  # target: the Technology to be shared
    ABSTAIN = 27  # make no bid or nomination; YES and NO choose a bid's side


ACTION_TITLES: dict[int, str] = {
    Do.END_TURN: "end the turn",
    Do.FUND_PROJECT: "fund a Project",
    Do.FUND_TECHNOLOGY: "fund a Technology",
    Do.FUND_POLICY: "fund a Climate Policy",
    Do.REFRESH: "replace the face-up Projects",
    Do.UPGRADE: "upgrade a Project",
    Do.ASK: "ask for Foreign Aid",
    Do.AMOUNT: "name an amount",
    Do.MORE: "name a large amount",
    Do.PROMISE: "make a promise",
    Do.YES: "say yes",
    Do.NO: "say no",
    Do.DISCARD: "give up a Project",
    Do.NOMINATE: "name a player for the Sanction",
    Do.EARN: "earn money",
    Do.AUDIT: "audit the sanctioned player",
    Do.NEW_ROUND: "start a new round",
    Do.CHECK_EMISSIONS: "check Global Emissions",
    Do.OPEN_MEETING: "hold a UN Meeting",
    Do.REVEAL_BIDS: "reveal the bids",
    Do.GENERALS_TURN: "play the General's turn",
    Do.USE_POWER: "use a Leader's power",
    Do.JOIN: "join the colony",
    Do.SHARE: "share a Technology",
    Do.PAY: "choose whom to pay first",
    Do.PROPOSE: "propose a Resolution",
    Do.NAME: "name a Technology to share",
}
MOVE_TITLES: dict[tuple[int, int], str] = {
    (Phase.BEFORE_INCOME, Do.USE_POWER): "use a Leader's power before earning",
    (Phase.ASK_AID, Do.NO): "ask nobody for Foreign Aid",
    (Phase.AID_AMOUNT, Do.AMOUNT): "name an amount of Foreign Aid",
    (Phase.AID_AMOUNT, Do.MORE): "ask for a large amount of Foreign Aid",
    (Phase.AID_PROMISE, Do.PROMISE): "make a promise in return for Foreign Aid",
    (Phase.AID_ANSWER, Do.YES): "give Foreign Aid",
    (Phase.AID_ANSWER, Do.NO): "refuse Foreign Aid",
    (Phase.PLACE_TECHNOLOGY, Do.UPGRADE): "place a new Technology",
    (Phase.SECOND_USE, Do.UPGRADE): "place a Technology's further use",
    (Phase.SECOND_USE, Do.NO): "save a Technology's further use",
    (Phase.ACCEPT_TECHNOLOGY, Do.UPGRADE): "accept a shared Technology",
    (Phase.ACCEPT_TECHNOLOGY, Do.NO): "decline a shared Technology",
    (Phase.APPLY_SAVED, Do.UPGRADE): "put a saved Technology on a new Project",
    (Phase.APPLY_SAVED, Do.NO): "keep a saved Technology off a new Project",
    (Phase.REUSE_TECHNOLOGY, Do.UPGRADE): "place a spare Technology at once",
    (Phase.REUSE_TECHNOLOGY, Do.NO): "keep a spare Technology for later",
    (Phase.SPEND, Do.UPGRADE): "place a spare Technology while spending",
    (Phase.NOMINATE, Do.ABSTAIN): "name nobody for the Sanction",
    (Phase.PLEAD, Do.PROMISE): "make a promise to escape a Sanction",
    (Phase.SANCTION_VOTE, Do.YES): "vote for a Sanction",
    (Phase.SANCTION_VOTE, Do.NO): "vote against a Sanction",
    (Phase.IMMUNITY, Do.YES): "use a Leader's immunity",
    (Phase.IMMUNITY, Do.NO): "hold back a Leader's immunity",
    (Phase.PROPOSE, Do.NO): "propose no Resolution",
    (Phase.RESOLUTION_VOTE, Do.YES): "vote for a Resolution",
    (Phase.RESOLUTION_VOTE, Do.NO): "vote against a Resolution",
    (Phase.BID_SIDE, Do.YES): "bid for a Resolution",
    (Phase.BID_SIDE, Do.NO): "bid against a Resolution",
    (Phase.BID_SIDE, Do.ABSTAIN): "make no sealed bid",
    (Phase.BID_AMOUNT, Do.AMOUNT): "name the amount of a sealed bid",
    (Phase.BID_AMOUNT, Do.MORE): "make a large sealed bid",
    (Phase.VETO, Do.YES): "veto a Resolution",
    (Phase.VETO, Do.NO): "hold back a veto",
    (Phase.CONTRIBUTE, Do.AMOUNT): "name an amount for the colony",
    (Phase.CONTRIBUTE, Do.MORE): "give the colony a large amount",
}


class Standing(IntEnum):
    """Of a Resolution."""

    OUT = 0
    IN_DECK = 1
    PASSED = 2
    FAILED = 3


class Promise(IntEnum):
    """Bits. A promise is judged when its maker's current or next turn ends, and never binds."""

    NOTHING = 0
    FUND_A_POLICY = 1
    EMIT_NO_MORE = 2


class Holding(Record):
    """Where the copies of one row of Projects are, apart from those in the market."""

    plain: list[Int16] = array(SEATS)
    upgraded: list[Int16] = array(SEATS)
    # Prosperity that Leaders and Resolutions add to each copy, whether held now or later.
    bonus: list[Int16] = array(SEATS)
    in_deck: Int16
    boxed: Int16


class TechnologyPile(Record):
    """One row of Technologies.

    A `spare` use was freed or given, and fits any of the seat's Projects. A `saved` one fits only
    a Project as it is funded.
    """

    left: Int16
    # A bit for each seat that has funded it.
    funders: Int16
    is_to_be_shared: bool
    saved: list[Int16] = array(SEATS)
    spare: list[Int16] = array(SEATS)
    fitting_projects: list[Int16] = array(SEATS)


class Turn(Record):
    projects: int
    technologies: int
    policies: int
    refreshes: int
    opening_emissions: int
    # The row of the Technology just funded, its uses still in hand, and the Project just funded.
    technology: int
    uses: int
    project: int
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


class Motion(Record):
    """The Resolution before the meeting. A bid is positive for it and negative against."""

    resolution: int
    technology: int
    # A bit for each seat.
    backers: int
    is_passing: bool
    # The bidder's own choice so far, wiped before the next seat is asked.
    bid_side: int
    # Filled only once all are in.
    bids: list[int] = array(SEATS)
    contributions: list[int] = array(SEATS)


class MandatoryAid(Record):
    """A bit for each seat: those still to pay, those they pay, and those still owed this turn."""

    donors: int
    recipients: int
    owed: int
    amount: int


class General(Record):
    prosperity: int
    sector_discards: int
    card_points: int
    # A bit for each physical Automa card: out of the deck now, and ever played.
    drawn: int
    played: int
    # The row of this round's card.
    card: int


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
    # A bit for each seat still to be offered a spare use, a veto or immunity. After spare uses,
    # play goes back to spending if `reuse_interrupts_turn`, and otherwise to `next_step`.
    waiting: int
    reuse_interrupts_turn: bool
    # These two fill padding, since moving any field would change the games that `search` plays:
    # what each seat has paid towards a place in a colony, and the change in the active player's
    # Emissions from a Leader's action before income.
    deposits: list[Int8] = array(SEATS)
    early_emissions: Int16
    immune: int

    # The End that started the final round, or PLAYING.
    final_round: int
    motion: Motion
    mandatory_aid: MandatoryAid
    general: General
    tokens: list[Int16] = array(SEATS)
    power_uses: list[Int16] = array(SEATS)
    technologies_funded: list[Int16] = array(SEATS)
    policies_funded: list[Int16] = array(SEATS)
    resolutions_backed: list[Int16] = array(SEATS)
    sector_projects: list[list[Int16]] = array(SEATS, SECTORS)
    # A bit for each passed Resolution that levies or is a colony.
    levies: int
    colonies: int
    standing: list[Int8] = array(MAX_RESOLUTIONS)
    # A bit for each seat that voted for a passed Resolution, or is a member of a colony.
    backers: list[Int8] = array(MAX_RESOLUTIONS)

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
    pyrrhic: list[bool] = array(SEATS)
    blamed: list[bool] = array(SEATS)

    deck_size: int
    # Physical cards, or EMPTY_SLOT: `rules.project_stock.row` gives their rows.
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
    general_key: int
    bids: list[int] = array(SEATS)
    projects: Deck


def used_bytes(rules: Rules) -> tuple[int, int]:
    stock = rules.project_stock
    return size_with(State, stock.rows), size_with(Hidden, reach_for(stock))

"""One Earth's rule values.

They come from the published rulebook. docs/one-earth.md lists how we read each point that it
leaves open; a value marked `ruling` lets a designer take the other reading.
"""

from enum import IntEnum
from typing import Any

from ...compiled.records import Int16, Int32, Record, array
from ...contract.actions import MAX_ROWS
from ...contract.decks import MAX_CARDS, MAX_SMALL_DECK, Stock
from ...contract.records import GameRules
from ...engine.seating import MAX_ROLES
from ...rules.values import RULING, choice, deck, number, round_cap, switch
from .cards import (
    MAX_MARKET,
    MAX_TIER,
    SECTORS,
    Automa,
    Event,
    Leader,
    Policy,
    Project,
    Resolution,
    Sector,
    Technology,
)

SEATS = 5
MAX_RESOLUTIONS = 32
STANDARD, ADVANCED, SOLO = ("standard",), ("advanced",), ("solo",)
WITH_EVENTS = "standard", "advanced"
WITH_GENERAL = "two-player", "solo"
WITH_POINTS = "advanced", *WITH_GENERAL


class Play(IntEnum):
    """The modes, in the order in which the game declares them."""

    STANDARD = 0
    ADVANCED = 1
    TWO_PLAYER = 2
    SOLO = 3


class Difficulty(IntEnum):
    EASY = 0
    MEDIUM = 1
    HARD = 2


class BidsPaid(IntEnum):
    ALL = 0
    WINNING_SIDE = 1
    NONE = 2


class AutomaExhausted(IntEnum):
    RESHUFFLE_LAST_TIER = 0
    GAME_ENDS = 1
    GENERAL_IDLES = 2


class Floors(IntEnum):
    SEPARATE = 0
    LINKED = 1
    NONE = 2


class Precedence(IntEnum):
    EARLIEST_QUALIFYING = 0
    EARLIEST_EVER = 1
    HIGHEST_PROSPERITY = 2


def _points(description: str, default: int) -> Any:
    return number(description, default, within=(0, 99), modes=WITH_POINTS)


def _livability(sectors: int, points: int) -> Any:
    return _points(f"Victory points for Projects in {sectors} of the sectors.", points)


def _solo(description: str, default: int) -> Any:
    return number(description, default, within=(0, 99), modes=SOLO)


def _small_deck(description: str, stock: str, modes: tuple[str, ...] = ()) -> Any:
    return deck(description, stock=stock, most_cards=MAX_SMALL_DECK, modes=modes)


class PriceTag(Record):
    """What the market needs to know of a card: `funding` is the action that buys it."""

    funding: int
    cost: Int32
    row: Int32


class Rules(GameRules):
    starting_currency: list[int] = number(
        "Currency at set-up. It can differ by seat: starting_currency.seat.1.",
        5,
        within=(0, 999),
        per_seat=True,
        cases=dict.fromkeys(WITH_POINTS, 7),
    )
    starting_projects: int = number(
        "Random Projects dealt to each player.",
        1,
        within=(0, 5),
        cases=dict.fromkeys(WITH_POINTS, 0),
    )
    starting_global_emissions: int = number(
        "Global Emissions before any cards are dealt.", 0, within=(0, 99), cases={"two-player": 5}
    )
    market_size: int = number("Face-up Projects.", 6, within=(1, MAX_MARKET))

    projects_per_turn: int = number("Most Projects funded in a turn.", 2, within=(0, 20))
    technologies_per_turn: int = number("Most Technologies funded in a turn.", 1, within=(0, 20))
    technology_uses: int = number(
        "Projects that one Technology can upgrade.",
        1,
        within=(1, 5),
        cases=dict.fromkeys(WITH_POINTS, 2),
    )
    policies_per_turn: int = number("Most Climate Policies funded in a turn.", 1, within=(0, 20))
    refresh_cost: int = number("Currency paid to replace the face-up Projects.", 2, within=(0, 99))
    refreshes_per_turn: int = number(
        "Most refreshes in a turn. None is printed, and 999 is in effect no limit.",
        999,
        within=(0, 999),
        spread=0,
        **RULING,
    )
    foreign_aid: bool = switch(
        "Players may ask each other for currency.", True, modes=(*WITH_EVENTS, "two-player")
    )
    zero_floors: Floors = choice(
        "separate: Prosperity, Emissions and Global Emissions each stop at 0. linked: Global "
        "Emissions also fall only as far as the player's own do. none: all can go negative.",
        Floors.SEPARATE,
        **RULING,
    )

    warning_from: int = number(
        "Global Emissions that bring a Warning.", 11, within=(0, 999), modes=WITH_EVENTS
    )
    critical_from: int = number(
        "Global Emissions that bring a Critical Event, and that make an audit bite.",
        21,
        within=(1, 999),
        modes=WITH_EVENTS,
    )
    reshuffle_warnings: bool = switch(
        "Used-up Warnings are shuffled anew.", True, modes=WITH_EVENTS, **RULING
    )
    criticals_reset: bool = switch(
        "A round that starts below the critical level returns all Critical Events to their deck, "
        "so that only consecutive rounds end the game.",
        False,
        modes=WITH_EVENTS,
        **RULING,
    )
    meeting_from: int = number(
        "Global Emissions that bring a sanction vote. One passage would make it 22.",
        21,
        within=(1, 999),
        ruling=True,
        modes=WITH_EVENTS,
    )
    sanctioned_income: int = number(
        "Most income of a sanctioned player.", 4, within=(0, 99), modes=WITH_EVENTS
    )
    sanctioned_income_is_flat: bool = switch(
        "A sanctioned player earns exactly that, even with less Prosperity.",
        False,
        modes=WITH_EVENTS,
        **RULING,
    )
    audit_spares_ties: bool = switch(
        "A sanctioned player who only ties for highest emitter keeps their Project.",
        False,
        modes=WITH_EVENTS,
        **RULING,
    )
    compensation_shortfall: int = number(
        "A discarded Project pays back its cost less this.", 1, within=(0, 99), modes=WITH_EVENTS
    )

    voting_tokens: int = number(
        "Yes votes that each player can leave on Resolutions.", 4, within=(0, 32), modes=ADVANCED
    )
    failure_payment: int = number(
        "Paid to each no-voter when a Resolution fails.", 2, within=(0, 99), modes=ADVANCED
    )
    tokens_lost_on_failure: bool = switch(
        "Tokens on a failed Resolution are not returned.", False, modes=ADVANCED, **RULING
    )
    proposer_may_vote_no: bool = switch(
        "A proposer can vote against, and collect the payment.", True, modes=ADVANCED, **RULING
    )
    bids_paid: BidsPaid = choice(
        "Whose sealed bids go to the bank.", BidsPaid.ALL, modes=ADVANCED, **RULING
    )

    prosperity_target: int = number(
        "Prosperity that ends the game, or starts its final round.",
        20,
        within=(1, 999),
        cases={
            "standard, players 5": 17,
            "advanced, players 3": 25,
            **dict.fromkeys(WITH_GENERAL, 30),
        },
    )
    difficulty: Difficulty = choice(
        "Standard mode: easy gives four players the easy target. Solo: sets the starting Global "
        "Emissions and how the General scores.",
        Difficulty.MEDIUM,
        modes=(*STANDARD, *SOLO),
    )
    easy_prosperity_target: int = number(
        "The target for four players on easy difficulty.", 17, within=(1, 999), modes=STANDARD
    )
    win_below: int = number(
        "Nobody wins unless Global Emissions are below this.", 25, within=(1, 999), modes=STANDARD
    )
    collapse_at: int = number("Global Emissions that end the game at once.", 30, within=(1, 999))
    several_at_target: Precedence = choice(
        "Who wins when Global Emissions fall far enough and several have reached the target.",
        Precedence.EARLIEST_QUALIFYING,
        modes=STANDARD,
        **RULING,
    )
    max_rounds: int = round_cap(60)

    trigger_points: int = _points("Victory points for being first to the target.", 3)
    emissions_allowance: int = _points("Emissions that cost no victory points.", 7)
    emissions_penalty: int = _points("Victory points lost for each Emission above that.", 1)
    technology_points: int = _points("Victory points for funding any Technology.", 1)
    policy_points: int = _points("Victory points for funding any Climate Policy.", 1)
    diplomacy_points: int = number(
        "Victory points for each passed Resolution backed.", 1, within=(0, 99), modes=ADVANCED
    )
    currency_per_point: int = number(
        "Currency that scores 1 victory point.", 2, within=(1, 999), modes=WITH_POINTS
    )
    livability_1: int = _livability(1, 0)
    livability_2: int = _livability(2, 1)
    livability_3: int = _livability(3, 2)
    livability_4: int = _livability(4, 4)
    livability_5: int = _livability(5, 6)
    livability_6: int = _livability(6, 8)
    livability_7: int = _livability(7, 11)
    livability_8: int = _livability(8, 15)
    discarded_projects_score: bool = switch(
        "A discarded Project still counts as funded, for sectors and Leaders' bonuses.",
        False,
        modes=ADVANCED,
        **RULING,
    )

    easy_emissions: int = _solo("Added to the starting Global Emissions on easy.", 0)
    medium_emissions: int = _solo("Added to the starting Global Emissions on medium.", 3)
    hard_emissions: int = _solo("Added to the starting Global Emissions on hard.", 5)
    solo_penalty_above: int = _solo("Emissions above this cost Prosperity every turn.", 5)
    solo_penalty: int = _solo("The Prosperity lost.", 1)
    solo_heavy_penalty_above: int = _solo(
        "Emissions above this bring the heavy penalty instead.", 7
    )
    solo_heavy_penalty: int = _solo("The Prosperity lost then.", 2)
    general_sector: Sector = choice(
        "The sector whose discards score for the General.", Sector.MANUFACTURING, modes=SOLO
    )
    general_sector_points: int = _solo("His points for each, on medium and hard.", 3)
    automa_exhausted: AutomaExhausted = choice(
        "What happens once the last Automa card is played.",
        AutomaExhausted.RESHUFFLE_LAST_TIER,
        modes=WITH_GENERAL,
        **RULING,
    )

    projects: list[Project] = deck("Project cards.", stock="project_stock")
    technologies: list[Technology] = _small_deck("Technology cards.", "technology_stock")
    policies: list[Policy] = _small_deck("Climate Policy cards.", "policy_stock")
    warnings: list[Event] = _small_deck("Warning Events.", "warning_stock", WITH_EVENTS)
    criticals: list[Event] = _small_deck(
        "Critical Events. Needing one when none is left ends the game.",
        "critical_stock",
        WITH_EVENTS,
    )
    leaders: list[Leader] = deck(
        "Leaders.", stock="leader_stock", most_cards=MAX_ROLES, modes=WITH_POINTS
    )
    resolutions: list[Resolution] = deck(
        "Resolutions.", stock="resolution_stock", most_cards=MAX_RESOLUTIONS, modes=ADVANCED
    )
    automa: list[Automa] = _small_deck("The General's turns.", "automa_stock", WITH_GENERAL)
    project_stock: Stock
    technology_stock: Stock
    policy_stock: Stock
    warning_stock: Stock
    critical_stock: Stock
    leader_stock: Stock
    resolution_stock: Stock
    automa_stock: Stock

    # The rest is filled in by `prepare`.
    scores_points: bool
    has_general: bool
    target: int
    opening_level: int
    last_tier: int
    # By tier, a bit for each Automa card of any other.
    all_but_tier: list[int] = array(MAX_TIER + 1)
    livability: list[int] = array(SECTORS + 1)
    leader_row: list[int] = array(MAX_ROLES)
    cheapest_card: int
    mean_cost: float
    mean_prosperity: float
    # The rows of the Projects that each Technology fits, one Technology after another.
    fitting_rows: list[Int16] = array(MAX_ROWS)
    # By physical Project card.
    price_tags: list[PriceTag] = array(MAX_CARDS)

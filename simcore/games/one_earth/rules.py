"""One Earth's rule values.

They come from the published rulebook. docs/one-earth.md lists how we read each point that it
leaves open; a value marked `ruling` lets a designer take the other reading.
"""

from enum import IntEnum
from typing import Any

from ...compiled.records import Int16, Record, array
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


def _points(description: str, default: int, title: str) -> Any:
    return number(description, default, title=title, within=(0, 99), modes=WITH_POINTS)


def _livability(sectors: int, points: int) -> Any:
    where = f"Projects in {sectors} of the sectors"
    return _points(f"Victory points for {where}.", points, title=f"bonus for {where}")


def _solo(description: str, default: int, title: str) -> Any:
    return number(description, default, title=title, within=(0, 99), modes=SOLO)


def _small_deck(description: str, stock: str, modes: tuple[str, ...] = ()) -> Any:
    return deck(description, stock=stock, most_cards=MAX_SMALL_DECK, modes=modes)


class PriceTag(Record):
    """What the market needs to know of a card: `funding` is the action that buys it."""

    funding: int
    cost: int
    row: int


class Rules(GameRules):
    starting_currency: list[int] = number(
        "Currency at set-up. It can differ by seat.",
        5,
        within=(0, 999),
        per_seat=True,
        cases=dict.fromkeys(WITH_POINTS, 7),
        title="starting currency",
    )
    starting_projects: int = number(
        "Random Projects dealt to each player.",
        1,
        within=(0, 5),
        cases=dict.fromkeys(WITH_POINTS, 0),
        title="number of starting Projects",
    )
    starting_global_emissions: int = number(
        "Global Emissions before any cards are dealt.",
        0,
        within=(0, 99),
        cases={"two-player": 5},
        title="starting level of Global Emissions",
    )
    market_size: int = number(
        "Face-up Projects.", 6, within=(1, MAX_MARKET), title="number of face-up Projects"
    )

    projects_per_turn: int = number(
        "Most Projects funded in a turn.", 2, within=(0, 20), title="limit on Projects in a turn"
    )
    technologies_per_turn: int = number(
        "Most Technologies funded in a turn.",
        1,
        within=(0, 20),
        title="limit on Technologies in a turn",
    )
    technology_uses: int = number(
        "Projects that one Technology can upgrade.",
        1,
        within=(1, 5),
        cases=dict.fromkeys(WITH_POINTS, 2),
        title="number of Projects that a Technology upgrades",
    )
    policies_per_turn: int = number(
        "Most Climate Policies funded in a turn.",
        1,
        within=(0, 20),
        title="limit on Climate Policies in a turn",
    )
    refresh_cost: int = number(
        "Currency paid to replace the face-up Projects.",
        2,
        within=(0, 99),
        title="cost of replacing the face-up Projects",
    )
    refreshes_per_turn: int = number(
        "Most refreshes in a turn. None is printed, and 999 is in effect no limit.",
        999,
        within=(0, 999),
        spread=0,
        title="limit on refreshes in a turn",
        **RULING,
    )
    foreign_aid: bool = switch(
        "Players may ask each other for currency.",
        True,
        modes=(*WITH_EVENTS, "two-player"),
        title="Foreign Aid rule",
    )
    power_before_income: bool = switch(
        "A Leader's action can be taken before the turn's income, not only while spending.",
        False,
        modes=WITH_POINTS,
        title="rule that a Leader may act before income",
        **RULING,
    )
    zero_floors: Floors = choice(
        "separate: Prosperity, Emissions and Global Emissions each stop at 0. linked: Global "
        "Emissions also fall only as far as the player's own do. none: all can go negative.",
        Floors.SEPARATE,
        title="way that markers stop at 0",
        **RULING,
    )

    warning_from: int = number(
        "Global Emissions that bring a Warning.",
        11,
        within=(0, 999),
        modes=WITH_EVENTS,
        title="Emissions level that brings a Warning",
    )
    critical_from: int = number(
        "Global Emissions that bring a Critical Event, and that make an audit bite.",
        21,
        within=(1, 999),
        modes=WITH_EVENTS,
        title="Emissions level that brings a Critical Event",
    )
    reshuffle_warnings: bool = switch(
        "Used-up Warnings are shuffled anew.",
        True,
        modes=WITH_EVENTS,
        title="rule that used Warnings are reshuffled",
        **RULING,
    )
    criticals_reset: bool = switch(
        "A round that starts below the critical level returns all Critical Events to their deck, "
        "so that only consecutive rounds end the game.",
        False,
        modes=WITH_EVENTS,
        title="rule that only consecutive critical rounds end the game",
        **RULING,
    )
    meeting_from: int = number(
        "Global Emissions that bring a sanction vote. One passage would make it 22.",
        21,
        within=(1, 999),
        ruling=True,
        modes=WITH_EVENTS,
        title="Emissions level that starts the sanction vote",
    )
    nomination_is_optional: bool = switch(
        "A player may abstain from the vote on which of the tied highest emitters to name.",
        False,
        modes=WITH_EVENTS,
        title="rule that players may abstain from a tied nomination",
        **RULING,
    )
    sanctioned_income: int = number(
        "Most income of a sanctioned player.",
        4,
        within=(0, 99),
        modes=WITH_EVENTS,
        title="income limit under a Sanction",
    )
    sanctioned_income_is_flat: bool = switch(
        "A sanctioned player earns exactly that, even with less Prosperity.",
        False,
        modes=WITH_EVENTS,
        title="rule that a Sanction fixes income exactly",
        **RULING,
    )
    audit_spares_ties: bool = switch(
        "A sanctioned player who only ties for highest emitter keeps their Project.",
        False,
        modes=WITH_EVENTS,
        title="rule that the audit spares a tied emitter",
        **RULING,
    )
    compensation_shortfall: int = number(
        "A discarded Project pays back its cost less this.",
        1,
        within=(0, 99),
        modes=WITH_EVENTS,
        title="currency lost on a discarded Project",
    )

    voting_tokens: int = number(
        "Yes votes that each player can leave on Resolutions.",
        4,
        within=(0, 32),
        modes=ADVANCED,
        title="number of voting tokens",
    )
    failure_payment: int = number(
        "Paid to each no-voter when a Resolution fails.",
        2,
        within=(0, 99),
        modes=ADVANCED,
        title="payment for voting a Resolution down",
    )
    tokens_lost_on_failure: bool = switch(
        "Tokens on a failed Resolution are not returned.",
        False,
        modes=ADVANCED,
        title="rule that tokens on a failed Resolution are lost",
        **RULING,
    )
    proposer_may_vote_no: bool = switch(
        "A proposer can vote against, and collect the payment.",
        True,
        modes=ADVANCED,
        title="rule that a proposer may vote no",
        **RULING,
    )
    bids_paid: BidsPaid = choice(
        "Whose sealed bids go to the bank.",
        BidsPaid.ALL,
        modes=ADVANCED,
        title="rule on whose bids are paid",
        **RULING,
    )
    colony_top_ups: bool = switch(
        "Whoever gave too little for a place in a colony can join later by paying only the rest.",
        False,
        modes=ADVANCED,
        title="rule that a stake in Mars can be topped up",
        **RULING,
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
        title="Prosperity target",
    )
    difficulty: Difficulty = choice(
        "Standard mode: easy gives four players the easy target. Solo: sets the starting Global "
        "Emissions and how the General scores.",
        Difficulty.MEDIUM,
        modes=(*STANDARD, *SOLO),
        title="difficulty level",
    )
    easy_prosperity_target: int = number(
        "The target for four players on easy difficulty.",
        17,
        within=(1, 999),
        modes=STANDARD,
        title="Prosperity target on easy",
    )
    win_below: int = number(
        "Nobody wins unless Global Emissions are below this.",
        25,
        within=(1, 999),
        modes=STANDARD,
        title="Emissions level at which nobody can win",
    )
    collapse_at: int = number(
        "Global Emissions that end the game at once.",
        30,
        within=(1, 999),
        title="Emissions level that ends the game",
    )
    several_at_target: Precedence = choice(
        "Who wins when Global Emissions fall far enough and several have reached the target.",
        Precedence.EARLIEST_QUALIFYING,
        modes=STANDARD,
        title="tie-break among players at the target",
        **RULING,
    )
    max_rounds: int = round_cap(60)

    trigger_points: int = _points(
        "Victory points for being first to the target.",
        3,
        title="bonus for reaching the target first",
    )
    emissions_allowance: int = _points(
        "Emissions that cost no victory points.", 7, title="number of Emissions that cost no points"
    )
    emissions_penalty: int = _points(
        "Victory points lost for each Emission above that.",
        1,
        title="penalty for each Emission over the allowance",
    )
    technology_points: int = _points(
        "Victory points for funding any Technology.", 1, title="bonus for funding a Technology"
    )
    policy_points: int = _points(
        "Victory points for funding any Climate Policy.",
        1,
        title="bonus for funding a Climate Policy",
    )
    diplomacy_points: int = number(
        "Victory points for each passed Resolution backed.",
        1,
        within=(0, 99),
        modes=ADVANCED,
        title="bonus for backing a passed Resolution",
    )
    currency_per_point: int = number(
        "Currency that scores 1 victory point.",
        2,
        within=(1, 999),
        modes=WITH_POINTS,
        title="currency needed for a victory point",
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
        title="rule that discarded Projects still score",
        **RULING,
    )

    easy_emissions: int = _solo(
        "Added to the starting Global Emissions on easy.",
        0,
        title="starting level of Global Emissions on easy",
    )
    medium_emissions: int = _solo(
        "Added to the starting Global Emissions on medium.",
        3,
        title="starting level of Global Emissions on medium",
    )
    hard_emissions: int = _solo(
        "Added to the starting Global Emissions on hard.",
        5,
        title="starting level of Global Emissions on hard",
    )
    solo_penalty_above: int = _solo(
        "Emissions above this cost Prosperity every turn.",
        5,
        title="most Emissions that escape the solo penalty",
    )
    solo_penalty: int = _solo("The Prosperity lost.", 1, title="solo penalty")
    solo_heavy_penalty_above: int = _solo(
        "Emissions above this bring the heavy penalty instead.",
        7,
        title="most Emissions that escape the heavy solo penalty",
    )
    solo_heavy_penalty: int = _solo("The Prosperity lost then.", 2, title="heavy solo penalty")
    general_sector: Sector = choice(
        "The sector whose discards score for the General.",
        Sector.MANUFACTURING,
        modes=SOLO,
        title="sector that scores for the General",
    )
    general_sector_points: int = _solo(
        "His points for each, on medium and hard.",
        3,
        title="General's bonus for each Project in his sector",
    )
    automa_exhausted: AutomaExhausted = choice(
        "What happens once the last Automa card is played.",
        AutomaExhausted.RESHUFFLE_LAST_TIER,
        modes=WITH_GENERAL,
        title="rule for an empty Automa deck",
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

    # What house rules add to the income of the player about to earn.
    extra_income: int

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

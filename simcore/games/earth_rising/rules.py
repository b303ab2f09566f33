"""Earth Rising's rule values and card columns.

They come from the published rulebook, whose text shows neither the board nor the standard game's
goal. docs/earth-rising.md says how we inferred those and how we read each open point; a value
marked `ruling` lets a designer take the other reading.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from ...compiled.records import Int8, Int16, array
from ...contract.decks import Card, Stock
from ...contract.records import GameRules
from ...rules.values import RULING, Source, choice, copies, deck, number, round_cap, switch

SECTORS = 6
MAX_PRACTICES = 108
MAX_STRIKES = 18
# In the state a card is one small number: a Practice's row, or FIRST_STRIKE plus a Strike's row.
# Copies of a card are interchangeable.
FIRST_STRIKE = MAX_PRACTICES
CARDS = MAX_PRACTICES + MAX_STRIKES
MAX_BASE_CIRCLES = 8
MAX_EXPANSION_CIRCLES = 4
MAX_CIRCLES = MAX_BASE_CIRCLES + 2 * MAX_EXPANSION_CIRCLES
MAX_CLEAN_UP = 12
MAX_COLLAPSES = 6
MAX_TURNS = 60


class Variant(IntEnum):
    """`rules.mode`."""

    STANDARD = 0
    SOLO = 1
    QUICKPLAY = 2


class Sector(IntEnum):
    """In clockwise order."""

    AGRICULTURE = 0
    INFRASTRUCTURE = 1
    CULTURE = 2
    POLITICS = 3
    ENERGY = 4
    INDUSTRY = 5


SECTOR_NAMES = tuple(sector.name.title() for sector in Sector)
# A character has the number of their own sector.
ECOLOGIST, INVESTOR, ACTIVIST, POLITICIAN, CLIMATOLOGIST, INNOVATOR = range(SECTORS)
CHARACTERS = ("Ecologist", "Eco Investor", "Activist", "Politician", "Climatologist", "Innovator")
# By character, the rule value that gives the size of their ability.
ALLOWANCES = (
    "regenerations",
    "investor_cards",
    "protests",
    "politician_cards",
    "climatologist_moves",
    "start_ups",
)
# How many of a sector's Burdens are flipped. The Major always goes first.
NEITHER, MAJOR, BOTH = range(3)


class Goal(IntEnum):
    MAJOR_BURDENS = MAJOR
    ALL_BURDENS = BOTH


class Timing(IntEnum):
    AT_ONCE = 0
    AFTER_STRAIN = 1
    AT_GAME_END = 2


class Practice(Card):
    copies: int = copies("Influence cards that match its one counter. 0 removes the counter too.")
    sector: Sector = choice("Its sector.", Sector)


class Strike(Card):
    copies: int = copies()
    sector: Sector = choice("Each Sustainable Practice here makes it reveal more cards.", Sector)


def _circles(where: str, default: int, within: tuple[int, int]) -> Any:
    title = f"number of circles {where}"
    about = f"Circles {where}. Each holds one counter and one of the People."
    return number(about, default, title=title, within=within, source=Source.DERIVED)


def _allowance(what: str, default: int = 1, **details: Any) -> Any:
    return number(what, default, within=(0, 8), **details)


def _bonus(sector: str, **details: Any) -> Any:
    about = f"Added to that for each Sustainable Practice in {sector}."
    return number(about, 1, within=(0, 4), **details)


class Rules(GameRules):
    base_circles: int = _circles("that a sector always has", 4, (1, MAX_BASE_CIRCLES))
    major_circles: int = _circles("on a flipped Major Burden", 2, (0, MAX_EXPANSION_CIRCLES))
    minor_circles: int = _circles("on a flipped Minor Burden", 1, (0, MAX_EXPANSION_CIRCLES))
    people: int = number(
        "People, housed or in poverty.", 42, within=(0, 120), step=3, title="number of People"
    )
    people_per_practice: int = number(
        "People whom a Practice supports.",
        2,
        within=(0, 6),
        title="number of People whom a Practice supports",
    )
    starting_strain: int = number(
        "Strain on each sector's two Burdens.",
        3,
        within=(0, 14),
        title="starting Strain in each sector",
    )
    starting_practices: int = number(
        "Unsustainable Practices in each sector.",
        2,
        within=(0, 4),
        title="number of starting Practices in each sector",
    )
    starting_hand: int = number(
        "Influence cards dealt to each character.",
        2,
        within=(0, 8),
        title="size of the starting hand",
    )
    stacked_strikes: int = number(
        "Strikes that start in the deck, each under an equal pile. The rest start discarded.",
        3,
        within=(0, MAX_STRIKES),
        title="number of Strikes that start in the deck",
    )

    cards_drawn: int = number(
        "Cards drawn at the start of a turn.",
        2,
        within=(1, 8),
        cases={"quickplay": 4},
        title="number of cards drawn each turn",
    )
    hand_limit: int = number("Cards that may be kept after that draw.", 5, within=(0, 20))
    reshuffle_empty_deck: bool = switch(
        "The discards replace an empty deck for free. Otherwise nothing is drawn until a Refresh.",
        True,
        title="rule that an empty deck is reshuffled for free",
        **RULING,
    )
    actions: int = number(
        "Most actions in a turn.", 4, within=(0, 10), title="number of actions in a turn"
    )
    clean_up: int = number(
        "Strain removed by one Clean Up.",
        4,
        within=(0, MAX_CLEAN_UP),
        title="Strain removed by a Clean Up",
    )
    home_extra_cards: int = number(
        "Cards of the sector paid, beside the matching one, to change a Practice in one's own.",
        0,
        within=(0, 4),
        title="extra cost of changing a Practice in one's own sector",
    )
    away_extra_cards: int = number(
        "The same, in any other sector.",
        1,
        within=(0, 4),
        title="extra cost of changing a Practice in another sector",
    )
    transform_cards: int = number(
        "Cards of the sector paid to flip a Burden outside one's own.",
        1,
        within=(0, 4),
        title="cost of flipping a Burden in another sector",
    )
    home_transform_takes_action: bool = switch(
        "Flipping a Burden in one's own sector uses an action, though still no card.",
        False,
        title="rule that flipping one's own Burden takes an action",
        **RULING,
    )
    free_transform_any_turn: bool = switch(
        "A character's free flip can be made in anyone's turn, and after the Strain phases.",
        False,
        title="rule that the free flip is open in any turn",
        **RULING,
    )

    poverty_per_strain: int = number(
        "People in poverty who make 1 Strain.",
        3,
        within=(1, 12),
        title="number of People in poverty for each Strain",
    )
    unsustainable_strain: int = number(
        "Added by an Unsustainable Practice.",
        1,
        within=(0, 5),
        title="Strain added by an Unsustainable Practice",
    )
    sustainable_relief: int = number(
        "Strain removed by a Sustainable Practice.",
        1,
        within=(0, 5),
        title="Strain removed by a Sustainable Practice",
    )
    regeneration_relief: int = number(
        "Further Strain removed by Regeneration.",
        1,
        within=(0, 5),
        title="Strain removed by Regeneration",
    )
    empty_sector_strain: int = number(
        "Added by a sector with no Practice.",
        4,
        within=(0, 12),
        title="Strain added by an empty sector",
    )
    minor_tolerance: int = number(
        "Strain that a Minor Burden holds.",
        5,
        within=(1, 15),
        title="Strain that a Minor Burden holds",
    )
    major_tolerance: int = number(
        "Strain that a Major Burden holds.",
        9,
        within=(1, 25),
        title="Strain that a Major Burden holds",
    )

    strike_cards: int = number(
        "Influence cards that any Strike reveals.",
        1,
        within=(0, 6),
        title="number of cards that a Strike reveals",
    )
    strike_cards_per_practice: int = number(
        "Added to that for each Sustainable Practice in the Strike's sector.",
        1,
        within=(0, 4),
        title="number of extra Strike cards for each Sustainable Practice",
    )
    strike_strain: int = number(
        "Strain added when a Strike reveals an Unsustainable Practice.",
        2,
        within=(0, 10),
        title="Strain that a Strike adds for an Unsustainable Practice",
    )
    collapse_relief: int = number(
        "Strain that an Ecological Collapse takes off each of its two sectors.",
        5,
        within=(1, 15),
        title="Strain that a Collapse removes",
    )
    collapse_tokens: int = number(
        "Circles blocked by the first Collapse. The second blocks twice as many, and so on.",
        1,
        within=(0, 3),
        title="number of circles that the first Collapse blocks",
    )
    collapse_temperature: int = number(
        "Rising Temperature from the first Collapse. The second adds twice as much, and so on.",
        1,
        within=(0, 5),
        title="Temperature that the first Collapse adds",
    )
    collapses_to_lose: int = number(
        "Collapses that lose the game.",
        4,
        within=(1, MAX_COLLAPSES),
        title="number of Collapses that lose the game",
    )

    regenerations: int = _allowance(
        "The Ecologist's Regeneration tokens.", title="Ecologist's starting allowance"
    )
    regenerations_per_practice: int = _bonus(
        "Agriculture", title="Ecologist's extra allowance for each Practice"
    )
    investor_cards: int = _allowance(
        "Extra cards that the Eco Investor may look at after a draw.",
        title="Eco Investor's starting allowance",
    )
    investor_cards_per_practice: int = _bonus(
        "Infrastructure", title="Eco Investor's extra allowance for each Practice"
    )
    protests: int = _allowance(
        "The Activist's Protest tokens.", title="Activist's starting allowance"
    )
    protests_per_practice: int = _bonus(
        "Culture", title="Activist's extra allowance for each Practice"
    )
    politician_cards: int = _allowance(
        "Cards the Politician reorders.",
        2,
        cases={"quickplay": 4},
        title="Politician's starting allowance",
    )
    politician_cards_per_practice: int = _bonus(
        "Politics", cases={"quickplay": 2}, title="Politician's extra allowance for each Practice"
    )
    climatologist_moves: int = _allowance(
        "Strain that the Climatologist may move in every turn.",
        title="Climatologist's starting allowance",
    )
    climatologist_moves_per_practice: int = _bonus(
        "Energy", title="Climatologist's extra allowance for each Practice"
    )
    start_ups: int = _allowance(
        "The Innovator's Start-Up tokens.", title="Innovator's starting allowance"
    )
    start_ups_per_practice: int = _bonus(
        "Industry", title="Innovator's extra allowance for each Practice"
    )
    ability_tokens: int = number(
        "Tokens of each of the three kinds in the box.",
        8,
        within=(0, 24),
        source=Source.DERIVED,
        title="supply of each kind of Ability token",
    )
    token_action_fills_allowance: bool = switch(
        "One action places all of a character's tokens. Otherwise it adds only one.",
        True,
        title="rule that one action places all of a character's tokens",
        **RULING,
    )
    protest_flip_needs_cards: bool = switch(
        "Flipping a protested Practice costs the cards that disbanding would. It takes an action "
        "either way.",
        True,
        title="rule that flipping a protested Practice costs cards",
        **RULING,
    )

    turns: int = number(
        "Calendar cards. Each is one character's turn.",
        21,
        within=(1, MAX_TURNS),
        cases={"quickplay": 10, "quickplay, players 6": 12},
        title="number of Calendar cards",
    )
    goal: Goal = choice(
        "The Burdens that must be flipped to win. Only quickplay's goal is printed.",
        Goal.ALL_BURDENS,
        cases={"quickplay": "major-burdens"},
        title="set of Burdens to be flipped",
        printed_in=("quickplay",),
        **RULING,
    )
    goal_needs_no_poverty: bool = switch(
        "To win, poverty must also be ended.",
        False,
        title="rule that poverty must end too",
        printed_in=("quickplay",),
        **RULING,
    )
    goal_checked: Timing = choice(
        "When meeting the goal wins: at once, after any turn's Strain and Recessions, or only "
        "after the last turn's.",
        Timing.AFTER_STRAIN,
        cases={"quickplay": "at-once"},
        title="moment when the goal is checked",
        printed_in=("quickplay",),
        **RULING,
    )
    advisors: int = number(
        "Characters in office.", 3, within=(1, SECTORS), modes=("solo",), title="number of advisors"
    )
    election_every: int = number(
        "Turns between elections.",
        5,
        within=(1, MAX_TURNS),
        modes=("solo",),
        title="number of turns between elections",
    )
    max_rounds: int = round_cap(MAX_TURNS)

    practices: list[Practice] = deck(
        "Practices and their Influence cards.", stock="practice_stock", most_cards=MAX_PRACTICES
    )
    strikes: list[Strike] = deck(
        "Status Quo Strikes! cards.", stock="strike_stock", most_cards=MAX_STRIKES
    )
    practice_stock: Stock
    strike_stock: Stock
    # Both decks together, with cards numbered as in the state.
    stock: Stock
    sector_of: list[Int8] = array(CARDS)
    id_of: list[Int16] = array(CARDS)
    # By how many of a sector's Burdens are flipped: its circles, and the Strain that it can hold.
    circles: list[int] = array(BOTH + 1)
    tolerance: list[int] = array(BOTH + 1)
    # By character.
    allowance: list[int] = array(SECTORS)
    allowance_per_practice: list[int] = array(SECTORS)


def prepare(rules: Rules) -> None:
    stock = rules.stock
    for first, cards, own in (
        (0, rules.practices, rules.practice_stock),
        (FIRST_STRIKE, rules.strikes, rules.strike_stock),
    ):
        for row in range(own.rows):
            rules.sector_of[first + row] = cards[row].sector
            rules.id_of[first + row] = cards[row].id
        for card in range(own.size):
            stock.row[stock.size], stock.copy[stock.size] = first + own.row[card], own.copy[card]
            stock.key[stock.size] = own.key[card]
            stock.size += 1

    with_major = rules.base_circles + rules.major_circles
    rules.circles[:] = rules.base_circles, with_major, with_major + rules.minor_circles
    rules.tolerance[:] = rules.minor_tolerance + rules.major_tolerance, rules.minor_tolerance, 0
    for character, name in enumerate(ALLOWANCES):
        rules.allowance[character] = getattr(rules, name)
        rules.allowance_per_practice[character] = getattr(rules, f"{name}_per_practice")


def check(rules: Rules) -> Iterator[str]:
    characters = rules.advisors if rules.mode == Variant.SOLO else rules.players
    dealt = characters * rules.starting_hand
    if rules.practice_stock.size < dealt:
        yield (
            f"practices has {rules.practice_stock.size} cards, but set-up deals {dealt} "
            f"(starting_hand to each of {characters} characters)."
        )
    if rules.starting_practices > rules.base_circles:
        yield (
            f"starting_practices ({rules.starting_practices}) must not be above "
            f"base_circles ({rules.base_circles})."
        )
    if rules.starting_strain > rules.tolerance[NEITHER]:
        yield (
            f"starting_strain ({rules.starting_strain}) must not be above minor_tolerance and "
            f"major_tolerance together ({rules.tolerance[NEITHER]})."
        )

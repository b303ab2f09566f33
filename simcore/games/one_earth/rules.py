"""One Earth's rule values and card columns.

They come from the published rulebook. docs/one-earth.md lists how we read each point that it
leaves open; a value marked `ruling` lets a designer take the other reading.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from ...actions import MAX_ROWS
from ...compiled.records import Int16, array
from ...contract import GameRules
from ...decks import MAX_SMALL_DECK, Card, Stock
from ...rules.values import Source, choice, copies, deck, number, reference, round_cap, switch

SEATS = 5
MAX_MARKET = 12
NO_TECHNOLOGY = -1
RULING: dict[str, Any] = {"ruling": True, "source": Source.ASSUMED}


class Sector(IntEnum):
    EDUCATION = 0
    HEALTH = 1
    ENTERTAINMENT = 2
    MANUFACTURING = 3
    FOOD = 4
    TRANSPORT = 5
    FOSSIL_FUEL = 6
    RENEWABLE_ENERGY = 7


class Upgrade(IntEnum):
    ADD_PROSPERITY = 0
    MULTIPLY_PROSPERITY = 1
    CUT_EMISSIONS = 2


class Effect(IntEnum):
    INCOME = 0
    CURRENCY = 1
    PROSPERITY = 2
    EMISSIONS = 3


class Difficulty(IntEnum):
    EASY = 0
    MEDIUM = 1


class Floors(IntEnum):
    SEPARATE = 0
    LINKED = 1
    NONE = 2


class Precedence(IntEnum):
    EARLIEST_QUALIFYING = 0
    EARLIEST_EVER = 1
    HIGHEST_PROSPERITY = 2


def _cost() -> Any:
    return number("Currency paid to fund it.", within=(0, 99), spread=2)


def _event_amount(who: str) -> Any:
    return number(f"The change for {who}.", within=(-99, 99), optional=True)


class Project(Card):
    copies: int = copies()
    sector: Sector = choice("Its sector.", Sector)
    cost: int = _cost()
    prosperity: int = number("Prosperity that it gives.", within=(0, 99))
    emissions: int = number("Added to its owner's and to Global Emissions.", within=(-99, 99))
    technology: int = reference("The Technology that upgrades it.", "technologies", optional=True)
    upgraded_prosperity: int
    upgraded_emissions: int


class Technology(Card):
    copies: int = copies()
    cost: int = _cost()
    effect: Upgrade = choice("What it does to a Project. A cut stops at zero.", Upgrade)
    amount: int = number("The size of that effect.", within=(0, 20))
    # Its stretch of `Rules.fitting_rows`.
    first_fit: int
    fits: int


class Policy(Card):
    copies: int = copies()
    cost: int = _cost()
    cut: int = number("Taken off its buyer's and Global Emissions.", within=(0, 99))


class Event(Card):
    copies: int = copies()
    effect: Effect = choice("What it changes. Income is this round's only.", Effect)
    everyone: int = _event_amount("every player")
    highest: int = _event_amount("each highest emitter")
    lowest: int = _event_amount("each lowest emitter")
    all_tied: int = _event_amount("every player, in place of those two, when all emit the same")


class Rules(GameRules):
    starting_currency: list[int] = number(
        "Currency at set-up. It can differ by seat: starting_currency.seat.1.",
        5,
        within=(0, 999),
        per_seat=True,
    )
    starting_projects: int = number("Random Projects dealt to each player.", 1, within=(0, 5))
    market_size: int = number("Face-up Projects.", 6, within=(1, MAX_MARKET))

    projects_per_turn: int = number("Most Projects funded in a turn.", 2, within=(0, 20))
    technologies_per_turn: int = number("Most Technologies funded in a turn.", 1, within=(0, 20))
    policies_per_turn: int = number("Most Climate Policies funded in a turn.", 1, within=(0, 20))
    refresh_cost: int = number("Currency paid to replace the face-up Projects.", 2, within=(0, 99))
    refreshes_per_turn: int = number(
        "Most refreshes in a turn. None is printed, and 999 is in effect no limit.",
        999,
        within=(0, 999),
        spread=0,
        **RULING,
    )
    foreign_aid: bool = switch("Players may ask each other for currency.", True)
    zero_floors: Floors = choice(
        "separate: Prosperity, Emissions and Global Emissions each stop at 0. linked: Global "
        "Emissions also fall only as far as the player's own do. none: all can go negative.",
        Floors.SEPARATE,
        **RULING,
    )

    warning_from: int = number("Global Emissions that bring a Warning.", 11, within=(0, 999))
    critical_from: int = number(
        "Global Emissions that bring a Critical Event, and that make an audit bite.",
        21,
        within=(1, 999),
    )
    reshuffle_warnings: bool = switch("Used-up Warnings are shuffled anew.", True, **RULING)
    criticals_reset: bool = switch(
        "A round that starts below the critical level returns all Critical Events to their deck, "
        "so that only consecutive rounds end the game.",
        False,
        **RULING,
    )
    meeting_from: int = number(
        "Global Emissions that bring a sanction vote. One passage would make it 22.",
        21,
        within=(1, 999),
        ruling=True,
    )
    sanctioned_income: int = number("Most income of a sanctioned player.", 4, within=(0, 99))
    sanctioned_income_is_flat: bool = switch(
        "A sanctioned player earns exactly that, even with less Prosperity.", False, **RULING
    )
    audit_spares_ties: bool = switch(
        "A sanctioned player who only ties for highest emitter keeps their Project.",
        False,
        **RULING,
    )
    compensation_shortfall: int = number(
        "A discarded Project pays back its cost less this.", 1, within=(0, 99)
    )

    prosperity_target: int = number(
        "Prosperity that ends the game.", 20, within=(1, 999), cases={"standard, players 5": 17}
    )
    difficulty: Difficulty = choice(
        "easy gives four players the easy target. medium is the usual game.", Difficulty.MEDIUM
    )
    easy_prosperity_target: int = number(
        "The target for four players on easy difficulty.", 17, within=(1, 999)
    )
    win_below: int = number(
        "Nobody wins unless Global Emissions are below this.", 25, within=(1, 999)
    )
    collapse_at: int = number("Global Emissions that end the game at once.", 30, within=(1, 999))
    several_at_target: Precedence = choice(
        "Who wins when Global Emissions fall far enough and several have reached the target.",
        Precedence.EARLIEST_QUALIFYING,
        **RULING,
    )
    max_rounds: int = round_cap(60)

    projects: list[Project] = deck("Project cards.", stock="project_stock")
    technologies: list[Technology] = deck(
        "Technology cards.", stock="technology_stock", most_cards=MAX_SMALL_DECK
    )
    policies: list[Policy] = deck(
        "Climate Policy cards.", stock="policy_stock", most_cards=MAX_SMALL_DECK
    )
    warnings: list[Event] = deck(
        "Warning Events.", stock="warning_stock", most_cards=MAX_SMALL_DECK
    )
    criticals: list[Event] = deck(
        "Critical Events. Needing one when none is left ends the game.",
        stock="critical_stock",
        most_cards=MAX_SMALL_DECK,
    )
    project_stock: Stock
    technology_stock: Stock
    policy_stock: Stock
    warning_stock: Stock
    critical_stock: Stock
    target: int
    mean_cost: float
    mean_prosperity: float
    # The rows of the Projects that each Technology fits, one Technology after another.
    fitting_rows: list[Int16] = array(MAX_ROWS)


def prepare(rules: Rules) -> None:
    is_easy = rules.difficulty == Difficulty.EASY
    rules.target = rules.easy_prosperity_target if is_easy else rules.prosperity_target
    projects, listed = rules.projects[: rules.project_stock.rows], 0
    for index, technology in enumerate(rules.technologies[: rules.technology_stock.rows]):
        rows = [row for row, project in enumerate(projects) if project.technology == index]
        technology.first_fit, technology.fits = listed, len(rows)
        listed += len(rows)
        rules.fitting_rows[technology.first_fit : listed] = rows
    for project in projects:
        share = project.copies / max(rules.project_stock.size, 1)
        rules.mean_cost += share * project.cost
        rules.mean_prosperity += share * project.prosperity
        project.upgraded_prosperity = project.prosperity
        project.upgraded_emissions = project.emissions
        if project.technology == NO_TECHNOLOGY:
            continue
        technology = rules.technologies[project.technology]
        if technology.effect == Upgrade.ADD_PROSPERITY:
            project.upgraded_prosperity += technology.amount
        elif technology.effect == Upgrade.MULTIPLY_PROSPERITY:
            project.upgraded_prosperity *= technology.amount
        else:
            project.upgraded_emissions -= min(technology.amount, max(project.emissions, 0))


def check(rules: Rules) -> Iterator[str]:
    dealt = rules.market_size + rules.players * rules.starting_projects
    if rules.project_stock.size <= dealt:
        yield (
            f"projects has {rules.project_stock.size} cards, but set-up deals {dealt} "
            f"(market_size and starting_projects), so it needs at least {dealt + 1}."
        )
    if rules.warning_from > rules.critical_from:
        yield (
            f"warning_from ({rules.warning_from}) must not be above "
            f"critical_from ({rules.critical_from})."
        )
    if rules.difficulty == Difficulty.EASY and rules.players != 4:
        yield f"difficulty=easy is a rule for 4 players, not {rules.players}."

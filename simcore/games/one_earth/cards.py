"""The columns of One Earth's decks. The fields with no description are worked out from them."""

from enum import IntEnum
from typing import Any

from ...contract.decks import Card
from ...rules.values import choice, copies, number, reference, switch

NO_ROW = -1
MAX_TIER = 9
MAX_MARKET = 12


class Sector(IntEnum):
    EDUCATION = 0
    HEALTH = 1
    ENTERTAINMENT = 2
    MANUFACTURING = 3
    FOOD = 4
    TRANSPORT = 5
    FOSSIL_FUEL = 6
    RENEWABLE_ENERGY = 7


SECTORS = len(Sector)


class Upgrade(IntEnum):
    ADD_PROSPERITY = 0
    MULTIPLY_PROSPERITY = 1
    CUT_EMISSIONS = 2


class Effect(IntEnum):
    INCOME = 0
    CURRENCY = 1
    PROSPERITY = 2
    EMISSIONS = 3


class Power(IntEnum):
    NONE = 0
    ACTION = 1
    VETO = 2
    IMMUNITY = 3
    SECTOR_PROSPERITY = 4
    TECHNOLOGY_INCOME = 5


class Bonus(IntEnum):
    NONE = 0
    PER_RESOLUTION = 1
    PER_SECTOR_PROJECT = 2
    PER_TECHNOLOGY = 3
    LOW_EMISSIONS = 4


class Measure(IntEnum):
    BAN = 0
    PROGRAMME = 1
    REVALUE = 2
    EMISSIONS_LEVY = 3
    SHARE_TECHNOLOGY = 4
    MANDATORY_AID = 5
    COLONY = 6


def _cost(**follows: float) -> Any:
    """Each slope, here and for Emissions, is about that of a straight line through our cards."""
    return number("Currency paid to fund it.", within=(0, 99), least_plausible=1, follows=follows)


def _in_or_out() -> Any:
    return number("1, or 0 to leave it out.", 1, title="number of copies", within=(0, 1))


def _change(description: str, title: str, low: int = -99) -> Any:
    return number(description, title=title, within=(low, 99), optional=True)


def _resolution(description: str, title: str) -> Any:
    return reference(description, "resolutions", title=title, optional=True, modes=("advanced",))


def _slot(title: str) -> Any:
    return number(
        "A market slot whose Project is discarded.",
        title=title,
        within=(1, MAX_MARKET),
        spread=0,
        optional=True,
    )


class Project(Card):
    copies: int = copies()
    sector: Sector = choice("Its sector.", Sector)
    cost: int = _cost(prosperity=2.6, emissions=-1.0)
    prosperity: int = number(
        "Prosperity that it gives.", within=(0, 99), least_plausible=1, title="Prosperity"
    )
    emissions: int = number(
        "Added to its owner's and to Global Emissions.",
        within=(-99, 99),
        least_plausible=0,
        follows={"prosperity": 1.0},
        title="Emissions figure",
    )
    technology: int = reference(
        "The Technology that upgrades it.", "technologies", optional=True, title="Technology"
    )
    banned_by: int = _resolution("A ban that takes it out of the game.", title="banning Resolution")
    boosted_by: int = _resolution(
        "A programme or revalue Resolution that raises its Prosperity.", title="boosting Resolution"
    )
    curbed_by: int = _resolution(
        "A programme or revalue Resolution that lowers its Prosperity.", title="curbing Resolution"
    )
    upgraded_prosperity: int
    upgraded_emissions: int


class Technology(Card):
    copies: int = copies()
    cost: int = _cost(amount=1.5)
    effect: Upgrade = choice("What it does to a Project. A cut stops at zero.", Upgrade)
    amount: int = number(
        "The size of that effect.", within=(0, 20), least_plausible=1, title="size of effect"
    )
    # Its stretch of `Rules.fitting_rows`.
    first_fit: int
    fits: int


class Policy(Card):
    copies: int = copies()
    cost: int = _cost(cut=3.0)
    cut: int = number(
        "Taken off its buyer's and Global Emissions.",
        within=(0, 99),
        least_plausible=1,
        title="cut in Emissions",
    )


class Event(Card):
    copies: int = copies()
    effect: Effect = choice("What it changes. Income is this round's only.", Effect)
    everyone: int = _change("The change for every player.", title="effect on every player")
    highest: int = _change(
        "The change for each highest emitter.", title="effect on the highest emitter"
    )
    lowest: int = _change(
        "The change for each lowest emitter.", title="effect on the lowest emitter"
    )
    all_tied: int = _change(
        "The change for all, in place of those two, when all emit the same.",
        title="effect when all players tie",
    )


class Leader(Card):
    copies: int = _in_or_out()
    power: Power = choice("What the Leader can do during play.", Power)
    uses: int = number(
        "Uses of an action, veto or immunity.", within=(0, 9), optional=True, title="number of uses"
    )
    prosperity: int = _change(
        "Gained by an action, or added to each Project in the sector.", title="gain in Prosperity"
    )
    emissions: int = _change(
        "Added by an action to own and Global Emissions.", title="change in Emissions"
    )
    global_emissions: int = _change(
        "Added by an action to Global Emissions alone.", title="change in Global Emissions"
    )
    income: int = _change(
        "technology-income: currency for each Technology funded.",
        low=0,
        title="income for each Technology",
    )
    income_cap: int = _change(
        "technology-income: the most in one turn.", low=0, title="limit on extra income"
    )
    sector: Sector = choice("The sector that the power or bonus looks at.", Sector, optional=True)
    bonus: Bonus = choice(
        "What earns the Leader extra victory points.", Bonus, title="kind of bonus"
    )
    bonus_points: int = _change(
        "Points for each, or for being the lowest emitter.", title="size of bonus"
    )
    bonus_level: int = _change(
        "low-emissions: 1 point for each Emission short of this.",
        low=0,
        title="Emissions level for the bonus",
    )
    small_games: bool = switch(
        "Can be played in two-player and solo games.", title="place in games for one or two"
    )


class Resolution(Card):
    copies: int = _in_or_out()
    kind: Measure = choice("What it does; see the game's page.", Measure)
    amount: int = _change(
        "Prosperity per Project, or currency levied, given or needed.",
        low=0,
        title="size of effect",
    )
    threshold: int = _change(
        "Emissions free of levy, Prosperity needed, or a member's stake.", low=0, title="threshold"
    )
    reward: int = _change(
        "Prosperity for each backer or member.", low=0, title="reward for backers"
    )


class Automa(Card):
    copies: int = copies()
    tier: int = number("Lower tiers are drawn first.", within=(1, MAX_TIER))
    first_slot: int = _slot(title="first market slot")
    second_slot: int = _slot(title="second market slot")
    technologies: int = number(
        "Technologies discarded at random.", within=(0, 9), title="number of Technologies discarded"
    )
    policies: int = number(
        "Climate Policies discarded at random.",
        within=(0, 9),
        title="number of Climate Policies discarded",
    )
    two_player_emissions: int = number(
        "Added to Global Emissions with two players.",
        within=(-99, 99),
        modes=("two-player",),
        title="change in Global Emissions with two players",
    )
    solo_emissions: int = number(
        "Added to Global Emissions in a solo game.",
        within=(-99, 99),
        modes=("solo",),
        title="change in Global Emissions in a solo game",
    )
    solo_prosperity: int = number(
        "Gained by the General.",
        within=(0, 99),
        modes=("solo",),
        title="Prosperity for the General",
    )
    points: int = number(
        "Scored by the General on hard.",
        within=(0, 99),
        modes=("solo",),
        title="score for the General",
    )

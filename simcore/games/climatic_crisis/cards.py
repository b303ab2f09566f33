"""The two decks' columns. The rulebook shows no card, so every cell is a stand-in."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from ...compiled.records import Record, array
from ...contract.decks import Card
from ...rules.values import choice, copies, number, spelling

OPTIONS = 2
MOST_MONEY = 10_000
MOST_TILES = 99
MONEY_STEP = 50


class Effect(IntEnum):
    """An option of a Player Event. PURIFY to BLACKEN_RIVAL count tiles, and earlier ones money."""

    GAIN = 0
    EVERYONE_GAINS = 1
    OPPONENTS_GAIN = 2
    PAY = 3
    EVERYONE_PAYS = 4
    OPPONENTS_PAY = 5
    PURIFY = 6
    PLANT_TREES = 7
    STEAL = 8
    BLACKEN_RIVAL = 9
    SKIP_BOSS = 10


class BossEffect(IntEnum):
    EVERYONE_GAINS = 0
    EVERYONE_PAYS = 1
    BLACKEN = 2
    RAISE_COUNTER = 3
    LOWER_COUNTER = 4


def _money(description: str, title: str) -> Any:
    return number(
        description, title=title, within=(0, MOST_MONEY), step=MONEY_STEP, spread=100, optional=True
    )


def _count(description: str, title: str) -> Any:
    return number(
        description, title=title, within=(0, MOST_TILES), least_plausible=1, optional=True
    )


class Option(Record):
    effect: Effect
    amount: int


class PlayerEvent(Card):
    copies: int = copies()
    first_effect: Effect = choice("What the first option does.", Effect, title="first option")
    first_money: int = _money(
        "What each player concerned gains or pays by the first option.",
        title="money in the first option",
    )
    first_tiles: int = _count(
        "Tiles that the first option acts on.", title="number of tiles in the first option"
    )
    second_effect: Effect = choice("What the second option does.", Effect, title="second option")
    second_money: int = _money(
        "What each player concerned gains or pays by the second option.",
        title="money in the second option",
    )
    second_tiles: int = _count(
        "Tiles that the second option acts on.", title="number of tiles in the second option"
    )
    options: list[Option] = array(OPTIONS)


class BossEvent(Card):
    copies: int = copies()
    effect: BossEffect = choice("What it does.", BossEffect)
    money: int = _money("What each player gains or pays.", title="money for each player")
    tiles: int = _count(
        "Tiles beside black ones that turn black.", title="number of tiles turned black"
    )
    steps: int = _count("How far the crisis counter moves.", title="move of the crisis counter")


def _column_for(effect: Effect, side: str) -> str:
    return f"{side}_{'tiles' if effect >= Effect.PURIFY else 'money'}"


def prepare_options(card: PlayerEvent) -> None:
    for option, side in zip(card.options, ("first", "second"), strict=True):
        option.effect = getattr(card, f"{side}_effect")
        option.amount = getattr(card, _column_for(option.effect, side))


def _misplaced(card: Card, effect: IntEnum, read: str, columns: list[str]) -> Iterator[str]:
    filled = [column for column in columns if getattr(card, column)]
    if filled and read not in filled:
        yield f"{spelling(effect)} takes its amount from {read}, but it is under {filled[0]}."


def check_player_event(card: PlayerEvent) -> Iterator[str]:
    for side in "first", "second":
        effect = Effect(getattr(card, f"{side}_effect"))
        columns = [f"{side}_money", f"{side}_tiles"]
        if effect != Effect.SKIP_BOSS:
            yield from _misplaced(card, effect, _column_for(effect, side), columns)


def check_boss_event(card: BossEvent) -> Iterator[str]:
    effect = BossEffect(card.effect)
    read = "steps" if effect >= BossEffect.RAISE_COUNTER else "money"
    read = "tiles" if effect == BossEffect.BLACKEN else read
    yield from _misplaced(card, effect, read, ["money", "tiles", "steps"])

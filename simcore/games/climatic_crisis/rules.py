"""Climatic Crisis's rule values.

They come from the published rulebook, which has no board and no cards. docs/climatic-crisis.md
lists how we read each point that it leaves open; a `ruling` lets a designer take the other reading.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from ...compiled.records import Int8, Int16, Record, array
from ...contract.decks import Stock
from ...contract.records import GameRules
from ...rules.drawings import drawing
from ...rules.values import RULING, Source, choice, deck, number, round_cap, switch
from .board import (
    HOLDERS,
    MAX_TILES,
    SEATS,
    Board,
    Neighbours,
    describe_board,
    home_of,
    read_board,
    steps_between,
    tiles_of,
)
from .cards import (
    MONEY_STEP,
    MOST_MONEY,
    MOST_TILES,
    BossEvent,
    PlayerEvent,
    check_boss_event,
    check_player_event,
    prepare_options,
)

NO_LIMIT = 999
MAX_TREE_ROTATIONS = 12
EVERY_COLUMN = -1


class TokenPhase(IntEnum):
    END = 0
    BUY_SELL = 1


class Homeland(Record):
    """Every tile of the board, from the nearest to a seat's home to the farthest."""

    tile: list[Int16] = array(MAX_TILES)
    steps: list[Int8] = array(MAX_TILES)


def _money(description: str, default: int, **details: Any) -> Any:
    return number(description, default, within=(0, MOST_MONEY), step=MONEY_STEP, **details)


def _tiles(description: str, default: int, title: str) -> Any:
    return number(description, default, title=title, within=(0, MOST_TILES))


def _unprinted_limit(description: str, title: str) -> Any:
    description = f"{description} None is printed, and {NO_LIMIT} is in effect no limit."
    return number(description, NO_LIMIT, title=title, within=(0, NO_LIMIT), spread=0, **RULING)


class Rules(GameRules):
    board: Board = drawing(
        "The map. It can differ by player count.",
        "board-4-players.txt",
        cases={"players 2": "board-2-players.txt", "players 3": "board-3-players.txt"},
        read=read_board,
        describe=describe_board,
        source=Source.ASSUMED,
        title="map",
    )
    neighbours: Neighbours = choice(
        "Which tiles touch, for buying, purifying and the spread of black.",
        Neighbours.FOUR,
        source=Source.ASSUMED,
        title="way that tiles touch",
    )
    starting_money: list[int] = _money(
        "Money at set-up. It can differ by seat.", 300, per_seat=True
    )
    income: int = _money(
        "Money at the start of each turn but the first.", 200, title="income each turn"
    )
    first_turn_income: int = _money(
        "Money at the start of a player's first turn.", 0, title="income on a player's first turn"
    )

    tiles_per_turn: int = _tiles(
        "Most tiles bought in a turn.", 3, title="limit on tiles bought in a turn"
    )
    tile_price: int = _money(
        "Price of the first tile bought in a turn.", 100, title="price of a turn's first tile"
    )
    tile_price_rise: int = _money(
        "How much more each further tile costs in that turn.",
        100,
        title="rise in price for each further tile",
    )
    sale_price: int = _money("What a sold tile brings.", 50, title="price of a sold tile")
    purify_price: int = _money(
        "Price of turning an adjacent black tile green.", 200, title="price of purifying a tile"
    )
    purifications_per_turn: int = _unprinted_limit(
        "Most tiles purified for money in a turn.", title="limit on tiles purified in a turn"
    )
    new_tiles_extend_reach: bool = switch(
        "A tile just gained can at once be bought or purified from, not only from the next turn.",
        True,
        title="rule that a new tile extends reach at once",
        **RULING,
    )
    trees_anywhere: bool = switch(
        "An event's trees can go on green tiles and opponents' tiles, not only on one's own.",
        False,
        title="rule that trees can go on anyone's tiles",
        **RULING,
    )

    token_phase: TokenPhase = choice(
        "end: one token, in place of the event. buy-sell: tokens are taken while buying and "
        "selling, and an event is drawn as well.",
        TokenPhase.END,
        title="phase in which tokens are taken",
        **RULING,
    )
    tokens_per_turn: int = number(
        "Most tokens taken in a turn, when token_phase is buy-sell.",
        1,
        within=(0, 9),
        title="limit on tokens in a turn",
        **RULING,
    )
    green_token_price: int = _money("Price of a green token.", 500, title="price of a green token")
    green_token_limit: int = number(
        "Most green tokens held.", 6, within=(0, 99), title="limit on green tokens held"
    )
    perk_tokens: int = number(
        "Green tokens spent on a perk.", 3, within=(1, 99), title="cost of a perk in green tokens"
    )
    tree_perk_rotations: int = number(
        "Rotations in which the tree perk gives a tile.",
        4,
        within=(1, MAX_TREE_ROTATIONS),
        title="length of the tree perk",
    )
    convert_perk_tiles: int = _tiles(
        "Black tiles that the convert perk turns green.",
        10,
        title="number of tiles that the convert perk clears",
    )
    convert_perk_above: int = number(
        "The convert perk needs more black tiles than this.",
        40,
        within=(0, MAX_TILES),
        step=5,
        title="number of black tiles that the convert perk must exceed",
    )
    die_sides: int = number(
        "Sides of the die.",
        6,
        within=(1, 20),
        spread=2,
        source=Source.ASSUMED,
        title="number of sides on the die",
    )

    red_token_money: int = _money(
        "Money that comes with a red token.", 500, title="money that comes with a red token"
    )
    rescue_money: int = _money(
        "Money that comes with a landless player's red token.",
        500,
        title="money for a landless player's rescue",
    )
    red_token_limit: int = _unprinted_limit(
        "Most red tokens held.", title="limit on red tokens held"
    )
    punishment_tokens: int = number(
        "Red tokens spent on a punishment.",
        3,
        within=(1, 99),
        title="number of red tokens that brings a punishment",
    )
    automatic_punishment: bool = switch(
        "Opponents must punish a player with enough red tokens, and only choose how.",
        False,
        ruling=True,
        title="rule that punishment is automatic",
    )
    tax: int = _money(
        "The tax punishment: what each opponent is paid.", 600, title="tax paid to each opponent"
    )
    forfeited_tiles: int = _tiles(
        "The forfeit punishment: tiles that each opponent takes.",
        2,
        title="number of tiles forfeited to each opponent",
    )
    money_ban_turns: int = number(
        "The money-ban punishment: its turns.", 3, within=(0, 20), title="length of a money ban"
    )
    blackened_tiles: int = _tiles(
        "The blacken punishment: tiles that turn black.",
        5,
        title="number of tiles that a punishment turns black",
    )
    skipped_turns: int = number(
        "The skip punishment: turns missed.",
        2,
        within=(0, 20),
        title="number of turns that a punishment skips",
    )

    counter_per_rotation: int = number(
        "How far the crisis counter rises after each Boss Event.",
        1,
        within=(0, 20),
        title="rise in the crisis counter each rotation",
    )
    crisis_at: int = number(
        "The counter that brings a Climate Crisis.",
        3,
        within=(1, 99),
        title="count that brings a Climate Crisis",
    )
    spread_distance: int = number(
        "How many tiles outward a crisis spreads.",
        1,
        within=(0, 9),
        title="distance that a crisis spreads",
    )
    spread_takes_owned: bool = switch(
        "A crisis or Boss Event blackens players' tiles as well as green ones.",
        True,
        title="rule that black spreads over players' tiles",
        **RULING,
    )

    outnumbered_every_rotation: bool = switch(
        "More black tiles than player tiles lose the game in any rotation, not only in the last "
        "of a timed game.",
        True,
        ruling=True,
        title="rule that being outnumbered loses in any rotation",
    )
    count_after_boss: bool = switch(
        "A rotation's tiles are counted after its Boss Event and crisis, not before them.",
        False,
        title="rule that tiles are counted after the Boss Event",
        **RULING,
    )
    agreed_rotations: int = number(
        "The length of a timed game, which is then decided by counting tiles. 0 is untimed.",
        0,
        within=(0, 500),
        spread=0,
        title="agreed length of the game",
        **RULING,
    )
    tile_worth: int = _money(
        "What a tile adds to its owner's net worth.",
        150,
        title="worth of a tile in the final score",
    )
    max_rounds: int = round_cap(40)

    player_events: list[PlayerEvent] = deck(
        "Player Events, each with two options.", stock="player_stock", check=check_player_event
    )
    boss_events: list[BossEvent] = deck("Boss Events.", stock="boss_stock", check=check_boss_event)
    player_stock: Stock
    boss_stock: Stock
    # For an even and an odd row: EVERY_COLUMN if its tiles touch the column to their left (or
    # right) in the rows above and below, and otherwise 0.
    touches_left: list[int] = array(2)
    touches_right: list[int] = array(2)
    homelands: list[Homeland] = array(SEATS)


def prepare(rules: Rules) -> None:
    for card in rules.player_events[: rules.player_stock.rows]:
        prepare_options(card)
    if rules.neighbours != Neighbours.FOUR:
        rules.touches_left[0] = rules.touches_right[1] = EVERY_COLUMN
    if rules.neighbours == Neighbours.EIGHT:
        rules.touches_left[1] = rules.touches_right[0] = EVERY_COLUMN
    tiles = tiles_of(rules.board, *range(HOLDERS))
    for seat in range(rules.players):
        home, homeland = home_of(rules.board, seat), rules.homelands[seat]
        ranked = sorted((steps_between(home, tile, rules.neighbours), tile) for tile in tiles)
        homeland.steps[: len(tiles)] = [steps for steps, _ in ranked]
        homeland.tile[: len(tiles)] = [tile for _, tile in ranked]


def check(rules: Rules) -> Iterator[str]:
    if rules.agreed_rotations > rules.max_rounds:
        yield (
            f"agreed_rotations ({rules.agreed_rotations}) must not be above max_rounds "
            f"({rules.max_rounds}), or the game would be stopped before its count."
        )

"""Creating, disbanding and flipping Practices."""

from functools import partial

from .components import ACTIVIST, Counter
from .losses import remove_practice
from .paying import cards_of, pay
from referee.protocol import Move


def practice_changes(table):
    moves, flips_need_cards = {}, table.rules.protest_flip_needs_cards
    for card in table.hand:
        sector, counter = table.sectors[card.sector], table.counter_of(card)
        if len(cards_of(table, sector)) <= extra_cards(table, sector):
            continue
        if counter is None and sector.has_room:
            moves[Move("create", card)] = partial(play_card, table, card, create)
        if counter and not counter.is_sustainable:
            moves[Move("disband", card)] = partial(play_card, table, card, disband)
        if counter and counter.token == ACTIVIST and flips_need_cards:
            moves[Move("flip", card)] = partial(play_card, table, card, flip)
    if not flips_need_cards:
        for counter in table.marked_by(ACTIVIST):
            moves[Move("flip without cards", counter.card)] = partial(flip, table, counter.card)
    return moves


def extra_cards(table, sector):
    is_home = sector.character == table.active
    return table.rules.home_extra_cards if is_home else table.rules.away_extra_cards


def play_card(table, card, effect):
    sector = table.sectors[card.sector]
    table.discard(card)
    effect(table, card)
    yield from pay(table, sector, extra_cards(table, sector))


def create(table, card):
    table.sectors[card.sector].place(Counter(card, is_sustainable=True))
    table.note("practice: created")


def disband(table, card):
    remove_practice(table, table.counter_of(card))
    table.note("practice: disbanded")


def flip(table, card):
    counter = table.counter_of(card)
    counter.is_sustainable, counter.token = True, None
    table.note("practice: flipped")

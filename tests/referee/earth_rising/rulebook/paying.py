"""Cards paid for their colour."""

from .questions import pick


def cards_of(table, sector):
    return [card for card in table.hand if card.sector == sector.name]


def pay(table, sector, count):
    for _ in range(count):
        table.discard((yield from pick(table, "pay", "discard", cards_of(table, sector))))

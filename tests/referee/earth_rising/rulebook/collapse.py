"""Ecological Collapse."""

from .components import BLOCKED, VACANT
from .endings import end
from .losses import remove_practice


def collapse(table, sector):
    """The token that does not fit is not yet on `sector`."""
    rules = table.rules
    table.collapsed.append(sector.name)
    count = len(table.collapsed)
    table.note(f"collapse: number {count}")
    table.note("collapse: during a Strike", table.face_up)
    if count == rules.collapses_to_lose:
        end(table, "collapse")
    sector.strain += 1
    sector.relieve(rules.collapse_relief)
    table.after(sector).relieve(rules.collapse_relief)
    table.temperature += count * rules.collapse_temperature
    place_tokens(table, count * rules.collapse_tokens)


def place_tokens(table, tokens):
    drawn = []
    while tokens and table.deck.can_draw:
        card = table.deck.draw()
        drawn.append(card)
        sector = table.sectors[card.sector]
        if card.is_strike:
            table.note("collapse: draws a Strike")
        elif all(circle is BLOCKED for circle in sector.base):
            table.note("collapse: draws a blocked sector")
        else:
            block_circle(table, sector)
            tokens -= 1
    table.note("collapse: no card for a token", tokens)
    table.deck.discards += drawn


def block_circle(table, sector):
    if VACANT not in sector.base:
        remove_practice(table, next(circle for circle in sector.base if circle is not BLOCKED))
        table.note("collapse: replaces a Practice")
    sector.base[sector.base.index(VACANT)] = BLOCKED

"""Drawing cards, and the Status Quo Strikes! cards among them."""

from .components import Counter
from .losses import give_up_tokens, remove_practice
from .questions import step
from .strain import add_strain


def draw_cards(table, count):
    table.draws_left = count
    while table.draws_left:
        yield from step(table, "draw")
        if not table.deck.can_draw:
            table.note("deck: a draw lapses")
            table.draws_left = 0
        elif (card := table.deck.draw()).is_strike:
            yield from resolve_strike(table, card)
        else:
            table.hand.append(card)
            table.draws_left -= 1


def resolve_strike(table, strike):
    rules, deck = table.rules, table.deck
    table.note("strike")
    table.face_up = [strike]
    extra = rules.strike_cards_per_practice * table.sectors[strike.sector].sustainable
    revealed = [card for _ in range(rules.strike_cards + extra) if (card := reveal(table))]
    table.note("strike: reveals nothing", not revealed)

    for card in revealed:
        yield from step(table, "strike")
        while card and not take_effect(table, card):
            card = reveal(table)
            table.note("strike: no room, so another card" if card else "strike: nothing applies")
        yield from give_up_tokens(table)

    yield from step(table, "end strike")
    deck.discards += table.face_up
    if any(card.is_strike for card in table.face_up[1:]):
        deck.shuffle_discards_in()
    table.face_up = []


def reveal(table):
    """The next Influence card, if there is one."""
    while table.deck.can_draw:
        card = table.deck.draw()
        table.face_up.append(card)
        if not card.is_strike:
            return card
        table.note("strike: nested")
    return None


def take_effect(table, card):
    """Returns whether it could."""
    sector, counter = table.sectors[card.sector], table.counter_of(card)
    if counter is None:
        if not sector.has_room:
            return False
        sector.place(Counter(card, is_sustainable=False))
        table.note("strike: adds a Practice")
    elif counter.is_sustainable:
        remove_practice(table, counter)
        table.note("strike: removes a Practice")
    else:
        add_strain(table, sector, table.rules.strike_strain)
        table.note("strike: adds Strain")
    return True

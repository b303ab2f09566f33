"""The six abilities."""

from functools import partial

from .components import ACTIVIST, CLIMATOLOGIST, ECOLOGIST, INNOVATOR, INVESTOR, POLITICIAN
from .questions import DONE, ask, pick
from referee.protocol import Move


def ability_action(table):
    """The active character's ability, if it takes an action and has anything to work on."""
    character = table.active
    if character in (ACTIVIST, ECOLOGIST):
        allowed = tokens_after_action(table, len(table.marked_by(character)))
        if tokens := min(allowed, len(token_places(table))):
            return partial(place_tokens, table, tokens)
    if character == INNOVATOR and tokens_after_action(table, table.start_ups) > table.start_ups:
        return partial(found_start_ups, table)
    if character == POLITICIAN and table.deck.cards and table.allowance(POLITICIAN):
        return partial(reorder_deck, table)
    return None


def tokens_after_action(table, placed):
    allowance = table.allowance(table.active)
    return allowance if table.rules.token_action_fills_allowance else min(allowance, placed + 1)


def token_places(table):
    wants_sustainable = table.active == ECOLOGIST
    return [counter for counter in table.counters if counter.is_sustainable == wants_sustainable]


def place_tokens(table, tokens):
    table.note(f"ability: {table.active}")
    for counter in table.marked_by(table.active):
        counter.token = None
    for _ in range(tokens):
        bare = [counter.card for counter in token_places(table) if not counter.token]
        card = yield from pick(table, "place token", "place token", bare)
        table.counter_of(card).token = table.active


def found_start_ups(table):
    table.note(f"ability: {INNOVATOR}")
    table.start_ups = tokens_after_action(table, table.start_ups)


def reorder_deck(table):
    table.note(f"ability: {POLITICIAN}")
    deck = table.deck
    seen = len(deck.look(table.allowance(POLITICIAN)))
    for place in range(seen):
        card = yield from pick(table, "order", "put next", deck.cards[place:seen])
        deck.move(deck.cards.index(card, place), place)


def invest(table):
    deck = table.deck
    for _ in range(table.allowance(INVESTOR) if table.active == INVESTOR else 0):
        if not deck.can_draw:
            return
        if not (yield from ask(table, "look", {Move("look"): True, DONE: False})):
            return
        table.note(f"ability: {INVESTOR}")
        table.note("investor: looks into an empty deck", not deck.cards)
        [card] = deck.look(1)
        gifts = {} if card.is_strike else {Move("hand to", mate): mate for mate in table.team_mates}
        recipient = yield from ask(table, "invest", {Move("bury"): None, **gifts})
        if recipient:
            table.hands[recipient].append(deck.draw())
            table.note("investor: hands a card on")
        else:
            deck.move(0, len(deck.cards) - 1)
            table.note("investor: buries a Strike", card.is_strike)


def strain_moves(table):
    if CLIMATOLOGIST not in table.seats or table.moves_made >= table.allowance(CLIMATOLOGIST):
        return {}
    sectors = table.sectors.values()
    return {
        Move("move strain", (source.name, destination.name)): (source, destination)
        for destination in sectors
        if destination.strain < destination.tolerance
        for source in sectors
        if source.strain and source is not destination
    }


def call_climatologist(table):
    move_strain(table, *(yield from ask(table, "move", strain_moves(table), CLIMATOLOGIST)))


def last_moves(table):
    while moves := strain_moves(table):
        route = yield from ask(table, "last moves", {**moves, DONE: None}, CLIMATOLOGIST)
        if route is None:
            return
        move_strain(table, *route)


def move_strain(table, source, destination):
    source.strain -= 1
    destination.strain += 1
    table.moves_made += 1
    table.note(f"ability: {CLIMATOLOGIST}")
    table.note("climatologist: in another's turn", table.active != CLIMATOLOGIST)

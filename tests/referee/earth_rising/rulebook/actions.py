"""The Actions step. Each move stands for a function, which yields any further questions."""

from functools import partial

from .characters import ability_action, call_climatologist, invest, strain_moves
from .practices import practice_changes
from .questions import DONE, ask, pick
from .strikes import draw_cards
from .transforming import free_transforms, paid_transforms
from referee.protocol import Move


def take_actions(table):
    while True:
        costly = actions(table) if table.actions_left else {}
        moves = {**free_moves(table), **costly}
        move = yield from ask(table, "act", {move: move for move in (DONE, *moves)})
        if move == DONE:
            table.actions_left = 0
            return
        table.actions_left -= move in costly
        yield from moves[move]() or ()


def free_moves(table):
    moves = free_transforms(table)
    if strain_moves(table):
        moves[Move("call climatologist")] = partial(call_climatologist, table)
    return moves


def actions(table):
    moves = {**practice_changes(table), **paid_transforms(table)}
    moves[Move("refresh")] = partial(refresh, table)
    if table.deck.can_draw:
        moves[Move("draw")] = partial(draw_one, table)
    if ability := ability_action(table):
        moves[Move("ability")] = ability
    if strain_to_clean(table):
        moves[Move("clean up")] = partial(clean_up, table)
    if table.team_mates:
        moves |= {Move("give", card): partial(give, table, card) for card in table.hand}
    return moves


def refresh(table):
    table.note("action: Refresh")
    table.deck.shuffle_discards_in()


def draw_one(table):
    table.note("action: Draw")
    yield from draw_cards(table, 1)
    yield from invest(table)


def strain_to_clean(table):
    return min(table.rules.clean_up, sum(sector.strain for sector in table.sectors.values()))


def clean_up(table):
    left = strain_to_clean(table)
    table.note("action: Clean Up")
    table.note("action: Clean Up runs out of Strain", left < table.rules.clean_up)
    while left:
        removals = [
            (sector.name, amount)
            for sector in table.sectors.values()
            for amount in range(1, min(sector.strain, left) + 1)
        ]
        name, amount = yield from pick(table, "clean", "remove strain", removals)
        table.sectors[name].relieve(amount)
        left -= amount


def give(table, card):
    table.note("action: Give")
    recipient = yield from pick(table, "recipient", "hand to", table.team_mates)
    table.hand.remove(card)
    table.hands[recipient].append(card)

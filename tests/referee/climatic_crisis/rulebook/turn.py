"""One player's turn."""

from .buy_sell import buy_and_sell
from .events import player_event
from .hearings import hold_hearings
from .picks import take_free_tiles
from .questions import ask
from .tokens import run_tree_perks, take_token, token_moves
from referee.protocol import Move, automatic

DRAW_EVENT = Move("draw event")


def take_turn(table, player):
    rules, table.active = table.rules, player
    yield from automatic("start turn")
    table.board.fresh.clear()
    free_tiles = run_tree_perks(player)
    if player.turns_to_skip:
        table.note("a turn is skipped")
        table.note("a skipped turn loses a free tile", free_tiles)
        player.turns_to_skip -= 1
    else:
        table.gain(player, rules.first_turn_income if table.rotation == 1 else rules.income)
        table.note("several tree perks at once", free_tiles > 1)
        yield from take_free_tiles(table, free_tiles)
        yield from buy_and_sell(table)
        yield from end_phase(table)
    yield from automatic("end turn")
    player.banned_turns = max(0, player.banned_turns - 1)
    yield from hold_hearings(table)


def end_phase(table):
    tokens = token_moves(table) if table.rules.token_phase == "end" else []
    move = yield from ask(table, table.active, "end", [DRAW_EVENT, *tokens])
    if move == DRAW_EVENT:
        yield from player_event(table)
    else:
        take_token(table, move)

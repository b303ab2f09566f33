"""Rotations, and the referee that walks through them a move at a time."""

from .crisis import advance_counter
from .endings import ending_by_count, ending_on_the_board, result_of
from .events import boss_event
from .table import Table
from .turn import take_turn
from referee.protocol import BaseReferee, GameOver, automatic


def play(table):
    """Returns the ending, unless the board has brought one sooner."""
    while True:
        for player in table.players:
            if not player.eliminated:
                yield from take_turn(table, player)
        if ending := (yield from close_rotation(table)):
            return ending
        if table.rotation == table.rules.max_rounds:
            return "stalled"
        table.rotation += 1


def close_rotation(table):
    table.active = table.still_in()[0]
    table.note("the starting player has changed", table.active.seat)
    if not table.rules.count_after_boss and (ending := (yield from count_tiles(table))):
        return ending
    yield from automatic("boss event")
    yield from boss_event(table)
    table.note("the Boss eliminates the starting player", table.active.eliminated)
    yield from automatic("advance counter")
    advance_counter(table)
    if table.rules.count_after_boss:
        return (yield from count_tiles(table))
    return ending_on_the_board(table)


def count_tiles(table):
    yield from automatic("count tiles")
    return ending_by_count(table)


def watch_the_board(table, game):
    """Passes moves on to `game`, and cuts it short as soon as the board shows an ending."""
    question, ending = next(game), None
    while not ending:
        move = yield question
        try:
            question = game.send(move)
            ending = ending_on_the_board(table)
        except StopIteration as over:
            ending = over.value
    raise GameOver(result_of(table, ending))


class Referee(BaseReferee):
    def __init__(self, rules, faces, dealer):
        table = Table(rules, faces, dealer)
        super().__init__(table, watch_the_board(table, play(table)))

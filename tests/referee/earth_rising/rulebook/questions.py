"""Where one step ends and the next begins."""

from .endings import win_if_goal_is_met
from referee.protocol import Move, Question

DONE = Move("done")


def ask(table, topic, moves, character=None):
    """Returns what the chosen move stands for. The active character answers unless told."""
    if table.rules.goal_checked == "at-once":
        win_if_goal_is_met(table)
    seat = table.seats.get(character, table.seats[table.active])
    move = yield Question(topic, seat, moves)
    return moves[move]


def step(table, topic):
    return ask(table, topic, {Move("continue"): None})


def pick(table, topic, verb, things, character=None):
    return ask(table, topic, {Move(verb, thing): thing for thing in things}, character)

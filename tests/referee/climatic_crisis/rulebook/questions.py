"""The way a player is asked."""

from referee.protocol import Move, Question


def ask(table, player, topic, moves, **in_hand):
    """`in_hand` are the running counts of this business, such as what is still owed."""
    table.in_hand = in_hand
    move = yield Question(topic, player.seat, dict.fromkeys(moves))
    table.in_hand = {}
    return move


def for_each(verb, choices):
    return [Move(verb, choice) for choice in sorted(choices)]

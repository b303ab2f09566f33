"""The ways a country is asked."""

from referee.protocol import Move, Question

YES, NO = Move("yes"), Move("no")


def ask(country, topic, moves):
    move = yield Question(topic, country.seat, moves)
    return moves[move]


def ask_yes_or_no(country, topic):
    return ask(country, topic, {NO: False, YES: True})

"""The ways a country is asked."""

from referee.protocol import Move, Question

YES, NO = Move("yes"), Move("no")
AMOUNTS_AT_ONCE = 10


def ask(country, topic, moves):
    move = yield Question(topic, country.seat, moves)
    return moves[move]


def ask_yes_or_no(country, topic):
    return ask(country, topic, {NO: False, YES: True})


def ask_amount(country, topic, least, most):
    amounts = range(least, most + 1)
    while True:
        offered, amounts = amounts[:AMOUNTS_AT_ONCE], amounts[AMOUNTS_AT_ONCE:]
        moves = {Move("amount", amount): amount for amount in offered}
        if amounts:
            moves[Move("more")] = None
        if (amount := (yield from ask(country, topic, moves))) is not None:
            return amount

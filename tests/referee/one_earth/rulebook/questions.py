"""What a game asks, and the moves that answer it."""

from typing import NamedTuple


class Move(NamedTuple):
    verb: str
    what: object = None

    def __repr__(self):
        return self.verb if self.what is None else f"{self.verb}: {self.what}"


class Question(NamedTuple):
    """`moves` maps each legal move to what it stands for. An automatic step has no `seat`."""

    topic: str
    seat: int | None
    moves: dict


class FoulError(Exception):
    """Something happened that the rules do not allow."""


YES, NO = Move("yes"), Move("no")


def ask(country, topic, moves):
    move = yield Question(topic, country.seat, moves)
    return moves[move]


def ask_yes_or_no(country, topic):
    return ask(country, topic, {NO: False, YES: True})


def automatic(step):
    yield Question("automatic", None, {Move(step): None})

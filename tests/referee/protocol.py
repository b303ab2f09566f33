"""What a game asks, the moves that answer it, and the walk from one question to the next."""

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


class GameOver(Exception):  # noqa: N818 (it is no error)
    def __init__(self, result):
        self.result = result


def automatic(step):
    yield Question("automatic", None, {Move(step): None})


class BaseReferee:
    """It has a `question` while the game runs, and a `result` afterwards.

    `game` is a generator that yields questions, is sent moves, and ends by raising `GameOver`.
    `table.seen` counts how often each rare rule applied.
    """

    def __init__(self, table, game):
        self.table, self._game = table, game
        self.question = self.result = None
        self._advance(None)

    def make(self, move):
        if self.question is None or move not in self.question.moves:
            raise FoulError(f"{move} is not legal")
        self._advance(move)

    def _advance(self, move):
        try:
            self.question = self._game.send(move)
        except GameOver as over:
            self.question, self.result = None, over.result

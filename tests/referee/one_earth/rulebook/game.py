"""Turns and rounds, and the referee that walks through them a move at a time."""

from .endings import GameOver
from .new_round import start_new_round
from .questions import FoulError
from .setup import set_up
from .table import Table
from .turn import take_turn


def play(table):
    set_up(table)
    while True:
        for country in table.clockwise():
            yield from take_turn(table, country)
        yield from start_new_round(table)


class Referee:
    """It has a `question` while the game runs, and a `result` afterwards."""

    def __init__(self, rules, faces, dealer):
        self.table = Table(rules, faces, dealer)
        self.question = self.result = None
        self._game = play(self.table)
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

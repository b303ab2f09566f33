"""Turns and rounds, and the referee that walks through them a move at a time."""

from .general import take_generals_turn
from .new_round import start_new_round
from .results import final_scoring
from .setup import set_up
from .table import Table
from .turn import take_turn
from referee.protocol import BaseReferee


def play(table):
    set_up(table)
    while True:
        for country in table.clockwise():
            yield from take_turn(table, country)
        if table.general:
            yield from take_generals_turn(table)
        if table.final_round:
            raise final_scoring(table)
        yield from start_new_round(table)


class Referee(BaseReferee):
    def __init__(self, rules, faces, dealer):
        table = Table(rules, faces, dealer)
        super().__init__(table, play(table))

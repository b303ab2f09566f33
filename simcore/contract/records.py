"""The records that every game extends, and that the play loop reads."""

from ..compiled.records import Int8, Int32, Record, array

MAX_SEATS = 8
NOBODY = -1
# `GameState.end`. A game's own endings count up from FIRST_ENDING, in the order it declares them.
PLAYING = 0
STALLED = 1
FIRST_ENDING = 2
# Of a score, a curve or a metric. The statistics square the difference of two, and sum in 64 bits.
LARGEST_MEASURED = 4_000_000


class GameRules(Record):
    """A game's subclass declares its rule values and decks, and must declare `max_rounds`."""

    players: int
    mode: int
    # Under house rules, the address of this thread's `HouseWorkspace`.
    _house: int


class GameState(Record):
    """Everything that the seat to move may see. What it may not see goes in the hidden record.

    A game starts from zeroes, with `round` at 1 and `role` dealt (NOBODY where there are none).
    """

    seat: int
    round: int
    end: int
    role: list[Int8] = array(MAX_SEATS)


class Outcome(Record):
    """How a game came out. A game's `result` fills the first three fields, from zeroes."""

    score: list[Int32] = array(MAX_SEATS)
    win: list[bool] = array(MAX_SEATS)
    # Those who share the credit: usually the winners, or the best of a winning team.
    first: list[bool] = array(MAX_SEATS)
    role: list[Int8] = array(MAX_SEATS)
    player: list[Int8] = array(MAX_SEATS)
    end: Int32
    rounds: Int32
    decisions: Int32

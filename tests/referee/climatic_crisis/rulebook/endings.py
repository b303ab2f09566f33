"""How a game ends, and who has won."""

from typing import NamedTuple

SHARED_WINS = ("purified", "majority")


class Result(NamedTuple):
    ending: str
    winners: list
    richest: list


def ending_on_the_board(table):
    board = table.board
    if not board.black:
        return "purified"
    if board.black == board.layout.tiles:
        return "overrun"
    if not any(board.owned):
        return "landless"
    return None


def ending_by_count(table):
    rules = table.rules
    black, owned = len(table.board.black), sum(map(len, table.board.owned))
    is_last = table.rotation == rules.agreed_rotations
    if black > owned and (is_last or rules.outnumbered_every_rotation):
        return "outnumbered"
    if is_last:
        return "majority" if black < owned else "draw"
    table.note("play goes on at equal counts", black == owned)
    table.note("play goes on though outnumbered", black > owned)
    return None


def result_of(table, ending):
    winners = table.still_in() if ending in SHARED_WINS else []
    most = max(map(table.net_worth, winners), default=None)
    richest = [player for player in winners if table.net_worth(player) == most]
    table.note(f"ending: {ending}")
    table.note("a win without an eliminated player", 0 < len(winners) < len(table.players))
    table.note("a tie for the competitive win", len(richest) > 1)
    return Result(ending, winners, richest)

"""Counting what happens in a game. None of this affects play."""

from ...compiled.arithmetic import lowest_bit
from ...compiled.kernels import kernel
from ...compiled.records import Int16, Int32, Record, array, size_with
from ...contract.actions import MAX_ROWS, kind_of, number_of
from .board import BLACK, MAX_TILES, SEATS
from .endings import net_worth
from .events import can_complete
from .rotation import is_crisis_due
from .rules import Rules
from .state import PARDONED, PERKS, PUNISHMENTS, Do, Phase, State
from .tiles import player_tiles
from .tokens import may_convert

_END_PHASE_CHOICES = 3


class Point(Record):
    black_tiles: Int32
    player_tiles: Int32
    net_worth: list[Int32] = array(SEATS)


class Tally(Record):
    black_tiles: Int32
    player_tiles: Int32
    money: list[Int32] = array(SEATS)
    tiles: list[Int16] = array(SEATS)
    eliminated: list[bool] = array(SEATS)

    bought: Int32
    sold: Int32
    forced_sales: Int32
    bills: Int32
    bills_unmet: Int32
    purified: list[Int32] = array(SEATS)
    green_tokens: Int32
    red_tokens: Int32
    rescues: Int32
    hearings: Int32
    pardons: Int32
    crises: Int32
    crises_prevented: Int32
    convert_perk_open: bool
    could_stop_and_win: bool

    # In the order of their kinds of action, from Do.GREEN_TOKEN.
    end_phases: list[Int16] = array(_END_PHASE_CHOICES)
    perks: list[bool] = array(PERKS)
    punishments: list[bool] = array(PUNISHMENTS)
    # For each Player Event, the draws on which both options were open.
    open_choices: list[Int16] = array(MAX_ROWS)
    first_options: list[Int16] = array(MAX_ROWS)
    # Row after row, each as wide as the board.
    ends_black: list[bool] = array(MAX_TILES)


def tally_bytes(rules: Rules) -> int:
    return size_with(Tally, rules.board.height * rules.board.width)


def observe(state: State, rules: Rules, point: Point) -> None:
    point.black_tiles, point.player_tiles = state.tiles[BLACK], player_tiles(state)
    for seat in range(rules.players):
        point.net_worth[seat] = net_worth(state, rules, seat)


@kernel
def note_option(state: State, rules: Rules, chosen: int, tally: Tally) -> None:
    row, side = state.player_pile.row, number_of(chosen)
    if can_complete(state, rules, rules.player_events[row].options[1 - side]):
        tally.open_choices[row] += 1
        tally.first_options[row] += side == 0


def watch(state: State, rules: Rules, chosen: int, tally: Tally) -> None:
    phase, kind = state.phase, kind_of(chosen)
    tally.green_tokens += kind == Do.GREEN_TOKEN
    tally.red_tokens += kind == Do.RED_TOKEN
    tally.rescues += kind == Do.RESCUE
    if phase == Phase.BUY_SELL:
        tally.bought += kind == Do.BUY
        tally.sold += kind == Do.SELL
        tally.purified[state.seat] += kind == Do.PURIFY
        tally.convert_perk_open |= may_convert(state, rules)
        if kind == Do.PERK:
            tally.perks[number_of(chosen)] = True
    elif phase == Phase.END:
        tally.end_phases[kind - Do.GREEN_TOKEN.value] += 1
    elif phase == Phase.PAYMENT:
        tally.bills += 1
        tally.bills_unmet += state.bill.owed > state.money[state.seat]
    elif phase == Phase.FORCED_SALE:
        tally.forced_sales += 1
    elif kind == Do.OPTION:
        note_option(state, rules, chosen, tally)
    elif kind == Do.SENTENCE:
        tally.hearings += 1
        if state.hearing.punishment == PARDONED:
            tally.pardons += 1
        else:
            tally.punishments[state.hearing.punishment] = True
    elif kind == Do.COUNT_TILES and state.round == 1:
        tally.could_stop_and_win = player_tiles(state) > state.tiles[BLACK]
    elif kind == Do.ADVANCE_COUNTER and is_crisis_due(state, rules):
        tally.crises += not state.crisis_prevented
        tally.crises_prevented += state.crisis_prevented


def conclude(state: State, rules: Rules, tally: Tally) -> None:
    tally.black_tiles, tally.player_tiles = state.tiles[BLACK], player_tiles(state)
    for seat in range(rules.players):
        tally.money[seat], tally.tiles[seat] = state.money[seat], state.tiles[seat]
        tally.eliminated[seat] = state.eliminated[seat]
    for row in range(rules.board.height):
        black = state.rows[row].held[BLACK]
        while black:
            tally.ends_black[row * rules.board.width + lowest_bit(black)] = True
            black &= black - 1

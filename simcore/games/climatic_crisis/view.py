"""Climatic Crisis as a designer's code sees it. docs/own-strategy.md describes each field."""

from enum import IntEnum

from ...compiled.kernels import kernel
from ...compiled.records import Record, array
from ...contract.actions import kind_of, number_of, target_of, target_row
from ...contract.records import NOBODY
from ...contract.views import NOTHING, GameView, Seat, Several, card_name, word
from .board import BLACK, GREEN, ROW_STRIDE, SEATS
from .cards import Effect
from .endings import net_worth
from .preview import rotations_to_crisis
from .rules import Rules
from .state import Do, Perk, Phase, Punishment, State
from .tiles import holder_of, threatened
from .turn import next_tile_price

# These are never one of several options.
_FORCED_KINDS = Do.SKIP_EVENT, Do.PAY
_FORCED_PHASES = Phase.AUTOMATIC, Phase.PAYMENT


class Tile(IntEnum):
    MINE = 0
    RIVAL = 1
    GREEN = 2
    BLACK = 3


class Player(Seat):
    money: int
    tiles: int
    net_worth: int
    green_tokens: int
    red_tokens: int
    is_out: bool


class Players(Several):
    items: list[Player] = array(SEATS)


class Table(Record):
    round: int
    phase: int = word(*(phase for phase in Phase if phase not in _FORCED_PHASES))
    me: Player
    rivals: Players
    players: Players
    green_tiles: int
    black_tiles: int
    rounds_to_crisis: int


class Action(Record):
    kind: int = word(*(kind for kind in Do if kind < Do.START_TURN and kind not in _FORCED_KINDS))
    money: int
    tile: int = word(*Tile, optional=True)
    is_threatened: bool
    seat: int
    card: int = card_name("player_events")
    effect: int = word(*Effect, optional=True)
    amount: int
    perk: int = word(*Perk, optional=True)
    punishment: int = word(*Punishment, optional=True)
    balanced: float


@kernel
def _show_player(player: Player, state: State, rules: Rules, seat: int) -> None:
    player.seat = player._who = seat
    player.money, player.tiles = state.money[seat], state.tiles[seat]
    player.net_worth, player.is_out = net_worth(state, rules, seat), state.eliminated[seat]
    player.green_tokens, player.red_tokens = state.green_tokens[seat], state.red_tokens[seat]


@kernel
def show(table: Table, state: State, rules: Rules, me: int) -> None:
    me = state.seat if me == NOBODY else me
    table.round, table.phase = state.round, state.phase
    table.green_tiles, table.black_tiles = state.tiles[GREEN], state.tiles[BLACK]
    table.rounds_to_crisis = rotations_to_crisis(state, rules)
    table.players.count, table.rivals.count = rules.players, rules.players - 1
    for step in range(rules.players):
        seat = me + step - rules.players * (me + step >= rules.players)
        _show_player(table.players.items[seat], state, rules, seat)
        _show_player(table.rivals.items[step - 1] if step else table.me, state, rules, seat)


@kernel
def _price(state: State, rules: Rules, kind: int) -> int:
    """Negative for what brings money in."""
    if kind == Do.BUY:
        return next_tile_price(state, rules)
    if kind == Do.PURIFY:
        return rules.purify_price
    if kind == Do.GREEN_TOKEN:
        return rules.green_token_price
    if kind == Do.SELL:
        return -rules.sale_price
    if kind == Do.RED_TOKEN:
        return -rules.red_token_money
    return -rules.rescue_money * (kind == Do.RESCUE)


@kernel
def _describe_tile(seen: Action, state: State, rules: Rules, tile: int) -> None:
    holder = holder_of(state, tile)
    seen.is_threatened = threatened(state, rules, tile // ROW_STRIDE) >> tile % ROW_STRIDE & 1 == 1
    if holder < SEATS:
        seen.tile, seen.seat = Tile.MINE if holder == state.seat else Tile.RIVAL, holder
    else:
        seen.tile = Tile.GREEN if holder == GREEN else Tile.BLACK


@kernel
def describe(seen: Action, state: State, rules: Rules, chosen: int) -> None:
    kind, number = kind_of(chosen), number_of(chosen)
    seen.kind, seen.money = kind, -_price(state, rules, kind)
    seen.tile = seen.seat = seen.effect = seen.perk = seen.punishment = NOTHING
    if kind == Do.BUY or kind == Do.SELL or kind == Do.PURIFY or kind == Do.PICK:
        _describe_tile(seen, state, rules, number)
    elif kind == Do.OPTION:
        option = rules.player_events[target_row(chosen)].options[number]
        seen.card, seen.effect, seen.amount = target_of(chosen), option.effect, option.amount
        if option.effect == Effect.GAIN or option.effect == Effect.EVERYONE_GAINS:
            seen.money = option.amount
        elif option.effect == Effect.PAY or option.effect == Effect.EVERYONE_PAYS:
            seen.money = -option.amount
    elif kind == Do.PERK:
        seen.perk = number
    elif state.phase == Phase.VOTE:
        seen.seat, seen.punishment = state.active, number if kind == Do.PUNISH else NOTHING
    if state.banned_turns[state.seat]:
        seen.money = min(seen.money, 0)


VIEW = GameView(Table, Action, show, describe)

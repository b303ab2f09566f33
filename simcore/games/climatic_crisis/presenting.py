"""The table of Climatic Crisis to be drawn, and what a player is asked at it."""

from ...contract.actions import kind_of, number_of
from ...contract.phrases import player
from ...contract.scene import Area, Offer, Scene, Tile, Track
from .board import BLACK, GREEN, HOLE, ROW_STRIDE, SYMBOLS, Neighbours, tile_name
from .endings import net_worth
from .picture import LEGEND, picture, symbols, trees
from .rules import Rules
from .state import ACTION_TITLES, Do, Phase, State
from .tiles import player_tiles
from .turn import next_tile_price

_PICKS = {
    Phase.FREE_TILE: "to take free, with a tree",
    Phase.PURIFY_ANYWHERE: "to purify",
    Phase.PLANT_TREES: "to plant a tree on",
    Phase.STEAL: "to steal",
    Phase.BLACKEN_RIVAL: "of an opponent to turn black",
    Phase.BOSS_BLACKEN: "for the Boss Event to turn black",
    Phase.FORFEIT: "to take as a forfeit",
    Phase.BLACKEN_OFFENDER: "of the offender to turn black",
}


def scene(state: State, rules: Rules) -> Scene:
    tracks = [
        Track("Black tiles", state.tiles[BLACK], rules.board.size, "bad"),
        Track("Player tiles", player_tiles(state), rules.board.size, "good"),
        Track("Crisis counter", state.counter, rules.crisis_at),
    ]
    note = "the next crisis is prevented" if state.crisis_prevented else ""
    seats = [_seat(state, rules, seat) for seat in range(rules.players)]
    planted = set(trees(state, rules))
    tiles = [
        [_tile(row * ROW_STRIDE + column, symbol, planted) for column, symbol in enumerate(line)]
        for row, line in enumerate(symbols(state, rules))
    ]
    return Scene(
        [Area("The board", tracks, note=note), *seats],
        tiles,
        rules.neighbours == Neighbours.HEXAGONAL,
        f"{picture(state, rules)}\n{LEGEND}",
    )


def _tile(number: int, symbol: str, planted: set[int]) -> Tile | None:
    if symbol == HOLE:
        return None
    holder, name = SYMBOLS.index(symbol), tile_name(number)
    mark = "\N{BLACK CLUB SUIT}" if number in planted else ""
    if holder in (GREEN, BLACK):
        return Tile(name, None, "good" if holder == GREEN else "bad", mark)
    return Tile(name, holder, mark=mark)


def _seat(state: State, rules: Rules, seat: int) -> Area:
    tracks = [
        Track("Money", f"${state.money[seat]}"),
        Track("Tiles", state.tiles[seat]),
        Track("Net worth", f"${net_worth(state, rules, seat)}"),
    ]
    extras = {
        "Green tokens": state.green_tokens[seat],
        "Red tokens": state.red_tokens[seat],
        "Turns without money": state.banned_turns[seat],
        "Turns to skip": state.turns_to_skip[seat],
    }
    tracks += [Track(label, count) for label, count in extras.items() if count]
    return Area(player(seat), tracks, (), "eliminated" if state.eliminated[seat] else "", seat)


def question(state: State) -> str:
    if state.phase in _PICKS:
        return f"Pick a tile {_PICKS[state.phase]}: {state.picks_left} to go."
    if state.phase in (Phase.FORCED_SALE, Phase.LAST_CHANCE):
        return f"You owe ${state.bill.owed}, and have ${state.money[state.seat]}."
    if state.phase == Phase.VOTE:
        return f"{player(state.active)} faces a punishment for their red tokens."
    return "Choose from your Player Event." if state.phase == Phase.EVENT else ""


def offer(state: State, rules: Rules, action: int) -> Offer:
    kind, tile = Do(kind_of(action)), tile_name(number_of(action))
    prices = {
        Do.BUY: f"Pay ${next_tile_price(state, rules)}",
        Do.SELL: f"Gain ${rules.sale_price}",
        Do.PURIFY: f"Pay ${rules.purify_price}",
        Do.GREEN_TOKEN: f"Pay ${rules.green_token_price}",
        Do.RED_TOKEN: f"Gain ${rules.red_token_money}",
        Do.RESCUE: f"Gain ${rules.rescue_money} and a red token",
    }
    if kind in (Do.BUY, Do.SELL, Do.PURIFY, Do.PICK):
        return Offer(f"{kind.name.capitalize()} {tile}", prices.get(kind, ""), tile)
    return Offer(ACTION_TITLES[kind][0].upper() + ACTION_TITLES[kind][1:], prices.get(kind, ""))

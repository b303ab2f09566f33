"""The Buy/Sell phase."""

from dataclasses import dataclass

from .debts import RESCUE, can_be_rescued
from .questions import ask, for_each
from .tokens import perk_moves, redeem, take_token, token_moves
from referee.protocol import Move

DONE = Move("done")


@dataclass
class SoFar:
    bought: int = 0
    purified: int = 0
    tokens: int = 0
    rescued: bool = False


def buy_and_sell(table):
    rules, board, player, so_far = table.rules, table.board, table.active, SoFar()
    while True:
        move = yield from ask(table, player, "buy sell", legal_moves(table, so_far), **vars(so_far))
        match move.verb:
            case "done":
                return
            case "buy":
                table.note("a landless player buys", not player.tiles)
                table.note("a tile is bought with its tree", move.what in board.trees)
                player.money -= next_price(rules, so_far)
                board.give(move.what, player)
                so_far.bought += 1
            case "sell":
                table.note("a sale under a ban", player.banned_turns)
                board.turn_green(move.what)
                table.gain(player, rules.sale_price)
            case "purify":
                player.money -= rules.purify_price
                board.turn_green(move.what)
                so_far.purified += 1
            case "perk":
                yield from redeem(table, move.what)
            case "rescue":
                table.note("a rescue to buy land")
                player.red_tokens += 1
                table.gain(player, rules.rescue_money)
                so_far.rescued = True
            case "green token" | "red token":
                table.note("a token while buying and selling")
                take_token(table, move)
                so_far.tokens += 1


def next_price(rules, so_far):
    return rules.tile_price + so_far.bought * rules.tile_price_rise


def legal_moves(table, so_far):
    rules, player, reach = table.rules, table.active, table.reach()
    moves = [DONE, *for_each("sell", player.tiles), *perk_moves(table)]
    if so_far.bought >= rules.tiles_per_turn:
        table.note("at the cap on purchases")
    elif player.money >= next_price(rules, so_far):
        moves += for_each("buy", table.board.green & reach if player.tiles else near_home(table))
    if so_far.purified >= rules.purifications_per_turn:
        table.note("at the cap on purifying")
    elif player.money >= rules.purify_price:
        moves += for_each("purify", table.board.black & reach)
    if not so_far.rescued and can_be_rescued(table, player):
        moves.append(RESCUE)
    if rules.token_phase == "buy-sell" and so_far.tokens < rules.tokens_per_turn:
        moves += token_moves(table)
    return moves


def near_home(table):
    layout = table.board.layout
    home = layout.home_of(table.active.seat)
    table.note("a landless player's home is taken", home not in table.board.green)
    return layout.nearest(home, table.board.green)

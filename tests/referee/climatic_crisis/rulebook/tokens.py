"""Green and red tokens, and the perks that green ones buy."""

from .picks import purify_anywhere, take_free_tiles
from .questions import for_each
from referee.protocol import Move


def token_moves(table):
    rules, player = table.rules, table.active
    moves = []
    if player.green_tokens >= rules.green_token_limit:
        table.note("at the green limit")
    elif player.money >= rules.green_token_price:
        moves.append(Move("green token"))
    if player.red_tokens >= rules.red_token_limit:
        table.note("at the red limit")
    else:
        moves.append(Move("red token"))
    return moves


def take_token(table, move):
    rules, player = table.rules, table.active
    if move.verb == "green token":
        player.money -= rules.green_token_price
        player.green_tokens += 1
    else:
        table.note("a red token under a ban", player.banned_turns)
        player.red_tokens += 1
        table.gain(player, rules.red_token_money)


def perk_moves(table):
    rules, black = table.rules, len(table.board.black)
    if table.active.green_tokens < rules.perk_tokens:
        return []
    perks = ["trees", "purify roll"]
    if not table.crisis_prevented:
        perks.append("prevent crisis")
    table.note("one black tile too few to convert", black == rules.convert_perk_above)
    if black > rules.convert_perk_above:
        perks.append("convert")
    return for_each("perk", perks)


def redeem(table, perk):
    rules, player = table.rules, table.active
    table.note(f"perk: {perk}")
    player.green_tokens -= rules.perk_tokens
    match perk:
        case "trees":
            if rules.tree_perk_rotations > 1:
                player.tree_perks.append(rules.tree_perk_rotations - 1)
            yield from take_free_tiles(table, 1)
        case "prevent crisis":
            table.crisis_prevented = True
        case "convert":
            yield from purify_anywhere(table, rules.convert_perk_tiles)
        case "purify roll":
            yield from purify_anywhere(table, table.die.roll())


def run_tree_perks(player):
    """Uses up a turn of each, and returns how many tiles that makes due."""
    due = len(player.tree_perks)
    player.tree_perks = [turns - 1 for turns in player.tree_perks if turns > 1]
    return due

"""Choosing tiles one at a time, for a perk, a card or a punishment."""

from .crisis import strike, threatened
from .questions import ask, for_each


def pick(table, picker, topic, count, fitting, effect):
    for left in range(count, 0, -1):
        tiles = fitting()
        if not tiles:
            table.note(f"no tile left to pick: {topic}")
            return
        move = yield from ask(table, picker, topic, for_each("pick", tiles), picks_left=left)
        table.note(f"pick: {topic}")
        effect(move.what)


def treeless(table, player):
    return player.tiles - table.board.trees


def plantable(table):
    board = table.board
    if table.rules.trees_anywhere:
        return board.layout.tiles - board.black - board.trees
    return treeless(table, table.active)


def exposed_rival_tiles(table):
    rival = table.reach() & set().union(*(opponent.tiles for opponent in table.opponents()))
    table.note("a tree shields a tile from a rival", rival & table.board.trees)
    return rival - table.board.trees


def exposed_offender_tiles(table):
    table.note("a tree shields a tile from a punishment", table.active.tiles & table.board.trees)
    return treeless(table, table.active)


def take_free_tiles(table, count):
    board, player = table.board, table.active

    def settle(tile):
        board.give(tile, player)
        board.trees.add(tile)

    return pick(table, player, "free tile", count, lambda: board.green & table.reach(), settle)


def purify_anywhere(table, count):
    board = table.board
    return pick(
        table, table.active, "purify anywhere", count, lambda: board.black, board.turn_green
    )


def plant_trees(table, count):
    def plant(tile):
        table.note("a tree on a green tile", tile in table.board.green)
        table.note("a tree on a rival's tile", tile not in table.board.green | table.active.tiles)
        table.board.trees.add(tile)

    return pick(table, table.active, "plant trees", count, lambda: plantable(table), plant)


def steal(table, count):
    def take(tile):
        table.board.give(tile, table.active)

    return pick(table, table.active, "steal", count, lambda: exposed_rival_tiles(table), take)


def blacken_rival(table, count):
    player, blacken = table.active, table.board.turn_black
    return pick(table, player, "blacken rival", count, lambda: exposed_rival_tiles(table), blacken)


def blacken_for_the_boss(table, count):
    def hit(tile):
        strike(table, tile, "the Boss")

    return pick(table, table.active, "boss blacken", count, lambda: threatened(table), hit)


def take_forfeit(table, taker, count):
    def take(tile):
        table.board.give(tile, taker)

    return pick(table, taker, "forfeit", count, lambda: exposed_offender_tiles(table), take)


def blacken_offender(table, proposer, count):
    topic, blacken = "blacken offender", table.board.turn_black
    return pick(table, proposer, topic, count, lambda: exposed_offender_tiles(table), blacken)

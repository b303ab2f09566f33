"""The map: sets of (row, column), read from the text that a designer draws."""

from functools import cache

GREEN, BLACK, HOLE = ".", "#", "-"
STARTS = "1234"

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
LEFT_CORNERS = [(-1, -1), (1, -1)]
RIGHT_CORNERS = [(-1, 1), (1, 1)]


def read_symbols(text):
    lines = ["".join(line.partition("//")[0].split()) for line in text.splitlines()]
    return {
        (row, column): symbol
        for row, line in enumerate(filter(None, lines))
        for column, symbol in enumerate(line)
    }


def around(tile, neighbours):
    row, column = tile
    corners = {
        "four": [],
        "eight": LEFT_CORNERS + RIGHT_CORNERS,
        "hexagonal": RIGHT_CORNERS if row % 2 else LEFT_CORNERS,
    }
    return {(row + down, column + across) for down, across in SIDES + corners[neighbours]}


class Layout:
    """What stays the same all game."""

    def __init__(self, text, neighbours):
        self._symbols, self._neighbours = read_symbols(text), neighbours
        self.height, self.width = (last + 1 for last in max(self._symbols))
        self.tiles = set(self._symbols) - self.marked(HOLE)
        self._touching = {tile: around(tile, neighbours) & self.tiles for tile in self.tiles}

    def marked(self, symbol):
        return {tile for tile, drawn in self._symbols.items() if drawn == symbol}

    def start_of(self, seat):
        return self.marked(STARTS[seat])

    def touching(self, tiles):
        return set().union(*(self._touching[tile] for tile in tiles))

    def home_of(self, seat):
        def from_the_middle(tile):
            row, column = tile
            return (2 * row + 1 - self.height) ** 2 + (2 * column + 1 - self.width) ** 2

        return max(sorted(self.start_of(seat)), key=from_the_middle)

    def nearest(self, home, wanted):
        """Walks outward from `home`, straight over any holes."""
        ring, unvisited = {home}, set(self._symbols)
        while ring and not ring & wanted:
            unvisited -= ring
            ring = {near for tile in ring for near in around(tile, self._neighbours)} & unvisited
        return ring & wanted


layout_of = cache(Layout)


class Board:
    """`owned` has a set for each seat. `fresh` holds what was gained in the present turn."""

    def __init__(self, layout, players):
        self.layout = layout
        self.owned = [layout.start_of(seat) for seat in range(players)]
        self.black = layout.marked(BLACK)
        self.green = layout.tiles.difference(self.black, *self.owned)
        self.trees, self.fresh = set(), set()

    def move(self, tile, holder):
        for tiles in (self.green, self.black, *self.owned):
            tiles.discard(tile)
        holder.add(tile)

    def give(self, tile, player):
        self.move(tile, player.tiles)
        self.fresh.add(tile)

    def turn_green(self, tile):
        self.move(tile, self.green)

    def turn_black(self, tile):
        self.move(tile, self.black)

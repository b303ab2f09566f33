"""The counter, and the spread of black."""


def threatened(table):
    board = table.board
    border = board.layout.touching(board.black) - board.black
    if table.rules.spread_takes_owned:
        return border
    table.note("black passes an owned tile by", border - board.green)
    return border & board.green


def strike(table, tile, cause):
    board = table.board
    kind = "a green" if tile in board.green else "an owned"
    if tile in board.trees:
        table.note(f"a tree saves {kind} tile from {cause}")
        board.trees.remove(tile)
    else:
        table.note(f"{cause} takes {kind} tile")
        board.turn_black(tile)


def advance_counter(table):
    rules = table.rules
    table.counter += rules.counter_per_rotation
    if table.counter < rules.crisis_at:
        return
    table.note("the counter overshoots", table.counter > rules.crisis_at)
    table.counter = 0
    if table.crisis_prevented:
        table.note("a crisis is prevented")
        table.crisis_prevented = False
        return
    for _ in range(rules.spread_distance):
        for tile in threatened(table):
            strike(table, tile, "a crisis")

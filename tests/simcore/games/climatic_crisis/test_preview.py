import random

import pytest

from tippingpoint.simcore.games.climatic_crisis.preview import (
    Area,
    Threat,
    contains,
    count_around,
    find_way,
    foresee_spread,
)

from support.climatic_crisis import TILES, Table


def black_after_a_crisis(cells, neighbours):
    rows = ["".join(cells[start : start + 6]) for start in range(0, len(cells), 6)]
    table = Table(
        " ".join(rows), neighbours=neighbours, crisis_at=1, outnumbered_every_rotation=False
    )
    threat = Threat()
    foresee_spread(threat, table.state, table.rules.record)
    table.pass_turns(2)
    return table.board.count("#"), threat, table.rules.record


@pytest.mark.parametrize("neighbours", ["four", "eight", "hexagonal"])
def test_the_foreseen_spread_is_what_a_crisis_does_with_any_one_tile_changed(neighbours):
    cells = list("12####--" + "." * 28)
    random.Random(1).shuffle(cells)
    after, threat, record = black_after_a_crisis(cells, neighbours)
    assert threat.front == after - 4
    for place, cell in enumerate(cells):
        if cell in "#.":
            tile = TILES[f"{'ABCDEF'[place % 6]}{place // 6 + 1}"]
            changed = [*cells[:place], "." if cell == "#" else "#", *cells[place + 1 :]]
            change = abs(black_after_a_crisis(changed, neighbours)[0] - after)
            assert (
                count_around(record, threat.barely if cell == "#" else threat.safe, tile) == change
            )


@pytest.mark.parametrize(
    ("board", "steps", "first"), [(".12# ..-. ....", 5, {"B2"}), (".12# ..-- ....", 0, set())]
)
def test_the_way_to_black_goes_round_rivals_and_holes(board, steps, first):
    table, way, goal = Table(board), Area(), Area()
    goal.masks[0] = 0b1000
    assert find_way(way, goal, table.state, table.rules.record, 0) == steps
    assert {name for name, tile in TILES.items() if contains(way, tile)} == first

import pytest

import tippingpoint as tp
from tippingpoint.simcore.registry import game_names


@pytest.mark.parametrize("game", [name for name in game_names() if name != "one-earth"])
def test_the_lab_works_from_what_any_game_declares(game):
    short = tp.load_rules(game, changes="max_rounds=2")
    compared = tp.compare(short, "max_rounds=1", games=20).table.set_index("metric")
    assert compared.difference["rounds.mean"] < 0
    assert len(tp.cards(short, games=2).table) > 1

"""Rules files and card tables for a game that lives in a designer's own file."""

import csv
import shutil
from pathlib import Path

import pytest

from tippingpoint import InputError, load_rules, write_rules

from support.tables import as_workbook

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture
def game(tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copy(EXAMPLES / "buildings.csv", tmp_path / "home")
    return Path(shutil.copy(EXAMPLES / "village.py", tmp_path / "home"))


@pytest.mark.parametrize("xlsx", [False, True])
def test_init_writes_a_folder_that_needs_nothing_else(game, tmp_path, xlsx):
    rules = load_rules(game)
    folder = write_rules(rules, tmp_path / "out", xlsx=xlsx).rename(tmp_path / "moved")
    shutil.rmtree(game.parent)
    again = load_rules(folder)
    assert (bytes(again.record), again.book.cautions) == (bytes(rules.record), ())
    assert {v.source for p, v in again.values.items() if p.startswith("buildings.")} == {"user"}


@pytest.mark.parametrize("key", ["game", "extends"])
def test_a_rules_file_finds_the_game_and_its_cards_from_where_it_is(game, tmp_path, key):
    (tmp_path / "short.toml").write_text(f'{key} = "home/village.py"\nbuildings."*".cost = "+=1"')
    expected = load_rules(game, changes="buildings.*.cost+=1")
    assert load_rules(tmp_path / "short.toml").book == expected.book


def test_cards_are_found_in_the_games_workbook_but_never_picked_from_two(game):
    table, expected = game.with_name("buildings.csv"), load_rules(game).book
    workbook = as_workbook(csv.reader(table.read_text("utf-8").splitlines()))
    workbook.save(table.with_suffix(".xlsx"))
    with pytest.raises(InputError, match="could each be the deck buildings"):
        load_rules(game)
    table.unlink()
    table.with_suffix(".xlsx").rename(game.with_suffix(".xlsx"))
    assert load_rules(game).book == expected
    game.with_suffix(".xlsx").unlink()
    with pytest.raises(InputError, match=r"Put buildings\.csv beside it, with the columns: name, "):
        load_rules(game)

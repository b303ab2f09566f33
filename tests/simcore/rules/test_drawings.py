"""Drawn text files as rule values, tried on the one built-in game that has a map."""

import json

import pytest

from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.rules.book import RuleBook
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.rules.ruleset import RuleSet
from tippingpoint.simcore.rules.values import Source
from tippingpoint.simcore.rules.writing import write_rules

GAME = "climatic-crisis"
SMALL = "1 . 2\n. # .\n4 . 3\n"


@pytest.fixture
def small(tmp_path):
    file = tmp_path / "small.txt"
    file.write_text(SMALL)
    return file


@pytest.fixture
def folder(tmp_path):
    return write_rules(load_rules(GAME), tmp_path / "mine")


def widths(rules):
    return [rules.changed(players=players).record.board.width for players in (2, 3, 4)]


def test_a_drawing_can_differ_by_player_count():
    assert widths(load_rules(GAME)) == [9, 11, 13]


def test_it_is_shown_in_a_few_words_with_its_source():
    shown = load_rules(GAME).values["board"]
    assert (shown.value, shown.source) == ("13 x 13 map, 17 black", Source.ASSUMED)


def test_written_drawings_read_back_identically(folder):
    assert sorted(file.name for file in folder.glob("*.txt")) == [
        f"board-{players}-players.txt" for players in (2, 3, 4)
    ]
    assert load_rules(folder).book == load_rules(GAME).book


def test_one_drawing_for_every_count_is_written_once(small, tmp_path):
    folder = write_rules(load_rules(GAME, changes={"board": small}), tmp_path / "mine")
    assert [file.name for file in folder.glob("*.txt")] == ["board.txt"]
    assert widths(load_rules(folder)) == [3, 3, 3]


def test_moving_a_tile_makes_it_the_users_but_a_comment_does_not(folder):
    file = folder / "board-4-players.txt"
    file.write_text(f"// Mine\n{file.read_text()}")
    assert load_rules(folder).values["board"].source == Source.ASSUMED
    file.write_text(file.read_text().replace("1 1 1 .", "1 1 . 1"))
    assert load_rules(folder).values["board"].source == Source.USER


def test_a_change_replaces_it_for_all_counts_or_for_one(small, monkeypatch):
    monkeypatch.chdir(small.parent)
    assert widths(load_rules(GAME, changes="board=small.txt")) == [3, 3, 3]
    assert widths(load_rules(GAME, changes="board.players.3=small.txt")) == [9, 3, 13]


def test_a_stored_book_no_longer_needs_the_file(small):
    rules = load_rules(GAME, changes={"board": small})
    stored = json.loads(json.dumps(rules.book.as_json()))
    small.unlink()
    again = RuleSet(RuleBook.from_json(rules.game, stored), rules.mode, rules.players, "a run")
    assert bytes(again.record) == bytes(rules.record)


def test_a_one_line_file_with_no_line_break_is_stored_as_text(small):
    small.write_text("1#2")
    rules = load_rules(GAME, players=2, changes={"board": small})
    assert RuleBook.from_json(rules.game, rules.book.as_json()) == rules.book


def test_a_fault_is_refused_with_file_line_and_column(folder):
    (folder / "board-4-players.txt").write_bytes("1 . 2\r\n. ? .\r\n4 # 3".encode("utf-16"))
    with pytest.raises(InputError, match=r"board-4-players\.txt, line 2, column 3: '\?'"):
        load_rules(folder)


def test_a_missing_file_is_refused(folder):
    (folder / "board-3-players.txt").unlink()
    with pytest.raises(InputError, match=r"rules\.toml: board .*Cannot read .*board-3-players"):
        load_rules(folder)


@pytest.mark.parametrize("change", ["board=", "board+=1"])
def test_what_is_no_file_name_is_refused(change):
    with pytest.raises(InputError, match=r"name of a text file|not a number"):
        load_rules(GAME, changes=change)

import errno
import os
import re

import numpy as np
import pytest

from tippingpoint import InputError, load_rules, write_rules


@pytest.fixture
def folder(tmp_path):
    return write_rules(load_rules("one-earth"), tmp_path / "rules")


def edit(path, change, encoding="utf-8"):
    path.write_bytes(change(path.read_text("utf-8-sig")).encode(encoding))


def upside_down(text):
    header, *rows = text.splitlines()
    return "\n".join([header, *reversed(rows)])


def one_row_each(text):
    return re.sub(r"(?m)^Farm,3,(.*)$", r"Farm,2,\1\nfarm,1,\1", text)


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace("\n", "\r\n"), "utf-16"),
        (lambda text: text.replace(",", ";").replace("assumed", "Notés"), "cp1252"),
        (lambda text: text.replace(",", "\t"), "utf-8"),
        (lambda text: f"My cards,,\n\n{text}\n,,,\n", "utf-8"),
        (lambda text: text.replace("name,copies", " Card Name , QTY"), "utf-8"),
        (lambda text: text.replace("health,5,2,1", 'HEALTH,$5,"2,0",+1.0E+00'), "utf-8"),
        (lambda text: text.replace(",Agritech,", ", agritech ,"), "utf-8"),
        (upside_down, "utf-8"),
        (one_row_each, "utf-8"),
    ],
)
def test_a_table_as_people_save_it_is_the_same_deck(folder, change, encoding):
    clean = (folder / "projects.csv").read_bytes()
    edit(folder / "projects.csv", change, encoding)
    assert (folder / "projects.csv").read_bytes() != clean
    assert bytes(load_rules(folder).record) == bytes(load_rules("one-earth").record)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "projects.csv",
            "health,5,2",
            "health,5.5,2",
            r"row \d+ \(Hospital\), column cost: must be a whole",
        ),
        ("projects.csv", "health,5,2", "health,5.000,2", "must be a whole"),
        ("projects.csv", "health,5,2", ",5,2", "column sector: is empty"),
        ("projects.csv", ",technology,", ",tecnology,", "Is 'tecnology' a misspelling"),
        ("projects.csv", ",cost,", ",price,", "the column 'cost' is missing"),
        ("projects.csv", "Hospital,", '"Hospital,', "never closed"),
        ("rules.toml", "refresh_cost =", "refresh_cots =", "Did you mean 'refresh_cost'"),
        ("rules.toml", "refresh_cost = 2", "refresh_cost = true", "refresh_cost must be a whole"),
        ("rules.toml", "refresh_cost = 2", "refresh_cost = ", r"not valid TOML.*line \d+"),
        ("rules.toml", "format = 1", "format = 99", "needs a newer tippingpoint"),
        ("rules.toml", '"policies.csv"', '"gone.csv"', "Cannot read .*gone.csv"),
    ],
)
def test_a_mistake_is_named_with_its_file(folder, file, old, new, message):
    edit(folder / file, lambda text: text.replace(old, new))
    with pytest.raises(InputError, match=message) as error:
        load_rules(folder)
    assert str(folder) in str(error.value)


@pytest.mark.parametrize("table", ["", "[projects]", "[decks]"])
def test_a_file_of_countless_keys_is_refused_without_trying_them(tmp_path, table):
    keys = "\n".join(f"key{number} = 1" for number in range(2000))
    (tmp_path / "rules.toml").write_text(f'game = "one-earth"\n{table}\n{keys}')
    with pytest.raises(InputError, match=r"keys in one table; the limit is 1,000\.$"):
        load_rules(tmp_path)


def test_all_mistakes_come_at_once(folder):
    edit(folder / "projects.csv", lambda text: text.replace("health,5,2", "wealth,x,2"))
    edit(folder / "rules.toml", lambda text: text.replace("market_size = 6", "market_size = 0"))
    with pytest.raises(InputError) as error:
        load_rules(folder)
    assert len(str(error.value).splitlines()) == 3


def test_changes_and_odd_names_survive_being_written(folder, tmp_path):
    edit(
        folder / "projects.csv",
        lambda text: text.replace("Hospital,", "=1+1,").replace("Cinema,", "St. Mary's 風力,"),
    )
    rules = load_rules(folder, changes=['projects."=1+1".cost=9', "starting_currency.seat.1+=2"])
    again = write_rules(rules, tmp_path / "again")
    assert "\n'=1+1," in (again / "projects.csv").read_text("utf-8-sig")
    assert load_rules(again).values == rules.values
    assert load_rules(again, mode="advanced").values["starting_currency.seat.1"].value == 9


def test_a_short_file_falls_back_on_the_built_in_game(tmp_path):
    (tmp_path / "rules.toml").write_text(
        'game = "one-earth"\nprosperity_target = { "players 3" = 12 }'
    )
    assert [load_rules(tmp_path, players=count).record.target for count in (3, 4, 5)] == [
        12,
        20,
        17,
    ]


def test_writing_never_overwrites(folder):
    with pytest.raises(InputError, match="not empty"):
        write_rules(load_rules("one-earth"), folder)


@pytest.mark.parametrize(("players", "mode"), [(1, "solo"), (2, "two-player"), (3, "standard")])
def test_the_player_count_selects_the_mode(folder, players, mode):
    assert (
        load_rules("one-earth", players=players).mode
        == load_rules(folder, players=players).mode
        == mode
    )


def test_a_table_that_is_read_under_another_spelling_gets_no_caution(folder):
    """As where the file system ignores letter case."""
    if not (other := folder / "Projects.csv").exists():
        other.hardlink_to(folder / "projects.csv")
    assert load_rules(folder).book.cautions == ()


def test_what_finder_and_explorer_leave_does_not_fill_a_folder(tmp_path):
    for name in ".DS_Store", "Thumbs.db", "desktop.ini":
        (tmp_path / name).touch()
    assert load_rules(write_rules(load_rules("one-earth"), tmp_path))


def test_a_write_that_fails_leaves_nothing_behind(tmp_path, monkeypatch):
    def fills_up(handle):
        if len(list(tmp_path.rglob("*.csv"))) > 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fills_up)
    with pytest.raises(InputError, match="No space left"):
        write_rules(load_rules("one-earth"), tmp_path / "new" / "rules")
    assert list(tmp_path.iterdir()) == []


def test_arguments_as_python_users_give_them(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    assert write_rules(load_rules("one-earth"), "~/mine") == tmp_path / "mine"
    rules = load_rules("~/mine", players=np.int64(3), changes=None)
    assert (type(rules.players), rules.players) == (int, 3)

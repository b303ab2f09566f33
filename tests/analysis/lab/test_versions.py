"""Comparing versions of a game's cards, and listing the results."""

import csv
import os
from pathlib import Path

import openpyxl
import pytest

import tippingpoint as tp

FEW = {"games": 30, "threads": 1}


def changed_values(result):
    return [
        tuple(row) for row in result.tables["changed_values"][["path", "before", "after"]].values
    ]


def cards_file(rules, changes, name, deck="projects"):
    """A table or a workbook of cards, with no rules file that names it."""
    is_workbook = name.endswith(".xlsx")
    folder = tp.write_rules(rules.changed(changes), f"for {name}", xlsx=is_workbook)
    return str((folder / ("cards.xlsx" if is_workbook else f"{deck}.csv")).rename(name))


@pytest.mark.parametrize("name", ["cards v5.xlsx", "v5.csv"])
def test_a_file_of_cards_plays_as_the_same_change_typed(rules, name):
    base = rules.changed("win_below=26")
    file = cards_file(rules, "projects.Hospital.cost=2", name)
    result = tp.compare(base, [file, "projects.Hospital.cost=2"], **FEW)
    from_file, typed = result.document.json["variants"]
    assert changed_values(result) == [("projects.Hospital.cost", 5, 2)] * 2
    assert result.arms[1].totals.moments == result.arms[2].totals.moments
    assert (from_file["name"], typed["name"]) == (Path(name).stem, "Variant 2")


def test_a_workbook_beside_the_rules_is_read_as_the_one_that_they_name(rules):
    tp.write_rules(rules, "mine", xlsx=True)
    book = openpyxl.load_workbook("mine/cards.xlsx")
    sheet = book["projects"]
    cost = next(cell for cell in sheet[1] if cell.value == "cost")
    sheet.title, cost.value = "Buildings", "Outlay"
    book.save("mine/cards.xlsx")
    row = next(cell.row for cell in sheet["A"] if cell.value == "Hospital")
    sheet.cell(row, cost.column).value = 3
    book.save("mine/cards v5.xlsx")
    line = 'projects = { file = "cards.xlsx", sheet = "Buildings", columns = { cost = "Outlay" } }'
    Path("mine/rules.toml").write_text(f'game = "one-earth"\n[decks]\n{line}')
    result = tp.compare("mine", "mine/cards v5.xlsx", players=[3, 4], **FEW)
    assert changed_values(result) == [("projects.Hospital.cost", 5, 3)] * 2


def test_a_sheet_of_cards_that_is_not_read_is_named(rules):
    book = openpyxl.load_workbook(cards_file(rules, (), "v5.xlsx"))
    book["policies"].title = "Laws"
    book.save("v5.xlsx")
    warnings = tp.compare(rules, "v5.xlsx", **FEW).document.warnings
    assert any("sheet Laws, is not read" in each for each in warnings)


def test_a_table_that_fits_two_decks_must_be_named_after_one(rules):
    change = f"criticals.{rules.names('criticals')[0]}.copies+=1"
    file = cards_file(rules, change, "v5.csv", "criticals")
    with pytest.raises(tp.InputError, match="could hold the warnings or the criticals"):
        tp.compare(rules, file, **FEW)
    result = tp.compare(rules, Path(file).rename("Criticals v5.csv"), **FEW)
    assert [path for path, _, _ in changed_values(result)] == [change.removesuffix("+=1")]


def test_a_table_of_something_else_is_refused(command):
    with Path("shopping.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["name", "aisle"], ["Tea", 4]])
    code, _, err = command("compare", "one-earth", "--try", "shopping.csv", "--note", "lost")
    assert code == 2
    assert "no table with the columns of a deck" in err
    assert not Path("runs").exists()


def test_a_chain_measures_each_version_against_the_one_before(rules):
    steps = ["win_below=27", "market_size=3"]
    chain = tp.compare(rules, steps, names=["Easier", "Tighter"], chain=True, games=200, threads=1)
    alone = tp.compare(rules.changed(steps[0]), steps[1], games=200, threads=1)
    figures = ["metric", "before", "after", "difference", "low", "high"]
    second = chain.table.query("variant == 2")[figures].reset_index(drop=True)
    assert second.equals(alone.table[figures])
    assert [path for path, _, _ in changed_values(chain)] == ["win_below", "market_size"]
    document = tp.Experiment(chain.folder).document
    assert document.overview.splitlines()[1].startswith("Against Easier, Tighter ")
    assert "--name Easier --name Tighter --chain" in document.command


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--chain", "--robust"], "leave out --chain"), (["--name", "A", "--name", "B"], "1 to name")],
)
def test_options_that_do_not_fit_are_refused(command, words, message):
    code, _, err = command("compare", "one-earth", "--try", "win_below=26", *words)
    assert code == 2
    assert message in err


def test_history_lists_each_result_with_its_changes_note_and_figures(rules, command):
    assert command("history")[:2] == (0, "There are no results in runs.\n")
    run = tp.simulate(rules.changed("win_below=26"), note="Für Anna", **FEW)
    os.utime(run.folder / "manifest.json", (1e9, 1e9))
    compared = tp.compare(rules, "market_size=3", names="Tight", **FEW)
    tp.check(rules, "win_rate=0..1", players=[3, 4], **FEW)
    Path("runs/holiday photos").mkdir()
    Path("runs/broken").mkdir()
    Path("runs/broken/manifest.json").write_text("{")
    rows = command("history", "--json")[1]["results"]
    first, baseline, variant, three, four, broken = rows
    assert (first["date"][:7], first["changes"], first["note"]) == (
        "2001-09",
        "win_below=26",
        "Für Anna",
    )
    assert first["win_rate"] == tp.metrics(run).value["win_rate"]
    wins = compared.table.set_index("metric").loc["win_rate"]
    assert (baseline["win_rate"], variant["win_rate"]) == (wins.before, wins.after)
    assert (variant["variant"], variant["changes"]) == ("Tight", "market_size=3")
    assert (three["table"], four["players"], four["verdict"]) == ("3 players", 4, "met")
    assert "damaged" in broken["problem"]
    assert list(tp.history().folder) == [row["folder"] for row in rows]
    assert "Tight (Number of face-up Projects: 3)" in command("history")[1]


def test_a_warning_about_a_file_of_cards_is_printed_once(rules, command):
    file = Path(cards_file(rules, (), "v5.csv"))
    file.write_text(file.read_text("utf-8") + "Total,50\n", "utf-8")
    _, out, err = command("compare", "one-earth", "--try", file, "-n", 9, "--no-report")
    assert (out + err).count("rows of totals are not played") == 1

"""Workbooks as `init` writes them, and as designers keep them."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter

from tippingpoint import InputError, load_rules, write_rules
from tippingpoint.simcore.registry import game_names

from support.tables import CLEAN, ONE_EARTH, as_text, as_workbook, changed, load_table, with_column


@pytest.fixture
def folder(tmp_path):
    return write_rules(ONE_EARTH, tmp_path / "rules", xlsx=True)


def with_formula(result, calculated=True):
    """A workbook in which the Airport's cost is a formula that last gave `result`."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        workbook.calc_on_load = not calculated
        sheet = workbook.add_worksheet()
        for number, row in enumerate(CLEAN):
            sheet.write_row(number, 0, row)
        sheet.write_formula("D2", "=E2+1", None, result)
    return content.getvalue()


@pytest.mark.parametrize("xlsx", [False, True])
@pytest.mark.parametrize("game", game_names())
def test_what_init_writes_is_the_built_in_game_in_every_mode(tmp_path, game, xlsx):
    built_in = load_rules(game)
    folder = write_rules(built_in, tmp_path, xlsx=xlsx)
    again = load_rules(folder / "cards.xlsx" if xlsx else folder)
    assert (again.book, again.book.cautions) == (built_in.book, ())
    assert (bytes(again.record), again.values) == (bytes(built_in.record), built_in.values)


def test_just_the_assumed_cells_are_marked_and_an_edit_is_the_users(folder):
    workbook = openpyxl.load_workbook(folder / "cards.xlsx")
    assert workbook.sheetnames == [*ONE_EARTH.game.decks, "Read me"]
    header, *rows = workbook["projects"].rows
    marked = {
        f"projects.{row[0].value}.{heading.value}"
        for row in rows
        for heading, cell in zip(header, row, strict=True)
        if cell.fill.fill_type
    }
    values = ONE_EARTH.changed().values | load_rules("one-earth", mode="advanced").values
    assert marked == {
        path for path in values if path.startswith("projects.") and values[path].source == "assumed"
    }
    workbook["projects"]["D2"] = 42
    workbook.save(folder / "cards.xlsx")
    values = load_rules(folder).values
    assert {p: v.value for p, v in values.items() if v.source == "user"} == {
        "projects.Airport.cost": 42
    }


@pytest.mark.parametrize("result", [0, 9])
def test_a_formula_counts_as_its_saved_result(tmp_path, result):
    rules = load_table(tmp_path, with_formula(result), "xlsx")
    assert rules.values["projects.Airport.cost"].value == result


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (with_formula(0, calculated=False), "column cost: is a formula that was never calculated"),
        (changed("Airport", "technology", "=A1"), "column technology: is a formula that was never"),
        (changed("Airport", "technology", "#N/A"), "column technology: shows the error #N/A"),
        (changed("Airport", "name", datetime.date(2024, 3, 4)), "column name: is a date"),
        (changed("Airport", "name", datetime.time(3, 10)), "column name: is a date or a time"),
        (changed("Airport", "name", datetime.timedelta(2)), "column name: is a date or a time"),
        (changed("Airport", "cost", 2.5), "column cost: must be a whole number"),
        (changed("Airport", "cost", True), "column cost: must be a whole number"),
    ],
    ids=range(8),
)
def test_a_cell_without_a_usable_value_is_never_a_blank(tmp_path, table, message):
    with pytest.raises(InputError, match=rf"mine\.xlsx, sheet \w+, row 2\b.*{message}"):
        load_table(tmp_path, table, "xlsx")


def test_a_name_that_became_a_number_is_kept(tmp_path):
    rules = load_table(tmp_path, changed("Airport", "name", 747), "xlsx")
    assert "747" in rules.names("projects")


def test_a_sheet_as_a_designer_lays_it_out(tmp_path):
    rows = with_column(with_column(CLEAN, "Value", "#DIV/0!"), "Drawn", datetime.date(2024, 1, 2))
    workbook = as_workbook([[], [None, "Projects"], *([None, *row] for row in rows)])
    sheet = workbook.active
    sheet.title, sheet["L40"], sheet["XFD1048576"].number_format = "PROJECTS ", "a note", "0"
    sheet.merge_cells("B2:H2")
    assert sheet["D8"].value == sheet["D9"].value
    sheet.merge_cells("D8:D9")
    workbook.create_sheet("Ideas", 0)["XFD1048576"] = "far away"
    rules = load_table(tmp_path, workbook, "xlsx")
    assert (rules.book, rules.book.cautions) == (ONE_EARTH.book, ())


def test_a_card_that_spans_two_rows_is_one_card(tmp_path):
    workbook = as_workbook(with_column([*CLEAN[:2], [None] * 10, *CLEAN[2:]], "Flavour", "words"))
    for letter in "ABCD":
        workbook.active.merge_cells(f"{letter}2:{letter}3")
    assert load_table(tmp_path, workbook, "xlsx").book == ONE_EARTH.book


def test_a_value_merged_sideways_is_refused(tmp_path):
    workbook = as_workbook(CLEAN)
    workbook.active.merge_cells("G2:H2")
    with pytest.raises(InputError, match=r"row 2 .*column banned_by: is merged"):
        load_table(tmp_path, workbook, "xlsx")


def test_hidden_rows_are_played_with_a_caution(tmp_path):
    workbook = as_workbook(CLEAN)
    workbook.active.row_dimensions[4].hidden = True
    book = load_table(tmp_path, workbook, "xlsx").book
    assert book == ONE_EARTH.book
    assert "hidden rows are played too (4)" in book.cautions[0].text


def test_among_several_sheets_none_is_guessed(tmp_path):
    workbook = as_workbook(CLEAN)
    workbook.copy_worksheet(workbook.active).title = "Old"
    with pytest.raises(InputError, match=r"no sheet called 'projects'.*'Sheet' and 'Old'"):
        load_table(tmp_path, workbook, "xlsx")
    rules = 'game = "one-earth"\n[decks]\nprojects = { file = "mine.xlsx", sheet = "sheet" }'
    (tmp_path / "rules.toml").write_text(rules)
    assert load_rules(tmp_path).book == ONE_EARTH.book


def test_a_table_that_is_not_read_gets_a_caution_and_a_lock_file_none(folder):
    (folder / "~$cards.xlsx").write_bytes(b"\x04Anna")
    (folder / "projects.csv").write_text(as_text(changed("Farm", "cost", 9)))
    book = load_rules(folder).book
    assert book == ONE_EARTH.book
    (caution,) = book.cautions
    assert "projects.csv is not read: projects comes from cards.xlsx" in caution.text
    text = (folder / "rules.toml").read_text()
    (folder / "rules.toml").write_text(re.sub("(?m)^projects =.*", "", text))
    (caution,) = load_rules(folder).book.cautions
    assert "sheet projects, is not read: projects comes from projects.csv" in caution.text


def test_a_workbook_that_no_rules_file_names_is_not_played(folder):
    with pytest.raises(InputError, match="holds only cards"):
        load_rules((folder / "cards.xlsx").rename(folder.parent / "alone.xlsx"))
    (folder / "rules.toml").write_text('game = "one-earth"')
    with pytest.raises(InputError, match="holds only cards"):
        load_rules((folder.parent / "alone.xlsx").rename(folder / "cards.xlsx"))


def repacked(part, change):
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(with_formula(1))) as old,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: repacked("sheet1", lambda xml: xml + b" " * 20_000_000), "limit of 20 MB"),
        (lambda: repacked("sheet1", lambda xml: xml.replace(b'"D2"', b'"XFD999999"')), "XFD9"),
        (lambda: repacked("sheet1", lambda xml: xml[:-99]), "is damaged"),
        (lambda: repacked("Strings", lambda xml: re.sub(b"<si>.*</si>", b"", xml)), "is damaged"),
        (lambda: with_formula(1)[:-99], "is damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "has a password"),
    ],
)
def test_a_workbook_that_is_too_large_or_broken_is_refused(tmp_path, make, message):
    with pytest.raises(InputError, match=message):
        load_table(tmp_path, make(), "xlsx")

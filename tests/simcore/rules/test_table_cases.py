"""Designers' own tables: each row and column is read rightly, or a message names it."""

import re
import zipfile
from pathlib import Path

import pytest
from openpyxl.styles import Font

from tippingpoint import InputError, load_rules
from tippingpoint.simcore.rules.text_files import read_text

from support.tables import as_workbook

GAME = """
from enum import IntEnum
from tippingpoint.simcore import kit

class Kind(IntEnum):
    NONE = 0
    ACTION = 1
    ACTION_ATTACK = 2

class Card(kit.Card):
    cost: int = kit.number("Coins to build it.", 0, within=(0, 99))
    points: int = kit.number("Points for building it.", 0, within=(0, 99))

class Spell(kit.Card):
    kind: Kind = kit.choice("What it is.", Kind)
    is_fast: bool = kit.switch("Played at once.")

class Rules(kit.Rules):
    deck: list[Card] = kit.deck("The cards.")

class State(kit.State):
    score: list[int] = kit.array(2)

def legal(state, rules, options):
    kit.offer(options, 0)

def apply(state, hidden, rules, action):
    kit.end_game(state, kit.HIGHEST_SCORE)

GAME = kit.Game(players=2, rules=Rules, state=State, legal=legal, apply=apply)
"""
HEAD = "Name,Qty,Cost,Points\n"
BARN, TOWER = "Barn,3,2,1\n", "Tower,2,5,4\n"
BOTH = {"Barn": (3, 2, 1), "Tower": (2, 5, 4)}
MASTER = f"Type,{HEAD}Building,{BARN}building,{TOWER}Event,Flood,2,,\nField,,4,,\n"


@pytest.fixture
def load(tmp_path):
    """Loads a table, as text, bytes or a workbook, with the lines of its [decks.deck]."""

    def load(table, lines=None, suffix="csv", card="Card"):
        (tmp_path / "game.py").write_text(GAME.replace("list[Card]", f"list[{card}]"))
        file = tmp_path / f"deck.{suffix}"
        if suffix == "xlsx":
            (as_workbook(cells_of(table)) if isinstance(table, str) else table).save(file)
        elif suffix == "ods":
            write_ods(file, table if table.startswith("<") else ods_rows(table))
        else:
            file.write_bytes(table.encode() if isinstance(table, str) else table)
        if lines is None:
            return load_rules(tmp_path / "game.py").book
        (tmp_path / "rules.toml").write_text(f'game = "game.py"\n[decks.deck]\n{lines}', "utf-8")
        return load_rules(tmp_path).book

    return load


def cells_of(text):
    rows = (line.split(",") for line in text.splitlines())
    return [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows]


def ods_rows(text):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    rows = ("".join(map(cell, row)) for row in cells_of(text))
    return "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)


def write_ods(file, rows):
    spaces = " ".join(f'xmlns:{n}="urn:{n}"' for n in ("office", "table", "text", "style", "calc"))
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>"
            '<style:style style:name="cut">'
            '<style:text-properties style:text-line-through-style="solid"/></style:style>'
            "</office:automatic-styles><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{rows}</table:table>'
            '<table:table table:name="Spare"/>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def cards(book):
    return {name: tuple(card.values()) for name, card in book.decks["deck"].items()}


def warning(book):
    (caution,) = book.cautions
    return caution.text


COUNTS = ["Card Quantity", "# of copies", "No. of cards", "numCopies", "Qty in deck", "How many?"]
ORDINARY = {
    **{heading: (HEAD.replace("Qty", heading) + BARN + TOWER, BOTH) for heading in COUNTS},
    "units in headings": (f"cardName,Qty,Cost (coins),Points [VP]\n{BARN}{TOWER}", BOTH),
    "units in cells": (f"{HEAD}Barn,3x,2 Coins,⭐1\nTower,x2,5 coin,4 ⭐\n", BOTH),
    "blanks": (f"{HEAD}Barn,3,2,\nTower,2,,4", {"Barn": (3, 2, 0), "Tower": (2, 0, 4)}),
    "dashes": (f"{HEAD}Barn,3,-,N/A\nTower,2,5,—", {"Barn": (3, 0, 0), "Tower": (2, 5, 0)}),
    "formulas past the end": (
        f"{HEAD}{BARN}{TOWER},,0,0\n0,0,0,0\n0,0,0,0\n,,,#DIV/0!\n-,-,-,-",
        BOTH,
    ),
    "notes beside": (f"{HEAD[:-1]},Notes\n{BARN}{TOWER},,,,nerf the Barn", BOTH),
    "a card called Total": (f"{HEAD}Total War,3,2,1", {"Total War": (3, 2, 1)}),
    "a card called 0, taken out": (f"{HEAD}{BARN}0,0,0,0", {"Barn": (3, 2, 1), "0": (0, 0, 0)}),
    "no names": (
        "Cost,Points\n2,0\n3,1\n2,0\n0,0",
        {
            "Card (cost 0, points 0)": (1, 0, 0),
            "Card (cost 2, points 0)": (2, 2, 0),
            "Card (cost 3, points 1)": (1, 3, 1),
        },
    ),
}


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
@pytest.mark.parametrize("case", ORDINARY)
def test_an_ordinary_table_needs_no_message(load, case, suffix):
    table, expected = ORDINARY[case]
    book = load(table, suffix=suffix)
    assert (cards(book), book.cautions) == (expected, ())


ONE_EACH = {"Barn": (1, 2, 1), "Tower": (1, 5, 4)}
DOUBTFUL = {
    "header among cards": (f"Inn,3,2,1\nWell,2,4,3\n{HEAD}{BARN}{TOWER}", BOTH, "'Inn' and 'Well'"),
    "two blocks": (
        f"Name,Cost,Points,\nKing,9,8,\nQueen,8,7,\n,,,\n{HEAD}{BARN}{TOWER}",
        BOTH,
        r"not played \(2 and 3\): 'King' and 'Queen'",
    ),
    "# may be a serial number": (f"Name,#,Cost,Points\n{BARN}{TOWER}", ONE_EACH, 'copies = "#"'),
    "a count with no heading": (f"Name,,Cost,Points\n{BARN}{TOWER}", ONE_EACH, "'column B'"),
    "Amount": (f"Name,Amount,Cost,Points\n{BARN}{TOWER}", BOTH, "'Amount' is taken as the number"),
    "two counts": ("Name,Copies,Cost,Points,Qty\nBarn,3,2,1,9", {"Barn": (3, 2, 1)}, "'Qty'"),
    "a blank count": (f"{HEAD}Barn,,2,1\nTower,-,5,4", ONE_EACH, r"1 in column copies \(rows 2"),
    "totals": (f"{HEAD}{BARN}{TOWER}Total cards,5,7,5", BOTH, r"not played \(4\): 'Total cards'"),
    "unlabelled totals": (f"{HEAD}{BARN}{TOWER},5,7,5", BOTH, r"without a name.* \(4\)"),
    "totals in German": (f"{HEAD}{BARN}{TOWER}Summe,5,7,5", BOTH | {"Summe": (5, 7, 5)}, "sums"),
    "sections": (f"{HEAD}Tier 1,,,\n{BARN},Tier 2,,\n{TOWER}", BOTH, "'Tier 1' and 'Tier 2'"),
    "a row of units": (f"{HEAD},pcs,coins,VP\n{BARN}{TOWER}", BOTH, r"not played \(2\): 'pcs'"),
    "beside the table": (f"{HEAD}{BARN}{TOWER},,,,Inn,3,2,1", BOTH, r"beside.* \(4\): 'Inn'"),
    "commented out": (
        f"{HEAD}# {BARN}//{TOWER}#1 Fan,1,1,1",
        {"# Barn": (3, 2, 1), "//Tower": (2, 5, 4), "#1 Fan": (1, 1, 1)},
        r"played too \(2 and 3\): '# Barn' and '//Tower'",
    ),
    "one name, two cards": (
        f"{HEAD}Mine,2,4,1\nMine,3,2,1",
        {"Mine (cost 2)": (3, 2, 1), "Mine (cost 4)": (2, 4, 1)},
        "'Mine' is in rows 2 and 3",
    ),
    "zeros and no names": ("Cost,Points\n0,0\n0,0", {"Card": (2, 0, 0)}, "nothing but zeros"),
    "names under another heading": (
        f"Thing,Qty,Cost,Points\n{BARN}",
        {"Card": (3, 2, 1)},
        'name = "Thing"',
    ),
}


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("case", DOUBTFUL)
def test_one_warning_names_what_is_doubtful(load, case, suffix):
    table, expected, message = DOUBTFUL[case]
    book = load(table, suffix=suffix)
    assert cards(book) == expected
    assert re.search(message, warning(book))


@pytest.mark.parametrize("row", ["Tower,2,2,5,4,", "Tower,5,4"])
def test_a_row_whose_values_may_have_slipped_is_named(load, row):
    assert "cells are played too (3): 'Tower'" in warning(
        load(f"{HEAD[:-1]},Notes\nBarn,3,2,1,\n{row}")
    )


@pytest.mark.parametrize(
    ("table", "lines", "message"),
    [
        (f"{HEAD}Barn,3,2 Gold,1\nTower,2,5 Wood,4", None, "'Gold' in row 2 and 'Wood' in row 3"),
        (f"{HEAD}Barn,3,50,1\nTower,2,2k,4", None, "none in row 2 and 'k' in row 3"),
        (f"{HEAD}Barn,3,1d6,1", None, "column cost: must be a whole number"),
        (f"{HEAD}Barn,3,3+,1", None, "column cost: must be a whole number"),
        (f"{HEAD}Barn,3,#N/A,1", None, "column cost: shows the error #N/A"),
        (f"{HEAD},3,2,1\n{TOWER}", None, "row 2, column name: the name must have"),
        (f"{HEAD}{BARN}Name,Cost,Points\nKing,9,8", None, "row 3 is a header with other columns"),
        (
            f"{HEAD}Inn,1,2,1\nInn,1,3,1\nInn (cost 2),1,9,9",
            None,
            "two cards would be 'Inn .cost 2",
        ),
        ("Name,Cost (gold),Cost (wood),Points\nBarn,1,2,3", None, "more than one column could be"),
        ("Nom;Prix\nBarn;2", None, "no header row.*The headings are 'Nom' and 'Prix'"),
        (HEAD + BARN, "columns = { cost = 'Price' }", "names 'Price', but the headings are 'Name'"),
        (HEAD + BARN, "columns = { Price = 'cost' }", "no column called 'Price'"),
        (HEAD + BARN, "where = { Type = 'Building' }", "names 'Type', but the headings are"),
        (MASTER, "where = { Type = 'House' }", "no row matches `where`. 'Type' holds 'Building'"),
        (MASTER, "where = 'Building'", "must pick its rows as in"),
        (HEAD + BARN, "encoding = 'klingon'", "unknown encoding"),
        (HEAD + BARN, "encoding = 'hex'", "is not text in the encoding hex"),
        (f"{HEAD}Café,1,1,1".encode("cp1252"), "encoding = 'utf-8'", "not text in the encoding"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(load, table, lines, message):
    with pytest.raises(InputError, match=message):
        load(table, lines)


def test_the_line_that_an_error_shows_mends_it(load, tmp_path):
    with pytest.raises(InputError, match="headings are 'Name', 'Qty', '💰' and '⭐'") as error:
        load(f"Name,Qty,💰,⭐\n{BARN}{TOWER}")
    line, first = re.search("write (.*) under.*starts with (.*),", str(error.value)).groups()
    line = line.replace("HEADING", "💰", 1).replace("HEADING", "⭐")
    (tmp_path / "rules.toml").write_text(f"{first}\n[decks]\n{line}", "utf-8")
    assert cards(load_rules(tmp_path).book) == BOTH


def test_columns_can_say_that_a_table_lacks_one(load):
    book = load("Name,#,Cost\nBarn,17,2", "columns = { copies = '', points = '' }")
    assert (cards(book), book.cautions) == ({"Barn": (1, 2, 0)}, ())


@pytest.mark.parametrize("wanted", ["'Building'", "['Building', 'Wonder']"])
def test_where_picks_a_deck_from_a_master_sheet_and_all_is_accounted_for(load, wanted):
    book = load(f"My game\n{MASTER}", f"where = {{ type = {wanted} }}")
    assert (cards(book), book.cautions) == (BOTH, ())
    account = book.accounts["deck"]
    assert (account.header_row, account.rows_read, account.copies) == (2, [3, 4], 5)
    assert list(account.rows_left.values()) == [[1], [5, 6]]
    assert account.columns == {"name": "Name", "copies": "Qty", "cost": "Cost", "points": "Points"}


def test_a_card_that_where_cannot_place_is_named(load):
    book = load(MASTER.replace("building,", ","), "where = { Type = 'Building' }")
    assert list(cards(book)) == ["Barn"]
    assert "not played (3): 'Tower'" in warning(book)


@pytest.mark.parametrize("rows", [["Mine,2,4,3", "mine,1,2,1", "Mine,1,2,1"], ["2,4,3", "1,2,1"]])
def test_names_made_from_values_do_not_depend_on_the_order_of_rows(load, rows):
    head = HEAD if "Mine" in rows[0] else HEAD.removeprefix("Name,")
    down, up = (load(head + "\n".join(order)).decks for order in (rows, rows[::-1]))
    assert down == up
    assert len(down["deck"]) == 2


def test_marks_and_choices_as_designers_type_them(load):
    table = "Name,Kind,isFast\nA,Action/Attack,x\nB,-,✓\nC,Action,\nD,Action - Attack,-\n,,FALSE"
    assert cards(load(table, card="Spell")) == {
        "A": (1, "action-attack", True),
        "B": (1, "none", True),
        "C": (1, "action", False),
        "D": (1, "action-attack", False),
    }


def test_windows_1252_is_never_assumed_silently(load, tmp_path, caplog):
    table = f"{HEAD}Мельница,3,2,1".encode("cp1251")
    assert re.search('Windows-1252.*encoding = "cp1251"', warning(load(table)))
    book = load(table, 'encoding = "cp1251"')
    assert (list(cards(book)), book.cautions) == (["Мельница"], ())
    with pytest.raises(InputError, match=r"(?s)no header row.*Windows-1252"):
        load("Имя,Цена".encode("cp1251"))
    caplog.clear()
    read_text(tmp_path / "deck.csv")
    assert "read as Windows-1252" in caplog.text


@pytest.mark.parametrize("name", ["Café; €5 net", "兰疚八肛", "💰⭐", "ÉÈÀ"])
def test_short_utf_8_is_never_taken_for_another_encoding(load, name):
    book = load(f"{HEAD}{name},3,2,1")
    assert (list(cards(book)), book.cautions) == ([name], ())


def test_spare_sheets_and_notes_do_not_hide_the_only_table(load):
    workbook = as_workbook(cells_of(HEAD + BARN + TOWER))
    workbook.create_sheet("Sheet2")
    workbook.create_sheet("Notes", 0).append(["Name the game"])
    book = load(workbook, suffix="xlsx")
    assert (cards(book), book.cautions) == (BOTH, ())


def test_a_workbooks_struck_rows_and_merged_headings_are_named(load):
    workbook = as_workbook(cells_of(f"{HEAD}Tier 1\n{BARN}{TOWER}"))
    workbook.active.merge_cells("A2:D2")
    workbook.active["A4"].font = Font(strike=True)
    book = load(workbook, suffix="xlsx")
    assert cards(book) == BOTH
    assert "not played (2): 'Tier 1'" in book.cautions[0].text
    assert "struck-through rows are played too (4): 'Tower'" in book.cautions[1].text


def with_tower(old, new):
    return ods_rows(HEAD + BARN) + ods_rows(TOWER).replace(old, new, 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-row>", '-row table:visibility="collapse">', "hidden rows are played too (3)"),
        ("-cell ", '-cell table:style-name="cut" ', "struck-through rows are played too (3)"),
        ("-row>", '-row table:number-rows-repeated="2">', "add up to 4 copies"),
    ],
)
def test_an_ods_sheet_is_surveyed_too(load, old, new, message):
    assert message in warning(load(with_tower(old, new), suffix="ods"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"string"', '"date" office:date-value="2024-03-04"', "column name: is a date"),
        ('"float"', '"float" calc:value-type="error"', "column copies: shows the error"),
        ("-cell ", '-cell table:number-columns-spanned="2" ', "column copies: is merged"),
        ("-row>", '-row table:number-rows-repeated="1000000">', "the limit is 5,000 rows"),
    ],
)
def test_an_ods_cell_without_a_usable_value_is_refused(load, old, new, message):
    with pytest.raises(InputError, match=message):
        load(with_tower(old, new), suffix="ods")


def test_an_ods_original_gives_way_to_its_export(load):
    load(HEAD + BARN, suffix="ods")
    book = load(HEAD + BARN + TOWER)
    assert cards(book) == BOTH
    assert "deck.ods is not read" in warning(book)


def test_the_stored_sample_with_layouts_and_an_xls_file_opens_whole():
    book = load_rules(Path(__file__).parents[2] / "samples" / "rules-format-1-layouts").book
    assert book.decks["policies"]["Sea Wall"] == {"copies": 2, "cost": 5, "cut": 4}
    (card,) = book.decks["warnings"].values()
    assert (card["copies"], card["everyone"]) == (3, -1)
    assert "Save it as .xlsx" in warning(book)

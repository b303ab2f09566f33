"""A card table gives the same deck however it was saved, or says what is wrong and where."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tippingpoint import InputError, load_rules
from tippingpoint.simcore.rules.tables import read_table

from support.tables import CLEAN, ONE_EARTH, as_text, changed, load_table, with_column

COLUMNS = ONE_EARTH.game.columns["projects"]
HEADER, *ROWS = CLEAN


def renamed(old, new):
    return [[new if heading == old else heading for heading in HEADER], *ROWS]


def one_row_a_copy():
    rows = [[row[0], *row[2:]] for row in ROWS for _ in range(row[1])]
    return [[HEADER[0], *HEADER[2:]], *rows]


FORMS = {
    "3.0": changed("Farm", "copies", "3.0"),
    "3,0": changed("Farm", "copies", "3,0"),
    "$3": changed("Farm", "copies", "$3"),
    "+3": changed("Farm", "copies", "+3"),
    "wide letters": changed("Farm", "sector", "\uff46\uff4f\uff4f\uff44"),
    "header case and spaces": [[f" {heading.upper()}\u00a0" for heading in HEADER], *ROWS],
    "spaces in a heading": renamed("banned_by", "Banned  By"),
    "reference case and spaces": changed("Coal Power Plant", "banned_by", " ban  COAL usage "),
    "columns reversed": [row[::-1] for row in CLEAN],
    "art and flavour": with_column(with_column(CLEAN, "Art", "a.png"), "Flavour", 'Ah, "so";\nyes'),
    "empty rows": [HEADER, [], *ROWS[:3], [None] * len(HEADER), *ROWS[3:], []],
    "title": [["Projects, second printing"], [], *CLEAN],
    "header repeated": [*CLEAN[:9], HEADER, *CLEAN[9:]],
    "Qty": renamed("copies", "Qty"),
    "Quantity": renamed("copies", "Quantity"),
    "Count": renamed("copies", "Count"),
    "a row for each copy": one_row_a_copy(),
    "camelCase": renamed("banned_by", "bannedBy"),
    "a slash in a choice": changed("Coal Power Plant", "sector", "Fossil/Fuel"),
    "a dash for none": [[cell if cell is not None else "\u2013" for cell in row] for row in CLEAN],
    "N/A for none": [[cell if cell is not None else "N/A" for cell in row] for row in CLEAN],
    "None for none": [[cell if cell is not None else "None" for cell in row] for row in CLEAN],
    "rows reversed": [HEADER, *ROWS[::-1]],
}


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_rules(tmp_path, form, suffix):
    assert FORMS[form] != CLEAN
    rules = load_table(tmp_path, FORMS[form], suffix)
    assert (rules.book, rules.book.cautions) == (ONE_EARTH.book, ())
    assert bytes(rules.record) == bytes(ONE_EARTH.record)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(("delimiter", "ending"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_each_encoding_and_delimiter_keeps_a_name(tmp_path, encoding, delimiter, ending):
    text = as_text(changed("Farm", "name", "Café; €5, net"), delimiter, ending)
    rules = load_table(tmp_path, text.encode(encoding), "tsv" if delimiter == "\t" else "csv")
    assert rules.book.decks["projects"]["Café; €5, net"] == ONE_EARTH.book.decks["projects"]["Farm"]


@pytest.mark.parametrize("minus", ["\u22122", "\u20132", "(2)", "-$2", "-2,00"])
def test_a_minus_as_it_is_typeset(tmp_path, minus):
    rules = load_table(tmp_path, changed("Farm", "emissions", minus))
    cell = rules.values["projects.Farm.emissions"]
    assert (cell.value, cell.source) == (-2, "user")


@pytest.mark.parametrize("cost", ["4\u00b9", "4\u2081"])
def test_a_footnote_mark_is_no_digit(tmp_path, cost):
    with pytest.raises(InputError, match="column cost: must be a whole number"):
        load_table(tmp_path, changed("Farm", "cost", cost))


@pytest.mark.parametrize("column", ["count", "title", "class_"])
def test_a_games_own_column_can_have_any_name(column):
    columns = {"copies": COLUMNS["copies"], column: COLUMNS["cost"]}
    read = read_table("a table", f"Card,{column}\nAce,4", columns)
    assert (read.problems, read.cards) == ([], {"Ace": {"copies": 1, column: 4}})


def test_the_order_of_rows_does_not_choose_a_cards_spelling(tmp_path):
    (farm,) = (row for row in ROWS if row[0] == "Farm")
    rows = [["farm", 1, *farm[2:]], *changed("Farm", "copies", 2)[1:]]
    for order in rows, rows[::-1]:
        assert load_table(tmp_path, [HEADER, *order]).book == ONE_EARTH.book


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_every_kind_of_mistake_comes_at_once_with_its_place(tmp_path, suffix):
    rows = changed("Airport", "cost", "1.000", renamed("emissions", "emisions"))
    rows = changed("Airport", "technology", "Clean Fools", rows)
    rows = changed("Cinema", "sector", None, rows)
    with pytest.raises(InputError) as error:
        load_table(tmp_path, [["A title"], *rows], suffix)
    lines = str(error.value).splitlines()
    assert all(line.startswith(str(tmp_path / f"mine.{suffix}")) for line in lines)
    assert [re.search(r"row \d+[^:]*", line)[0] for line in lines] == [
        "row 2",
        "row 3 (Airport), column cost",
        "row 5 (Cinema), column sector",
        "row 3 (Airport), column technology",
    ]


def test_a_name_that_leads_nowhere_is_placed_too(tmp_path):
    with pytest.raises(InputError, match=r"row 2 \(Airport\), column technology: .*'Clean Fuels'"):
        load_table(tmp_path, changed("Airport", "technology", "Clean Fools"))
    assert load_rules(tmp_path, changes="projects.Airport.technology=Agritech")


@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_stray_quotes_never_swallow_cards(tmp_path, delimiter):
    lines = as_text(with_column(CLEAN, "flavour", "x"), delimiter).split("\n")
    for row in 2, 5:
        lines[row] = lines[row].removesuffix("x") + '"So it goes'
    with pytest.raises(InputError, match="row 3: a quotation mark is never closed"):
        load_table(tmp_path, "\n".join(lines).encode())


@pytest.mark.parametrize(
    ("rows", "caution"),
    [
        (renamed("technology", "Upgrade"), "no column 'technology'.*Not read: 'Upgrade'"),
        (renamed("copies", "Number"), "each row is one card. Not read: 'Number'"),
        (changed("Farm", "copies", "", renamed("copies", "Sztuk")), "Not read: 'Sztuk'"),
        (changed("Farm", "cost", "-", changed("Cinema", "cost", None)), r"0 in column cost \(rows"),
        (with_column(one_row_a_copy(), "Printed", "2x"), "each row is one card"),
        ([*CLEAN, next(row for row in ROWS if row[0] == "Farm")], "add up to 6 copies"),
    ],
)
def test_what_is_doubtful_gets_a_caution(tmp_path, caplog, rows, caution):
    (found,) = load_table(tmp_path, rows).book.cautions
    assert re.search(caution, found.text)
    assert caplog.messages == [found.text]


def many(count, copies=1):
    return [HEADER, *([f"Card {number}", copies, *ROWS[0][2:]] for number in range(count))]


def test_the_largest_deck_loads(tmp_path):
    assert load_table(tmp_path, many(256), "xlsx").record.project_stock.size == 256


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (many(257), "mine.csv has 257 cards in 257 rows; the limit is 256"),
        (many(2, copies=129), "258 cards in 2 rows; the limit is 256"),
        (changed("Farm", "copies", 2**32 + 3), "must be from 0 to 256"),
        (changed("Farm", "cost", 2**64 + 3), "must be a whole number from 0 to 99"),
        (changed("Farm", "name", "x" * 81), "1 to 80 characters"),
        (b"name,copies\n" + b"a,1\n" * 5000, "limit of 5,000 filled rows"),
        (b"name,copies" + b",x" * 300, "limit is 256 columns"),
        (b" " * 5_000_001, "limit of 5 MB"),
    ],
    ids=range(8),
)
def test_past_a_limit_is_refused(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        load_table(tmp_path, table)


NAMES = st.text("aB é,;|\"'風.", min_size=1, max_size=6).map(lambda name: " ".join(name.split()))
CARDS = st.lists(
    st.tuples(NAMES.filter(bool), st.integers(1, 3), st.integers(-99, 99)),
    min_size=1,
    max_size=5,
    unique_by=lambda card: card[0].casefold(),
)
SPELLINGS = st.sampled_from(["{}", "{:+}", "{}.0", "{},00", " {} ", "${}", "{} €"])


@settings(max_examples=60)
@given(CARDS, SPELLINGS, st.sampled_from(",;\t|"), st.booleans(), st.randoms(use_true_random=False))
def test_any_deck_survives_any_way_of_saving_it(cards, spelling, delimiter, each_copy, chance):
    columns = {column: COLUMNS[column] for column in ("copies", "emissions")}
    rows = [
        [name, spelling.format(1 if each_copy else copies), spelling.format(emissions), "a,b"]
        for name, copies, emissions in cards
        for _ in range(copies if each_copy else 1)
    ]
    chance.shuffle(rows)
    order, text = chance.sample(range(4), 4), io.StringIO()
    table = [["Name", "Qty", "EMISSIONS", "Art"], *rows]
    csv.writer(text, delimiter=delimiter).writerows([row[at] for at in order] for row in table)
    read = read_table("a table", text.getvalue(), columns)
    assert read.problems == []
    assert read.cards == {name: {"copies": n, "emissions": e} for name, n, e in cards}


@settings(max_examples=60)
@given(st.integers(0, 250), st.integers(0, 9), st.text(',;"\n-.9x\t', max_size=5))
def test_any_damage_is_refused_or_leaves_values_in_range(at, removed, typed):
    text = as_text(CLEAN[:4])
    try:
        table = read_table("a table", text[:at] + typed + text[at + removed :], COLUMNS)
    except InputError as error:
        problems = [str(error)]
    else:
        problems = table.problems
        for name in table.cards.keys() - table.flawed:
            assert all(0 <= table.cards[name][column] <= 99 for column in ("cost", "prosperity"))
    assert all(problem.startswith("a table") for problem in problems)

"""One Earth's Projects as rows to alter, and loading such rows from a file."""

import csv
import io

import openpyxl

from tippingpoint import load_rules

ONE_EARTH = load_rules("one-earth")
CLEAN = [
    ["name", *ONE_EARTH.game.columns["projects"]],
    *([name, *card.values()] for name, card in ONE_EARTH.book.decks["projects"].items()),
]


def changed(card, column, value, rows=CLEAN):
    at = CLEAN[0].index(column)
    return [[*row[:at], value, *row[at + 1 :]] if row[0] == card else row for row in rows]


def with_column(rows, heading, cell):
    return [[*rows[0], heading], *([*row, cell] for row in rows[1:])]


def as_text(rows, delimiter=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def as_workbook(rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def load_table(folder, table, suffix="csv"):
    """`table` is rows, a file's bytes or an openpyxl workbook."""
    file = folder / f"mine.{suffix}"
    if isinstance(table, list):
        table = as_workbook(table) if suffix == "xlsx" else as_text(table).encode()
    if isinstance(table, bytes):
        file.write_bytes(table)
    else:
        table.save(file)
    (folder / "rules.toml").write_text(f'game = "one-earth"\n[decks]\nprojects = "{file.name}"')
    return load_rules(folder)

"""Names that mean something to HTML, Markdown, mathtext, a terminal or a spreadsheet stay text."""

import html
import re

import openpyxl
import pytest
from matplotlib import font_manager

from tippingpoint.analysis.charts.canvas import as_png, canvas
from tippingpoint.analysis.reports.document import Exhibit

from support.commands import run_command, run_json
from support.tables import CLEAN, load_table

NAMES = ["<b>A&B</b>", "$5 off $", "[red]", "a|b", "=1+1", "St. Mary's", "風力"]
PATHS = [f'projects."{name}".cost' for name in NAMES]


@pytest.fixture
def folder(tmp_path):
    rows = [[name, *row[1:]] for name, row in zip(NAMES, CLEAN[1:], strict=False)]
    load_table(tmp_path, [CLEAN[0], *rows, *CLEAN[1 + len(NAMES) :]])
    return tmp_path


def test_they_can_be_set_and_survive_a_workbook(folder, capsys):
    changes = [word for path in PATHS for word in ("--set", f"{path}=42")]
    run_json(capsys, "init", folder, folder / "again", "--xlsx", *changes)
    cells = openpyxl.load_workbook(folder / "again" / "cards.xlsx")["projects"]["A"]
    assert {cell.value for cell in cells if cell.data_type == "s"} >= set(NAMES)
    _, out, _ = run_command(capsys, "rules", folder / "again")
    assert sorted(re.findall(r'(?m)^projects\."?(.*?)"?\.cost +42 +user', out)) == sorted(NAMES)


@pytest.mark.parametrize(("command", "flag"), [("run", "--set"), ("compare", "--try")])
def test_they_are_text_in_all_that_a_command_writes(folder, capsys, monkeypatch, command, flag):
    monkeypatch.setattr(Exhibit, "image", None)
    changes, out = ";".join(f"{path}=1" for path in PATHS), folder / "out"
    code, printed, _ = run_command(capsys, command, folder, flag, changes, "-n", 20, "--out", out)
    assert code == 0
    page, markdown = ((out / f"report.{kind}").read_text("utf-8") for kind in ("html", "md"))
    prose = markdown.partition("```")[0]
    cells = [c for s in openpyxl.load_workbook(out / "results.xlsx") for r in s.rows for c in r]
    assert "<b>A" not in page
    assert not re.search(r"(?<!\\)(<b>|\$5|\[red)|a\|b", prose)
    assert not [cell for cell in cells if cell.data_type == "f"]
    sheets = " ".join(str(cell.value) for cell in cells)
    for text in printed, html.unescape(page), prose.replace("\\", ""), sheets:
        assert [name for name in NAMES if name not in text] == []


def drawn(title):
    with canvas(title, 0.5) as figure:
        return as_png(figure)


def test_a_chart_reads_no_mathtext():
    assert drawn("$5 off $") != drawn("$5off$")


def test_a_chart_draws_wide_scripts_where_a_font_has_them():
    if not any(font.name == "Noto Sans CJK JP" for font in font_manager.fontManager.ttflist):
        pytest.skip("Noto Sans CJK is not installed")
    assert drawn("風力") != drawn("力風")

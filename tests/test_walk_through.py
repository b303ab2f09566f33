"""Every command and block of code in the walk-through runs, in order, on a few games."""

import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import openpyxl

from tippingpoint.analysis.experiments.shared.robustness import play as robust

from support.commands import run_command

PAGE = Path(__file__).parents[1] / "docs/walk-through.md"
FEW = {"-n": "20", "--trials": "4"}
# So few games may miss a goal, or leave it undecided.
EXIT_CODES = {"check": (0, 1, 4)}


def shortened(line):
    program, *words = shlex.split(line)
    assert program == "tippingpoint"
    assert "-n" in words or words[0] == "init"
    words = [FEW.get(flag, word) for flag, word in zip(["", *words], words, strict=False)]
    return words + ["--no-report"] * ("-n" in words)


def add_card(page):
    header, _, row = (line.strip("| ").split(" | ") for line in re.findall(r"(?m)^\|.*", page))
    card, book = dict(zip(header, row, strict=True)), openpyxl.load_workbook("my-game/cards.xlsx")
    book["projects"].append([card.pop(cell.value, None) for cell in book["projects"][1]])
    assert not card
    book.save("my-game/cards.xlsx")


def labels(text):
    """The metrics and headings that begin a line of output, without the figures."""
    return set(re.findall(r"(?m)^[a-zA-Z].*?(?=  )", text))


def test_the_walk_through_runs_and_prints_the_rows_that_it_quotes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(robust, "DRAWS", 2)
    page, printed = PAGE.read_text("utf-8"), ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.S):
        if language == "sh":
            for words in map(shortened, block.replace("\\\n", "").splitlines()):
                code, out, err = run_command(capsys, *words)
                assert code in EXIT_CODES.get(words[0], (0,)), err
                printed += out
                if words[0] == "init":
                    add_card(page)
        elif language == "text":
            assert labels(block) <= labels(printed)
        elif block.startswith("def "):
            Path("mine.py").write_text(block)
        else:
            exec(block, {})
    assert len(plt.gca().get_legend().get_texts()) == 4
    plt.close()
    assert Path("seats.png").exists()

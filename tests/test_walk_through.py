"""The walk-through's commands and code run, and print the very figures that it quotes."""

import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import openpyxl

from support.commands import run_command

PAGE = Path(__file__).parents[1] / "docs/walk-through.md"


def add_card(page):
    header, _, row = (line.strip("| ").split(" | ") for line in re.findall(r"(?m)^\|.*", page))
    card, book = dict(zip(header, row, strict=True)), openpyxl.load_workbook("my-game/cards.xlsx")
    book["projects"].append([card.pop(cell.value, None) for cell in book["projects"][1]])
    assert not card
    book.save("my-game/cards.xlsx")


def spaced_once(text):
    return " ".join(text.split())


def test_the_walk_through_prints_what_it_quotes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page, printed, unprinted = PAGE.read_text("utf-8"), "", []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.S):
        if language == "sh":
            printed = ""
            for _, *words in map(shlex.split, block.splitlines()):
                quickly = [] if words[0] == "init" else ["--no-report"]
                code, out, err = run_command(capsys, *words, *quickly)
                assert code == 0, err
                printed += spaced_once(out)
                if words[0] == "init":
                    add_card(page)
        elif language == "text":
            unprinted += [line for line in block.splitlines() if spaced_once(line) not in printed]
        elif block.startswith("def "):
            Path("mine.py").write_text(block)
        else:
            exec(block, {})
    assert unprinted == []
    curves = [bars.lines[0].get_ydata() for bars in plt.gca().containers]
    leaders = [1 + max(range(4), key=lambda seat: curves[seat][at]) for at in range(4)]
    plt.close()
    assert leaders == [2, 3, 4, 1]
    assert Path("seats.png").exists()

"""The tutorials on writing a game, followed word for word in an empty folder."""

import re
import shlex
from pathlib import Path

import pytest

from tippingpoint.simcore import kit

from support.commands import run_command
from support.game_files import EXAMPLES

DOCS = Path(__file__).parents[1] / "docs"


def spaced_once(text):
    """Its lines, whatever the width of a table's columns."""
    return {" ".join(line.split()) for line in text.splitlines()}


@pytest.mark.parametrize(
    ("name", "game"), [("writing-a-game.md", "pig.py"), ("card-game-tutorial.md", "caravan.py")]
)
def test_the_tutorial_ends_in_a_report_and_a_comparison(name, game, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (DOCS / name).read_text("utf-8")
    code, printed = [], ""
    for kind, block in re.findall(r"(?s)```(\w+)\n(.*?)```", page):
        if kind == "python":
            code.append(block)
            Path(game).write_text("\n\n".join(code), "utf-8")
        elif kind == "csv":
            assert block == (EXAMPLES / "wares.csv").read_text("utf-8")
            Path("wares.csv").write_text(block, "utf-8")
        elif kind == "text":
            assert spaced_once(block) <= spaced_once(printed)
        else:
            (command,) = block.splitlines()
            exit_code, printed, err = run_command(capsys, *shlex.split(command)[1:])
            assert exit_code == 0, err
    assert Path(game).read_text("utf-8") == (EXAMPLES / game).read_text("utf-8")
    assert command.startswith("tippingpoint compare")
    assert len(list(tmp_path.rglob("report.html"))) == 2


def test_the_reference_covers_every_public_name():
    page = (DOCS / "game-contract.md").read_text("utf-8")
    both = page + (DOCS / "piles.md").read_text("utf-8")
    assert set(re.findall(r"\bkit\.(\w+)", both)) == set(kit.__all__)
    assert [part for part in kit.Game.__dataclass_fields__ if f"| `{part}`" not in page] == []

"""docs/writing-a-game.md, followed word for word in an empty folder."""

import re
import shlex
from pathlib import Path

from tippingpoint.simcore import kit

from support.commands import run_command
from support.game_files import EXAMPLES

DOCS = Path(__file__).parents[1] / "docs"


def test_the_tutorial_ends_in_a_report_and_a_comparison(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (DOCS / "writing-a-game.md").read_text("utf-8")
    code, printed = [], ""
    for kind, block in re.findall(r"(?s)```(\w+)\n(.*?)```", page):
        if kind == "python":
            code.append(block)
            Path("pig.py").write_text("\n\n".join(code), "utf-8")
        elif kind == "text":
            assert set(block.splitlines()) <= set(printed.splitlines())
        else:
            (command,) = block.splitlines()
            exit_code, printed, err = run_command(capsys, *shlex.split(command)[1:])
            assert exit_code == 0, err
    assert Path("pig.py").read_text("utf-8") == (EXAMPLES / "pig.py").read_text("utf-8")
    assert command.startswith("tippingpoint compare")
    assert len(list(tmp_path.rglob("report.html"))) == 2


def test_the_reference_covers_every_public_name():
    page = (DOCS / "game-contract.md").read_text("utf-8")
    assert set(re.findall(r"\bkit\.(\w+)", page)) == set(kit.__all__)
    assert [part for part in kit.Game.__dataclass_fields__ if f"| `{part}`" not in page] == []

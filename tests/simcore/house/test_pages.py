"""docs/house-rules.md, followed word for word, and what each game's page lists for it."""

import re
import shlex
from pathlib import Path

import pytest

from tippingpoint.simcore.registry import game_names

from support.commands import run_command
from support.house_pages import DOCS, page_with_section


def test_the_tutorial_ends_in_a_verified_rule(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code, printed = [], []
    page = (DOCS / "house-rules.md").read_text("utf-8")
    for kind, block in re.findall(r"(?s)```(\w+)\n(.*?)```", page):
        if kind == "python":
            code.append(block)
            Path("smog.py").write_text("\n\n".join(code), "utf-8")
        elif kind == "text":
            assert set(block.splitlines()) <= set(printed[-1].splitlines())
        else:
            exit_code, out, err = run_command(capsys, *shlex.split(block)[1:], *_quickly(block))
            assert exit_code == 0, err
            printed.append(out)
    assert "Adds the house rule smog, which acts in" in printed[0]
    assert "The balanced players do not know the house rule smog." in printed[0]
    assert "House rule smog: income is" in printed[3]


def _quickly(command):
    return [] if " replay " in command else ["--no-report"]


@pytest.mark.parametrize("game", game_names())
def test_each_games_page_lists_its_moments_and_verbs(game):
    is_current = (DOCS / f"{game}.md").read_text("utf-8") == page_with_section(game)
    assert is_current, "Run: python tests/support/house_pages.py"

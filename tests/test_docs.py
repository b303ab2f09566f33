"""The commands and code that the manual shows really run, and its links lead somewhere."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from support.commands import run_command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readmes_commands_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    commands = re.findall(r"\| `tippingpoint (.*)` \|", PAGES[0].read_text("utf-8"))
    assert len(commands) > 5
    for command in commands:
        code, _, err = run_command(capsys, *shlex.split(command), "-n", "20", "--no-report")
        assert code == 0, err


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.S
    )
    exec(example.replace("10_000", "50"))
    assert "win_share" in capsys.readouterr().out


def test_the_python_reference_is_what_the_code_gives():
    page = runpy.run_path(str(ROOT / "docs/make_api.py"))["page"]()
    assert page == (ROOT / "docs/api.md").read_text("utf-8"), "Run python docs/make_api.py"


def test_ci_runs_the_readmes_test_command():
    (commands,) = re.findall(r"(?m)^pip install .*\npytest.*$", PAGES[0].read_text("utf-8"))
    assert commands in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

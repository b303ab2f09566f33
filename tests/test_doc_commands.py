"""The commands that the manual shows can be typed into any shell as they stand."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def commands_in(page):
    """Every line of a shell block, and every command or option between backticks in the text."""
    text = page.read_text("utf-8")
    for block in re.findall(r"(?ms)^```(?:sh|console)\n(.*?)^```", text):
        yield from block.splitlines()
    prose = re.sub(r"(?ms)^```.*?^```", "", text)
    yield from re.findall(r"`((?:tippingpoint|--?[a-z][a-z-]*) [^`]*)`", prose)


def suits_every_shell(command):
    """cmd.exe has no single quotes or comments, and PowerShell 5 no && or backslash at the end."""
    unquoted = re.sub(r'"[^"$`]*"', "", command)
    return not re.search(r"""['"$&;*#(){}\[\]]|\\$|^\w+=""", unquoted)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_can_be_typed_in_cmd_powershell_and_posix_shells(page):
    assert [command for command in commands_in(page) if not suits_every_shell(command)] == []

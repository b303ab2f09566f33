"""A rules file's text as TOML, and the keys in it that say what it builds on."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..errors import InputError
from .goals import GOALS
from .layouts import DECKS
from .text_files import read_text
from .typed_text import read_whole_number

# Format 2 has what a reader of format 1 would refuse: house rules, named tables and their goals.
PLAIN_FORMAT, FORMAT = 1, 2
MOST_KEYS = 1_000
RULES_FILE = "rules.toml"
EXTENDS = "extends"
CHECKED = "checked"
HOUSE_RULES = "house_rules"
HEADER_KEYS = ("format", "game", EXTENDS, "mode", "players", HOUSE_RULES, CHECKED, DECKS, GOALS)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        written = _parsed(text)
        most_keys = _most_keys(written)
    except tomllib.TOMLDecodeError as error:
        problem = f"{path} is not valid TOML: {error}. {_hint(path, text, str(error))}"
        raise InputError(problem.strip()) from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} has a value that is too long, or nested too deeply.") from None
    if most_keys > MOST_KEYS:
        raise InputError(f"{path} has {most_keys:,} keys in one table; the limit is {MOST_KEYS:,}.")
    return written


def _most_keys(table: object) -> int:
    return max([len(table), *map(_most_keys, table.values())]) if isinstance(table, dict) else 0


def read_rules_file(path: Path) -> dict[str, Any]:
    written = read_toml(path)
    version = read_whole_number(written.get("format", FORMAT))
    if version is None or not 1 <= version <= FORMAT:
        raise InputError(
            f"{path}: format is {written['format']!r}, but this version of tippingpoint reads "
            f"rules files up to format {FORMAT}. A newer file needs a newer tippingpoint."
        )
    return written


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Text pasted from a web page or a word processor has spaces that only look ordinary.
        return tomllib.loads(re.sub("[\u00a0\u3000]", " ", text))


def _hint(path: Path, text: str, error: str) -> str:
    if path.suffix.lower() != ".toml":
        return f"Give the folder that holds it, or its {RULES_FILE}."
    found = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1 if found else -1]
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return 'Use straight quotation marks, as in mode = "NAME".'
    if odd := re.search("[\u200b\u2013\u2212]", line):
        return f"That line holds the character U+{ord(odd[0]):04X}. Type it again."
    if "\\" in line:
        return "Write a path with / and not with \\."
    if re.search(r"[+-]=", line.partition('"')[0]):
        return 'A step is written as in cost = "+=1".'
    if "Invalid value" in error:
        return 'Words need quotes, as in mode = "NAME".'
    if re.match(r"\s*\[?\w+\.[^=]*[ *'][^=]*\.", line):
        return 'A name with spaces or punctuation needs quotes, as in DECK."My Card".cost = 4.'
    return "It is set twice." if re.search("overwrite|twice", error) else ""

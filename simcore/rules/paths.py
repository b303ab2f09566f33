"""Dotted paths to rule values, with TOML's quotes around a name that holds punctuation."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..errors import InputError

QUOTED = r"""\"(?:[^"\\]|\\.)*\"|'[^']*'"""
# An apostrophe inside a bare name is just an apostrophe.
_PART = re.compile(rf"""\s*(?:(?P<quoted>{QUOTED})\s*|(?P<bare>[^.="]*?)\s*)(?=\.|[+-]?=|$)""")


class Part(NamedTuple):
    """One name in a path. A `*` in a quoted name is not a wildcard."""

    text: str
    quoted: bool = False


def join_path(*names: str) -> str:
    return ".".join(
        name if re.fullmatch(r"\w(?:[\w -]*\w)?", name) else json.dumps(name, ensure_ascii=False)
        for name in names
    )


def unquote(text: str) -> str:
    if not re.fullmatch(QUOTED, text):
        return text
    try:
        return str(tomllib.loads(f"text = {text}")["text"])
    except tomllib.TOMLDecodeError:
        raise InputError(f"{text} has a stray backslash. Write a real one as two.") from None


def split_path(text: str) -> tuple[list[Part], str]:
    """The path that `text` starts with, and what follows it."""
    parts, at = [], 0
    while match := _PART.match(text, at):
        quoted = match["quoted"]
        parts.append(Part(unquote(quoted), quoted=True) if quoted else Part(match["bare"]))
        if not text.startswith(".", match.end()):
            return parts, text[match.end() :]
        at = match.end() + 1
    raise InputError(
        'A quotation mark is out of place. Quote a whole name: deck."St. Mary\'s".cost'
    )


def flatten(written: object, *keys: str) -> Iterator[tuple[str, object]]:
    """Each value in nested TOML tables, with its dotted key. A value in no table has the key ""."""
    if isinstance(written, Mapping):
        for key, inner in written.items():
            yield from flatten(inner, *keys, str(key))
    else:
        yield ".".join(keys), written

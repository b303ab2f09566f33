"""Commands that are printed for a user to type, in cmd.exe, PowerShell or a POSIX shell."""

import os
import re
import shlex
import sys

_BARE = re.compile(r"[\w+=:./,-]+")
# What at least one of those shells does not take literally between double quotes.
_SPECIAL = re.compile(r'["$`%!\u201c-\u201e]|\\(\\|$)')


def command(*words: str | int | os.PathLike[str]) -> str:
    """`tippingpoint` with these arguments. Every printed command is built here."""
    return " ".join(["tippingpoint", *(_quoted(_as_text(word)) for word in words)])


def _as_text(word: str | int | os.PathLike[str]) -> str:
    if not isinstance(word, os.PathLike):
        return str(word)
    path = os.fspath(word)
    return f"./{path}" if path.startswith("-") else path


def _quoted(word: str) -> str:
    """In the way that all three shells take or, where there is none, for this system's own."""
    if _BARE.fullmatch(word):
        return word
    if not _SPECIAL.search(word):
        return f'"{word}"'
    if sys.platform != "win32":
        return shlex.quote(word)
    # A Windows program halves the backslashes before a quotation mark, and takes "" for one.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'

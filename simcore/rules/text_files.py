"""Reading a user's text file, whichever way it was saved."""

import logging
import math
from pathlib import Path

from ..errors import InputError
from ..files import home_expanded, patiently

log = logging.getLogger(__name__)

MOST_BYTES = 5_000_000
WINDOWS_1252 = "cp1252"
# With more to choose from, charset-normalizer garbles most short files in Windows-1252.
_ENCODINGS = ["utf_8", WINDOWS_1252, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def read_text(path: Path) -> str:
    text, encoding = decode_file(path)
    if encoding == WINDOWS_1252:
        log.warning("%s If that is wrong, save it as UTF-8.", assumed_encoding(path, text))
    return text


def decode_file(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    # Most commands read no file of the user's, and loading it would slow them all.
    from charset_normalizer import from_bytes

    try:
        with patiently(lambda: home_expanded(path).open("rb")) as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{path} is larger than the limit of {MOST_BYTES // 10**6} MB.")
    allowed = [encoding] if encoding else _ENCODINGS
    found = from_bytes(content, cp_isolation=allowed, threshold=math.inf)
    texts = [match for match in found if "\0" not in str(match)]
    if not texts:
        kind = f"text in the encoding {encoding}" if encoding else "a text file that can be read"
        raise InputError(f"{path} is not {kind}. Save it as UTF-8 text (in Excel, CSV UTF-8).")
    # The library's own first choice turns some short UTF-8, such as "Café €5", into "CafÃ©".
    best = min(texts, key=lambda match: [match.encoding != each for each in _ENCODINGS[:2]])
    text = str(best).replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a"), best.encoding


def assumed_encoding(path: Path, text: str) -> str:
    line = next((line for line in text.split("\n") if not line.isascii()), "")
    start = max(next((at for at, each in enumerate(line) if not each.isascii()), 0) - 15, 0)
    return f"{path} is not UTF-8, so it was read as Windows-1252, as in {line[start:][:40]!r}."

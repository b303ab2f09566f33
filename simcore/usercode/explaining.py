"""Telling a designer which of their lines led to an error while playing."""

import traceback
from types import FrameType

from ..compiled.checked.sources import quote_tagged
from ..errors import InputError

MOST_FRAMES = 8


def failure_text(error: BaseException) -> str:
    """What went wrong while playing, and the designer's lines that led to it."""
    frames = traceback.walk_tb(error.__traceback__)
    quotes = [quote for frame, line in frames if (quote := _quote(frame, line))]
    if not quotes:
        return str(error)
    what = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return "\n".join([what.rstrip(": "), *list(dict.fromkeys(quotes))[-MOST_FRAMES:]])


def _quote(frame: FrameType, line: int) -> str | None:
    plugin = frame.f_globals.get("__plugin__")
    return plugin.quote(line) if plugin else quote_tagged(frame.f_code.co_filename, line)

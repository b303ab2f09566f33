"""Error messages that quote the designer's lines which led to an error while playing."""

import re
import traceback
from collections.abc import Callable
from types import FrameType

from ..compiled.checked.sources import plugin_of, quote_tagged
from ..errors import InputError

MOST_FRAMES = 8


def failure_text(error: BaseException) -> str:
    """What went wrong while playing, and the designer's lines that led to it."""
    frames = traceback.walk_tb(error.__traceback__)
    quotes = [quote for frame, line in frames if (quote := _quote(frame, line))]
    if not quotes:
        return str(error)
    what = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if re.fullmatch(r"TypeError: expected .*, got None", what):
        what = "None was used as if it were a card. Test for it first, as in `if card:`."
    return "\n".join([what.rstrip(": "), *list(dict.fromkeys(quotes))[-MOST_FRAMES:]])


def blame_for_guess(redeal: Callable[..., None]) -> str:
    """More lines for an error that came up in a game which a search was imagining."""
    plugin = plugin_of(redeal)
    place = f"\n{plugin.quote(redeal.__code__.co_firstlineno)}" if plugin else ""
    return (
        "\nThe search was playing on from a guess by `redeal`. If the game runs without a search, "
        f"then `redeal` failed, or made a guess that does not fit the State:{place}"
    )


def _quote(frame: FrameType, line: int) -> str | None:
    plugin = frame.f_globals.get("__plugin__")
    return plugin.quote(line) if plugin else quote_tagged(frame.f_code.co_filename, line)

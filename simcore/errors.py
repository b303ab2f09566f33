"""The two ways a command fails, and the wording they share."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral

MOST_PROBLEMS_SHOWN = 100
MOST_NAMES_SHOWN = 12


class InputError(ValueError):
    """Something the user supplied is wrong. The message says where, why and what would be right."""


class RunError(RuntimeError):
    """A run could not be finished. The games before the failure are kept."""


def refuse(problems: list[str]) -> None:
    """Raise all of `problems` as one error, if there are any."""
    shown = problems[:MOST_PROBLEMS_SHOWN]
    if len(problems) > len(shown):
        shown.append(f"... and {len(problems) - len(shown)} more.")
    if shown:
        raise InputError("\n".join(shown))


def whole_number(given: object, what: str) -> int:
    """An argument from Python, where a loop over an array gives NumPy's integers."""
    if isinstance(given, bool) or not isinstance(given, Integral):
        raise InputError(f"{what} must be a whole number, not {given!r}.")
    return int(given)


def listed(words: Iterable[object], last: str = "and") -> str:
    *leading, final = [str(word) for word in words] or [""]
    return f"{', '.join(leading)} {last} {final}" if leading else final


def fold(name: str) -> str:
    """The form in which names are compared: letter case and spacing do not count."""
    return " ".join(name.split()).casefold()


def suggest(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known names, or failing that the first few."""
    names = {fold(name): name for name in known}
    close = get_close_matches(fold(wrong), names, n=1, cutoff=0.7)
    close = close or [name for name in names if fold(wrong) and fold(wrong) in name][:3]
    if close:
        return f"Did you mean {listed((repr(names[name]) for name in close), 'or')}?"
    if not names:
        return "There are none to choose from."
    shown = list(names.values())[:MOST_NAMES_SHOWN]
    return f"Choose from: {', '.join(shown)}{', ...' if len(names) > len(shown) else '.'}"


def find(name: str, known: Iterable[str], what: str) -> str:
    """The known name that `name` stands for."""
    names = list(known)
    for candidate in [name] if name in names else names:
        if fold(candidate) == fold(name):
            return candidate
    raise InputError(f"There is no {what} called {name!r}. {suggest(name, names)}")

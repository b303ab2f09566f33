"""Numbers as a reader should see them, in sentences, tables and charts."""

import math
from collections.abc import Sequence

from ..simcore.contract.outline import Family
from ..simcore.errors import listed
from ..simcore.rules.values import in_words
from .statistics.intervals import Estimate

UNDEFINED = "n/a"
A_SHARE = Family(name="share", title="Share")


def percent(share: float, decimals: int = 1) -> str:
    """Something that happened is never rounded to 0%, nor something that did not to 100%."""
    step = 10.0**-decimals
    if 0 < 100 * share < step / 2:
        return f"<{step:.{decimals}f}%"
    if 0 < 100 * (1 - share) <= step / 2:
        return f">{100 - step:.{decimals}f}%"
    return f"{100 * share:.{0 if share in (0, 1) else decimals}f}%"


def points(share: float) -> str:
    """A difference between two shares. A bare "points" could be taken for a game's score."""
    return counted(round(100 * share, 1), "percentage point")


def points_at_most(share: float) -> str:
    """Rounded up, since it is a promise."""
    return points(math.ceil(1000 * share) / 1000)


def figure(number: float, family: Family) -> str:
    if math.isnan(number):
        return UNDEFINED
    if family.kind == "rate":
        return percent(number)
    return f"{round(number, 2) + 0.0:,.2f}".removesuffix(".00")


def span(estimate: Estimate, family: Family) -> str:
    if math.isnan(estimate.low):
        return UNDEFINED
    low, high = figure(estimate.low, family), figure(estimate.high, family)
    # Such as ">99.9%", which is a range by itself.
    return low if low == high and low[0] in "<>" else f"{low} to {high}"


def counted(count: float, word: str) -> str:
    return f"{count:,.10g} {word}{'' if count == 1 else 's'}"


def first_few(names: Sequence[str], most: int) -> str:
    """As in "a, b and 3 more"."""
    return listed([*names[:most], f"{len(names) - most} more"] if len(names) > most else names)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def code(typed: str) -> str:
    """A path or a command, which a page sets in code style."""
    return f"`{typed}`"


def strategy_name(spec: str) -> str:
    """As in "balanced (noise 5)", for balanced:noise=5."""
    name, _, weights = spec.rpartition(":")
    return (
        f"{name} ({', '.join(in_words(w.replace('=', ' ')) for w in weights.split(','))})"
        if name and "=" in weights
        else spec
    )


def shown(value: object) -> str:
    """A rule value as a user would type it."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _digits(number: float, family: Family) -> str:
    size, decimals = (100 * abs(number), 1) if family.kind == "rate" else (abs(number), 2)
    return f"{size:,.{decimals + (0 < size < 10**-decimals / 2)}f}"


def amount(number: float, family: Family) -> str:
    return _digits(number, family) + (" points" if family.kind == "rate" else "")


def signed(number: float, family: Family) -> str:
    """A share's change is in percentage points."""
    if math.isnan(number):
        return UNDEFINED
    return f"{'+' if number > 0 else '-'}{_digits(number, family)}" if number else "0"


def signed_span(estimate: Estimate, family: Family) -> str:
    """An end too near zero to be written is moved outwards, to the least that can be."""
    if math.isnan(estimate.low):
        return UNDEFINED
    (_, low, high), least = estimate, 0.0001 if family.kind == "rate" else 0.001
    low, high = -least if -least < low < 0 else low, least if 0 < high < least else high
    return f"{signed(low, family)} to {signed(high, family)}"


def with_span(estimate: Estimate, family: Family = A_SHARE) -> str:
    value, ends = figure(estimate.value, family), span(estimate, family)
    is_exact = not estimate.is_defined or estimate.low == estimate.high
    return value if is_exact or ends == value else f"{value} ({ends})"


def change_with_span(change: Estimate, family: Family = A_SHARE) -> str:
    if not change.is_defined:
        return UNDEFINED
    return f"{signed(change.value, family)} ({signed_span(change, family)})"

"""Numbers and yes-or-no answers as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

_DASHES = dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014"), "-")
_CURRENCY = "[$€£¥]"
# "3.000" and "3,000" are left out: either could be three or three thousand.
_WHOLE = re.compile(
    rf"(?P<sign>[+-]?){_CURRENCY}?(?P<late_sign>[+-]?)(?P<digits>[0-9]{{1,18}})"
    rf"(?:[.,](?:0{{1,2}}|0{{4,}}))?{_CURRENCY}?"
)
_ANSWERS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}


def plainly_typed(text: str) -> str:
    """An East Asian keyboard types wide letters. A raised digit is a footnote, so it stays."""
    is_marked = any(unicodedata.decomposition(each).startswith(("<sup", "<sub")) for each in text)
    return text if is_marked else unicodedata.normalize("NFKC", text)


def read_whole_number(given: object) -> int | None:
    if isinstance(given, bool):
        return None
    text = plainly_typed(str(given)).translate(_DASHES).strip()
    text = re.sub(rf"\s*({_CURRENCY}|[+-])\s*", r"\1", text)
    if accounting := re.fullmatch(r"\((.*)\)", text):
        text = f"-{accounting[1]}"
    if re.fullmatch(r"[+-]?[0-9](\.[0-9]{1,15})?[Ee][+-]?[0-9]{1,2}", text):
        number = Decimal(text)
        return int(number) if number == int(number) else None
    match = _WHOLE.fullmatch(text)
    if match is None or (match["sign"] and match["late_sign"]):
        return None
    return int(match["sign"] + match["late_sign"] + match["digits"])


def read_switch(given: object) -> bool | None:
    return _ANSWERS.get(str(given).strip().casefold())

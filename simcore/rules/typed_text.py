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
_DECIMAL = re.compile(
    rf"{_CURRENCY}?(?P<number>[+-]?([0-9]+[.,]?|[.,][0-9])[0-9]*([Ee][+-]?[0-9]{{1,2}})?)"
    rf"(?P<percent>%?){_CURRENCY}?"
)
_ANSWERS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
# What a table may hold as well: marks, and a checkbox as Excel exports it in other languages.
_MARKS = {
    **dict.fromkeys((*"x\u00d7✓✔☑☒✅√", "wahr", "vrai", "verdadero", "vero"), True),
    **dict.fromkeys((*"☐❌", "falsch", "faux", "falso"), False),
}
_NOTHING = re.compile(r"-*|n/a|n\.a\.?")
_TIMES = re.compile(r"(?i)^[x\u00d7] ?(?=\d)|(?<=\d) ?([x\u00d7]|cop(y|ies)|cards?|pcs\.?)$")
_AROUND_A_NUMBER = re.compile(r"([^\w$€£¥+\u2212-]*)(\W*[0-9]+(?:[.,][0-9]+)?)(\D*)")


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


def read_decimal(given: object) -> float | None:
    """With a point or a comma, or as a percentage. "1,500" is left out, as it could be either."""
    text = plainly_typed(str(given)).translate(_DASHES).replace(" ", "")
    match = _DECIMAL.fullmatch(text)
    if match is None or re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", match["number"]):
        return None
    return float(Decimal(match["number"].replace(",", ".")) / (100 if match["percent"] else 1))


def read_switch(given: object) -> bool | None:
    return _ANSWERS.get(str(given).strip().casefold())


def read_mark(cell: str) -> bool | None:
    """A yes or a no in a table, where it may also be a cross, a tick or a checkbox."""
    return _MARKS.get(cell.casefold().rstrip("\ufe0f"), read_switch(cell))


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, a dash or N/A."""
    return _NOTHING.fullmatch(cell.translate(_DASHES).casefold()) is not None


def plain_count(cell: str) -> str:
    """A count without the words around it: "3" for "3x", "x3" or "3 copies"."""
    return _TIMES.sub("", cell)


def split_unit(cell: str) -> tuple[str, str]:
    """A number and its unit, which is a word after it or an icon beside it: "2 Gold" or "⭐2"."""
    match = _AROUND_A_NUMBER.fullmatch(cell)
    unit = (match[1] + match[3]).strip(" .") if match else ""
    # Letters, icons, and the marks and joiners that they are built from.
    kinds = ("L", "M", "So", "Cf", "Zs")
    if match and unit and all(unicodedata.category(each).startswith(kinds) for each in unit):
        return match[2], unit
    return cell, ""


def squashed(text: str) -> str:
    """Only the letters and digits, so that "Banned by", "banned_by" and "bannedBy" are equal."""
    return "".join(filter(str.isalnum, text.casefold()))

"""The kinds of value that only a designer's game has: decimal numbers, texts and tags."""

import re
from dataclasses import dataclass
from typing import Any

from ..compiled.checked.names import name_key
from ..compiled.records import Record, array
from ..errors import InputError, fold
from .typed_text import read_decimal
from .values import Value

MOST_TAGS = 8
_BETWEEN_TAGS = re.compile(r"[,;|/\n]")


@dataclass(frozen=True, kw_only=True)
class Decimal(Value):
    """A number that need not be whole. A rule book holds a fraction as text, to keep it exact."""

    low: float
    high: float

    @property
    def allowed(self) -> str:
        return f"{self.low:g} to {self.high:g}"

    def parse(self, given: object) -> int | str:
        number = read_decimal(given)
        if number is None:
            raise InputError(f"must be a number such as 1.5, from {self.allowed}; not {given!r}.")
        if not self.low <= number <= self.high:
            raise InputError(f"must be from {self.allowed}, not {number:g}.")
        return int(number) if number.is_integer() else f"{number:.15g}"

    @property
    def zero(self) -> int | None:
        return 0 if self.low <= 0 <= self.high else None

    def stored(self, value: Any) -> float:
        return float(value or 0)


@dataclass(frozen=True, kw_only=True)
class Text(Value):
    optional: bool = True

    @property
    def allowed(self) -> str:
        return "any text"

    def parse(self, given: object) -> str:
        return " ".join(str(given).split())

    def texts(self, value: Any) -> list[str]:
        return [value] if value else []

    def stored(self, value: Any) -> Any:
        return name_key(value or "")


class TagList(Record):
    count: int
    items: list[int] = array(MOST_TAGS)


@dataclass(frozen=True, kw_only=True)
class Tags(Text):
    @property
    def allowed(self) -> str:
        return f"up to {MOST_TAGS} tags with commas between them"

    def parse(self, given: object) -> str:
        tags = self.texts(given)
        if len(tags) > MOST_TAGS:
            raise InputError(f"has {len(tags)} tags, and the limit is {MOST_TAGS}.")
        return ", ".join(tags)

    def texts(self, value: Any) -> list[str]:
        parts = (" ".join(part.split()) for part in _BETWEEN_TAGS.split(str(value or "")))
        return list({fold(part): part for part in parts if part}.values())

    def stored(self, value: Any) -> TagList:
        keys, stored = list(map(name_key, self.texts(value))), TagList()
        stored.count, stored.items[: len(keys)] = len(keys), keys
        return stored

"""What a run measured, in words and plain data.

It is stored in the manifest, so that a report needs nothing but the run folder.
"""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from ..errors import InputError

Section = Literal["outcome", "fairness", "strategies", "roles", "length", "course", "cards", "play"]


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True)

    def model_dump_json(self, **options: Any) -> str:
        try:
            return super().model_dump_json(**options)
        except ValueError:
            odd = re.search(r"'[^']*\\ud[c-f][^']*'", repr(self))
            if odd is None:
                raise
            raise InputError(
                f"The name {odd[0]} is not UTF-8, so it cannot be stored with the results. "
                "Rename that file or folder."
            ) from None


class Ending(Stored):
    name: str
    label: str
    disaster: bool = False


class Line(Stored):
    """A level worth marking on a curve, such as where the planet collapses."""

    value: int
    label: str


class Curve(Stored):
    """The field `name` of the game's point record, round by round.

    A `per_seat` curve is split into winners and the rest, and any other by ending.
    """

    name: str
    title: str
    lines: tuple[Line, ...] = ()
    per_seat: bool = False


class Alarm(Stored):
    """Makes a finding of a rate that lies beyond `level`.

    `text` is completed with {label} and {value}. It may open with a heading and a colon.
    """

    side: Literal["above", "below"]
    level: float
    text: str

    @property
    def heading(self) -> str:
        heading, colon, _ = self.text.partition(": ")
        return heading if colon and "{" not in heading else ""


class Family(Stored):
    """The metric `name`, or with labels the metrics `name.LABEL`: each one a ratio of two sums.

    A `rate` lies from 0 to 1; a `mean` is any average. `axis` says what the number is. With
    `grid`, the labels fill rows of that width and are drawn as a heat map. A family with no
    `section` is not drawn by itself. `label_titles` words the labels that are not plain names.
    """

    name: str
    title: str
    kind: Literal["rate", "mean"] = "rate"
    labels: tuple[str, ...] | None = None
    label_titles: dict[str, str] = {}
    axis: str = ""
    note: str = ""
    section: Section | None = None
    ranked: bool = True
    grid: int | None = None
    alarms: tuple[Alarm, ...] = ()

    def title_of(self, label: str) -> str:
        return self.label_titles.get(label, label)

    @property
    def metrics(self) -> list[str]:
        if self.labels is None:
            return [self.name]
        return [f"{self.name}.{label}" for label in self.labels]


class Grouping(Stored):
    """A way to sort seats, such as by strategy. `holder` names one: "A player with {label}"."""

    name: str
    title: str
    holder: str
    section: Section


@dataclass(frozen=True)
class Companion:
    """A neighbouring set-up that the report also plays, such as another player count.

    Companions with one `topic` are drawn side by side.
    """

    topic: str
    label: str
    players: int | None = None
    changes: dict[str, int | bool | str] = field(default_factory=dict)


class Outline(Stored):
    title: str
    competitive: bool
    stand_ins: str
    round_word: str
    score_word: str
    win_text: str
    contest: str = ""
    endings: tuple[Ending, ...]
    curves: tuple[Curve, ...]
    groupings: tuple[Grouping, ...]
    families: tuple[Family, ...]
    companions: tuple[Companion, ...]

    def of_credit(self, noun: str) -> str:
        """A noun such as "wins", worded for what credit measures."""
        return f"{self.contest} {noun}".strip()

"""How far a finding carries: to other plausible cards, and to other kinds of player."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy.special import stdtr

from ....simcore.errors import listed
from ...experiments.lab.stored import Design
from ..estimates import Estimates
from ..findings import Finding
from ..intervals import ALPHA, Estimate
from ..wording import counted, percent
from .answer import Answer, Rows
from .differences import negated
from .effects import Effect
from .measured import Measured

FOLDER = ROBUST = "robust"
DRAW, TABLE = "card set", "table"
_MOST_STALLS = 0.5
_FEWEST_TO_BLAME = 10
_MOST_BLAMED = 2
_MOST_RIVALS = 3
_KINDS_OF_GAME = (
    ("rounds.mean", "shorter games", "longer games"),
    ("win_rate", "fewer wins", "more wins"),
)

Standing = Literal["holds", "fails", "unclear", "undefined"]


@dataclass(frozen=True)
class Claim:
    """A finding, put so that it can be tested again: `excess` is more than `tolerance`."""

    excess: Callable[[Measured], Estimate]
    tolerance: float

    def standing(self, arm: Measured) -> Standing:
        excess = self.excess(arm)
        if not excess.is_defined:
            return "undefined"
        if excess.value > self.tolerance and excess.low > 0:
            return "holds"
        return "fails" if excess.high <= self.tolerance else "unclear"


def same_way(effect: Effect) -> Claim:
    def excess(arm: Measured) -> Estimate:
        change = arm.difference(effect.metric)
        return change if effect.plain.value > 0 else negated(change)

    return Claim(excess, effect.tolerance)


class Robustness:
    """The retrials of one `variant`, or of the rules alone."""

    def __init__(
        self, design: Design, arms: Sequence[Measured], variant: int | None = None
    ) -> None:
        self._asked: Mapping[str, Any] = design.asked[ROBUST]
        own = [arm for arm in arms if ROBUST in arm.tags and arm.tags.get("variant") == variant]
        self._sides = {arm: arm if variant is None else arm.reference for arm in own}
        drawn = [arm for arm in own if arm.tags[ROBUST] == DRAW]
        self.draws = [a for a in drawn if self._sides[a]["end.stalled"].value <= _MOST_STALLS]
        self.tables = [arm for arm in own if arm.tags[ROBUST] == TABLE]
        self._set_aside = self._asked["refused"] + len(drawn) - len(self.draws)

    def marked(self, finding: Finding, claim: Claim) -> Finding:
        # A finding may mention other metrics in passing, and only its own is tested again.
        subject = f"The result for {finding.metric}"
        sentences = list(self._for_cards(claim, subject))
        sentences += self._for_tables(claim, "It" if sentences else subject)
        return Finding(finding.metric, " ".join([finding.text, *sentences]), finding.size)

    def ranking(self, metric: str, highest: bool) -> str:
        """How often `metric` is at that end of its family, and what else is."""
        known = [arm for arm in self.draws if arm.at(metric).is_defined]
        if not known:
            return ""
        family, pick = known[0].family_of(metric), max if highest else min
        ends = Counter[str]()
        for arm in known:
            labels = [m for m in arm.families[family.name].metrics if arm.at(m).is_defined]
            ends[pick((arm[m].value, m) for m in labels)[1]] += 1
        names = {m: m.removeprefix(f"{family.name}.") for m in (metric, *ends)}
        if family.name.endswith(".seat"):
            names = {m: f"Seat {name}" for m, name in names.items()}
        own = ends.pop(metric, 0)
        rivals = [f"{names[m]} in {count}" for m, count in ends.most_common(_MOST_RIVALS)]
        rivals += ["others in the rest"] * (len(ends) > _MOST_RIVALS)
        return (
            f"{names[metric]} comes out {'highest' if highest else 'lowest'} in {own} of the "
            f"{len(known)} card sets{f' ({listed(rivals)})' * bool(rivals)}."
        )

    def _for_cards(self, claim: Claim, subject: str) -> Iterator[str]:
        if not self.draws:
            return
        standings = [claim.standing(arm) for arm in self.draws]
        words: dict[Standing, str] = {
            "fails": "not for {}",
            "unclear": "too noisy to tell for {}",
            "undefined": "no value for {}",
        }
        rest = [text.format(n) for key, text in words.items() if (n := standings.count(key))]
        yield (
            f"{subject} holds for {standings.count('holds')} of {len(standings)} plausible card "
            + "sets"
            + (f" ({'; '.join(rest)})." if rest else ".")
        )
        if "fails" in standings and (blamed := self.blamed(claim)):
            yield f"It depends on our guess for {listed(blamed)}."

    def _for_tables(self, claim: Claim, subject: str) -> Iterator[str]:
        words = {
            "holds": "holds with",
            "fails": "does not hold with",
            "unclear": "is too noisy to tell with",
        }
        standings = {self._sides[arm].label: claim.standing(arm) for arm in self.tables}
        if len(standings) > 1 and set(standings.values()) == {"holds"}:
            yield f"{subject} holds for all {len(standings)} other kinds of table."
        elif parts := [
            f"{text} {listed(labels, 'and with')}"
            for key, text in words.items()
            if (labels := [label for label in standings if standings[label] == key])
        ]:
            yield f"{subject} {'; it '.join(parts)}."

    def blamed(self, claim: Claim) -> list[str]:
        """The guesses that go with the finding's size by more than luck, among all of them."""
        known = [arm for arm in self.draws if claim.excess(arm).is_defined]
        if len(known) < _FEWEST_TO_BLAME:
            return []
        sizes = _ranks([claim.excess(arm).value for arm in known])
        guesses = zip(*(self._sides[arm].tags["values"] for arm in known), strict=True)
        contrasts = [
            (path, contrast)
            for path, values in zip(self._asked["redrawn"], guesses, strict=True)
            for contrast in _contrasts(values)
        ]
        chances: dict[str, float] = {}
        for path, contrast in contrasts:
            chance = _chance_of(sizes, contrast) * len(contrasts)
            if chance < ALPHA:
                chances[path] = min(chance, chances.get(path, 1.0))
        return sorted(chances, key=lambda path: chances[path])[:_MOST_BLAMED]

    @property
    def notes(self) -> list[str]:
        asked, notes = self._asked, []
        if asked["redrawn"]:
            notes.append(
                f"{counted(len(asked['redrawn']), 'assumed value')} redrawn within their plausible "
                f"ranges gave {counted(len(self.draws), 'card set')}"
                + f"; {self._set_aside} more were set aside as unplayable" * bool(self._set_aside)
                + "."
            )
        else:
            notes.append("No assumed value has a range to be redrawn in, so only players varied.")
        if asked["fixed"]:
            held = f" ({len(asked['held'])} because the change sets them)" * bool(asked["held"])
            notes.append(f"{counted(asked['fixed'], 'assumed value')} stayed as they are{held}.")
        if self.draws:
            wins, lengths = self._across("win_rate"), self._across("rounds.mean")
            notes.append(
                f"Across those card sets, win_rate runs from {percent(wins[0])} to "
                f"{percent(wins[-1])} (median {percent(wins[len(wins) // 2])}), and rounds.mean "
                f"from {lengths[0]:,.1f} to {lengths[-1]:,.1f}."
            )
        return notes

    def _across(self, metric: str) -> list[float]:
        return sorted(self._sides[arm][metric].value for arm in self.draws)

    def unlike(self, own: Estimates) -> list[str]:
        """A caution, if the rules as they stand lie to one side of every card set."""
        if len(self.draws) < _FEWEST_TO_BLAME:
            return []
        ways = []
        for metric, less, more in _KINDS_OF_GAME:
            drawn, (_, low, high) = self._across(metric), own[metric]
            ways += [less] * (drawn[-1] < low) + [more] * (drawn[0] > high)
        caution = (
            f"Every one of those card sets gives {listed(ways)} than these rules do, so they say "
            "little about other cards that would keep the game as it is."
        )
        return [caution] if ways else []

    def rows(self, finding: Finding, claim: Claim) -> Rows:
        return [
            {"metric": finding.metric, "variant": arm.number, "with": self._sides[arm].label}
            | dict(zip(("size", "low", "high"), claim.excess(arm), strict=True))
            | {"standing": claim.standing(arm)}
            for arm in (*self.draws, *self.tables)
        ]


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = np.sort(values)
    ends = np.searchsorted(ordered, values), np.searchsorted(ordered, values, "right")
    return [float(rank) for rank in np.mean(ends, axis=0)]


def _contrasts(values: Sequence[Any]) -> list[list[float]]:
    if all(isinstance(value, int) for value in values):
        return [[float(value) for value in values]]
    return [[float(value == choice) for value in values] for choice in dict.fromkeys(values)]


def _chance_of(left: Sequence[float], right: Sequence[float]) -> float:
    """Of so strong a correlation between unrelated things."""
    if len(set(left)) < 2 or len(set(right)) < 2:
        return 1.0
    r, freedom = abs(float(np.corrcoef(left, right)[0, 1])), len(left) - 2
    return 2 * float(stdtr(freedom, -r * math.sqrt(freedom / max(1 - r * r, 1e-12))))


def robust_method(games: int) -> str:
    return (
        f"Each card set and kind of table played {games:,} other games. A finding holds there if "
        "it is again past its tolerance, in the same direction, with a 95% interval that rules "
        "out luck. The plausible ranges are our guesses too; the real cards may lie outside them."
    )


def answer(design: Design, arms: Sequence[Measured]) -> Answer:
    """For the folder inside a run. The run's own report marks its findings from it."""
    rows = [
        {"variant": arm.number, "with": arm.label, "metric": metric, **estimate._asdict()}
        for arm in arms
        for metric, (_, estimate) in arm.described.items()
    ]
    return Answer(
        title="other cards and players",
        overview="The findings that these games test are in the report of the run, one folder up.",
        findings=[],
        notes=Robustness(design, arms).notes,
        method=[robust_method(arms[0].games)],
        brief=[],
        tables={"metrics": rows},
    )

"""The figures beside the rules, picked out of a job's totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from ....simcore.contract.outline import Ending, Family, Line
from ...formatting import capitalised, figure, signed, signed_span, span
from ...reports.document import FEWEST_GAMES
from ...statistics.balance import Balance, BalanceTest, fairness_family
from ...statistics.curves import spread_by_round
from ...statistics.effects import Effect, headline_metrics
from ...statistics.intervals import Estimate
from ...statistics.measured import Measured

BEFORE, AFTER = "Before", "After"
# A few stalled games would otherwise squeeze all the others into a corner.
_SMALLEST_SHARE = 0.03
_MOST_COURSES = 3


@dataclass(frozen=True)
class Reading:
    estimate: Estimate
    text: str
    interval: str


@dataclass(frozen=True)
class Figure:
    """One metric. It has a `verdict` only in a finished comparison.

    `games_like` are the arguments with which `find` lists games that it counts.
    """

    metric: str
    title: str
    is_share: bool
    after: Reading
    before: Reading | None = None
    change: Reading | None = None
    verdict: str = ""
    games_like: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Fairness:
    """The verdict on one group, such as the seats, and the one of them that is furthest from fair.

    Its interval is corrected for all that was checked, and `reference` is what it should be.
    """

    verdict: str
    furthest: str
    reading: Reading
    reference: str


@dataclass(frozen=True)
class Panel:
    """The endings, or the wins of each member of a `group`, such as each seat.

    `family` names its metrics in a goal. Where players compete, `fair` is each one's fair share.
    """

    title: str
    figures: list[Figure]
    group: str = ""
    family: str = ""
    fair: float = 0.0
    fairness: Fairness | None = None

    @property
    def longest(self) -> float:
        """The share that fills a bar. It moves in steps, so that bars do not twitch."""
        readings = (each for figure in self.figures for each in (figure.before, figure.after))
        highs = [each.estimate.high for each in readings if each and each.estimate.is_defined]
        return 0.5 if max(highs, default=1) <= 0.5 and self.fair <= 0.5 else 1.0


@dataclass(frozen=True)
class Course:
    """For each side, a row for each round: its number, lower quartile, median, upper quartile."""

    title: str
    lines: Sequence[Line]
    sides: dict[str, list[tuple[int, int, int, int]]]


@dataclass(frozen=True)
class Figures:
    """`lengths` gives, for each side, the share of the games that lasted each number of rounds."""

    games: int
    round_word: str
    headlines: list[Figure]
    panels: list[Panel]
    courses: list[Course]
    lengths: dict[str, dict[int, float]]

    @property
    def by_metric(self) -> dict[str, Figure]:
        rows = (figure for panel in self.panels for figure in panel.figures)
        return {figure.metric: figure for figure in (*self.headlines, *rows)}


def figures_of(arms: Sequence[Measured], effects: Mapping[str, Effect] | None = None) -> Figures:
    """`arms` are one rule set, or the baseline and a variant.

    Only a finished job gives `effects`, which are empty for one rule set. Only it gets verdicts.
    """
    arm, outline = arms[-1], arms[-1].outline
    sides = dict(zip((BEFORE, AFTER)[-len(arms) :], arms, strict=True))

    def of(metric: str, title: str, **games_like: str) -> Figure:
        family = arm.family_of(metric)
        after = _reading(arm.at(metric), family)
        found = Figure(metric, title, family.kind == "rate", after, games_like=games_like)
        if BEFORE not in sides or metric not in arms[0].described:
            return found
        change = arm.difference(metric)
        return replace(
            found,
            before=_reading(arms[0].at(metric), family),
            change=Reading(change, signed(change.value, family), signed_span(change, family)),
            verdict=effects[metric].verdict if effects else "",
        )

    titles = {
        "win_rate": outline.win_text,
        "rounds.mean": f"Length in {outline.round_word}s",
        "seat_gap": "Best seat's lead over the worst",
    }
    endings = [of(f"end.{end.name}", end.label, ending=end.name) for end in _endings(arms)]
    panels = [Panel("How games end", endings)]
    tests = {} if effects is None else {each.family.name: each for each in Balance(arm).fairness}
    fair = 1 / arm.players if outline.competitive else 0.0
    for grouping in outline.groupings:
        family = fairness_family(arm, grouping)
        if family and family.labels:
            can_find = grouping.name in ("seat", "role", "strategy")
            rows = [
                of(
                    metric,
                    capitalised(arm.label_of(metric)),
                    **{"winner": label} if can_find else {},
                )
                for metric, label in zip(family.metrics, family.labels, strict=True)
            ]
            fairness = _fairness(arm, tests[family.name]) if tests else None
            panels.append(Panel(family.title, rows, grouping.title, family.name, fair, fairness))
    return Figures(
        arm.games,
        outline.round_word,
        [of(metric, titles[metric]) for metric in headline_metrics(outline)],
        panels,
        _courses(sides),
        {name: _lengths(each) for name, each in sides.items()},
    )


def _reading(estimate: Estimate, family: Family) -> Reading:
    return Reading(estimate, figure(estimate.value, family), span(estimate, family))


def _fairness(arm: Measured, test: BalanceTest) -> Fairness | None:
    if not test.findings:
        return None
    label = next(iter(test.beyond or test.findings))
    return Fairness(
        test.verdict,
        capitalised(arm.label_of(test.findings[label].subject)),
        _reading(test.estimates[label], test.family),
        figure(test.references[label].value, test.family),
    )


def _endings(arms: Sequence[Measured]) -> list[Ending]:
    """Those that any game has had, with stalling last."""
    stalled, *others = arms[-1].outline.endings
    return [
        end
        for end in (*others, stalled)
        if any(arm.at(f"end.{end.name}").value > 0 for arm in arms)
    ]


def _courses(sides: Mapping[str, Measured]) -> list[Course]:
    arm = sides[AFTER]
    fewest = min(max(FEWEST_GAMES, _SMALLEST_SHARE * arm.games), arm.games / 2)
    return [
        Course(
            curve.title,
            curve.lines,
            {
                name: spread_by_round(each.totals.histograms[key])
                .filter(pl.col("count") >= fewest * (arm.players if curve.per_seat else 1))
                .select("round", "p25", "median", "p75")
                .rows()
                for name, each in sides.items()
                if key in each.totals.histograms
            },
        )
        for curve in arm.outline.curves[:_MOST_COURSES]
        if (key := f"curve.{curve.name}") in arm.totals.histograms
    ]


def _lengths(arm: Measured) -> dict[int, float]:
    return {rounds: count / arm.games for rounds, count in sorted(arm.counts("rounds").items())}

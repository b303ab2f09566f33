"""Whether better play wins more: each rung of the ladder against the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

from .....simcore.contract.outline import Family
from .....simcore.errors import listed
from ...findings import Finding
from ...intervals import Estimate
from ...wording import percent, points, points_at_most
from ..answer import Answer, columns
from ..effects import SHARE_TOLERANCE, signed_span
from ..measured import Measured
from .contrasts import Contrast, Rate, advice, at_most, correlation
from .luck import Replayed, from_zero, luck_finding, luck_notes, telling
from .tables import RATE, games_played, games_won, share_of_wins, wins_a_game, with_span

RATIO = Family(name="ratio", title="", kind="mean")


@dataclass(frozen=True)
class Rung:
    """One player among others where players compete, and otherwise a whole team."""

    arm: Measured

    @property
    def label(self) -> str:
        return str(next(iter(self.arm.tags["seats"])))

    @cached_property
    def rate(self) -> Rate:
        is_contest = self.arm.outline.competitive
        return share_of_wins(self.arm, self.label) if is_contest else games_won(self.arm)

    @property
    def ratio(self) -> Estimate:
        """To the fair share."""
        return Estimate(*(each * self.arm.players for each in self.rate.plain))

    @property
    def told(self) -> str:
        if self.arm.outline.competitive:
            wins = self.arm.outline.of_credit("wins")
            return f"takes {with_span(self.ratio, RATIO)} times its fair share of {wins}"
        return f"wins {with_span(self.rate.plain)} of games"

    def over(self, other: "Rung", tests: int) -> Contrast:
        shared = correlation(self.arm, other.arm)
        return Contrast(self.rate, other.rate, tests, SHARE_TOLERANCE, shared)

    def row(self) -> dict[str, Any]:
        row = {"variant": self.arm.number, "rung": self.label, "games": self.arm.games}
        row |= self.rate.plain._asdict()
        if self.arm.outline.competitive:
            row |= columns("ratio", self.ratio)
            row |= columns("wins_a_game", wins_a_game(self.arm, self.label).plain)
            row |= columns("games_won", games_won(self.arm).plain)
        return row


@dataclass(kw_only=True)
class Ladder(Answer):
    rungs: Sequence[Rung]
    standard: Rung
    among_random: Rung | None
    replays: Sequence[Replayed]


def ladder_answer(arms: Sequence[Measured], labels: Sequence[str]) -> Ladder:
    def tagged(tag: str) -> dict[Any, Measured]:
        return {arm.tags[tag]: arm for arm in arms if tag in arm.tags}

    rungs = [Rung(tagged("rung")[label]) for label in labels]
    (standard,) = map(Rung, tagged("standard").values())
    among_random = next(map(Rung, tagged("among_random").values()), None)
    replays = [Replayed(arm) for arm in tagged("replay").values()]
    pairs = list(combinations(rungs, 2))
    climbs = {(low, high): high.over(low, len(pairs)) for low, high in pairs}
    falls = {pair: each for pair, each in climbs.items() if each.verdict == "lower"}
    others = [rung for rung in rungs if rung != standard]
    leads = {rung: rung.over(standard, len(others)) for rung in others}
    searching = {rung: each for rung, each in leads.items() if rung.arm.tags["budget"]}
    luck = telling(replays)
    tables = {
        "ladder": [rung.row() | (leads[rung].row() if rung in leads else {}) for rung in rungs],
        "deal_share": [each.row() for each in replays],
    }
    steps = [{"from": a.label, "to": b.label, **each.row()} for (a, b), each in climbs.items()]
    return Ladder(
        title="skill and luck",
        played=games_played(arms),
        overview=_overview(rungs, climbs, falls),
        findings=[
            *_falls(falls),
            *_skill(standard, among_random, searching),
            *([luck_finding(luck, replays)] if luck else []),
        ],
        notes=[*_doubts(rungs, climbs, standard, searching), *luck_notes(replays)],
        method=[
            "Every rung starts on the same deals, and is compared with each other on them. One is "
            f"above another if it is more than {points(SHARE_TOLERANCE)} higher, and still "
            f"higher after allowing for the {len(pairs)} pairs (against {standard.label}, for the "
            f"{len(others)} other rungs).",
            "The deal's share is the part of the variance of the result that two plays of one deal "
            "have in common. It holds for the players named, and not for the game whoever plays.",
        ],
        brief=list(_brief(rungs, standard, leads, replays)),
        tables=tables
        | {"steps": steps, "among_random": [among_random.row()] if among_random else []},
        json=tables
        | {
            "standard": standard.row(),
            "among_random": among_random.row() if among_random else None,
            "falls": [step for step in steps if step["verdict"] == "lower"],
            "deal_decides": luck.row() if luck else None,
        },
        rungs=rungs,
        standard=standard,
        among_random=among_random,
        replays=replays,
    )


Climbs = dict[tuple[Rung, Rung], Contrast]


def _needs_more_games(contrast: Contrast) -> bool:
    """Where nobody has won, there is no telling how many would do."""
    return contrast.verdict == "unclear" and contrast.plain.is_defined


def _overview(rungs: Sequence[Rung], climbs: Climbs, falls: Climbs) -> str:
    if not climbs:
        return f"One rung makes no ladder, so {rungs[0].label} is only measured."
    if falls:
        fallen = listed(dict.fromkeys(high.label for _, high in falls))
        return f"The ladder falls: a lower rung does better than {fallen}."
    if any(each.verdict == "higher" for each in climbs.values()):
        rises = sum(climbs[step].verdict == "higher" for step in pairwise(rungs))
        steps = f", and it clearly rises at {rises} of its {len(rungs) - 1} steps"
        return f"Better play wins more: the ladder never significantly falls{steps * bool(rises)}."
    if unclear := [each for each in climbs.values() if _needs_more_games(each)]:
        return f"Too noisy to tell whether better play wins more. {advice(unclear)}"
    if barren := [rung.label for rung in rungs if not rung.rate.plain.is_defined]:
        return f"The rungs cannot be ranked: nobody won a game with {listed(barren, 'or')}."
    return f"The ladder is flat: no two rungs are more than {at_most(climbs.values())} apart."


def _falls(falls: Climbs) -> Iterator[Finding]:
    """For each rung that falls, the furthest that it does."""
    deepest = {high: (low, each) for (low, high), each in _shallowest_first(falls)}
    for high, (low, each) in deepest.items():
        text = f"{high.label} {high.told}, while {low.label}, a lower rung, {low.told}."
        yield Finding(high.arm.tags["metric"], text, -each.plain.value)


def _shallowest_first(falls: Climbs) -> list[tuple[tuple[Rung, Rung], Contrast]]:
    return sorted(falls.items(), key=lambda fall: -fall[1].plain.value)


def _skill(
    standard: Rung, among_random: Rung | None, searching: dict[Rung, Contrast]
) -> Iterator[Finding]:
    if among_random:
        lead = among_random.over(standard, 1)
        if lead.verdict in ("higher", "lower"):
            text = f"Alone among random players, {standard.label} {among_random.told}."
            yield Finding(among_random.arm.tags["metric"], text, abs(lead.plain.value))
    for rung, lead in searching.items():
        if lead.verdict in ("higher", "lower"):
            verb = "beats" if lead.verdict == "higher" else "loses to"
            text = f"{rung.label} {verb} {standard.label} beyond the interval: "
            if rung.arm.outline.competitive:
                text += f"alone among them, it {rung.told}."
            else:
                text += (
                    f"it {rung.told} against {percent(standard.rate.plain.value)}, a difference "
                    f"of {signed_span(lead.widened, RATE)} points."
                )
            yield Finding(rung.arm.tags["metric"], text, abs(lead.plain.value))


def _doubts(
    rungs: Sequence[Rung], climbs: Climbs, standard: Rung, searching: dict[Rung, Contrast]
) -> Iterator[str]:
    for rung, lead in searching.items():
        if lead.verdict == "even":
            yield f"{rung.label} is within {at_most([lead])} of {standard.label}."
    if unclear := {rung.label: each for rung, each in searching.items() if _needs_more_games(each)}:
        who = listed(unclear, "or")
        yield (
            f"Too noisy to tell whether {who} beats {standard.label}. {advice(unclear.values())} "
            "Search is slow, so name only the rungs that you need (-s)."
        )
    hidden = {
        high.label: -step.widened.low
        for low, high in pairwise(rungs)
        if (step := climbs[low, high]).verdict == "unclear" and step.widened.low < -SHARE_TOLERANCE
    }
    if hidden:
        yield (
            f"These games could miss a fall of up to {points_at_most(max(hidden.values()))} on "
            f"the step to {listed(hidden, 'or')}."
        )


def _brief(
    rungs: Sequence[Rung], standard: Rung, leads: dict[Rung, Contrast], replays: Sequence[Replayed]
) -> Iterator[list[str]]:
    is_contest = standard.arm.outline.competitive
    result = f"Times its fair share among {standard.label}" if is_contest else "Games won"
    yield ["Rung", "Games", f"{result} (95% interval)", f"Against {standard.label}", "Deal decides"]
    shares = {
        each.players: percent(from_zero(each.share).value, 0)
        for each in replays
        if each.share.is_defined and each.plays_differently
    }
    for rung in rungs:
        yield [
            rung.label,
            f"{rung.arm.games:,}",
            with_span(rung.ratio, RATIO) if is_contest else with_span(rung.rate.plain),
            leads[rung].verdict if rung in leads else "",
            shares.get(rung.label, ""),
        ]

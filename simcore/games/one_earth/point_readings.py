"""What the reports add for the modes with victory points."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...contract.outline import Alarm, Companion, Family
from ...contract.readings import Measure, Records, ScoreSheet
from ...contract.records import STALLED
from ...rules.ruleset import RuleSet
from ...rules.values import spelling
from .rules import Difficulty, Play, Rules
from .scoring import Line
from .state import End, Standing

_LINE_TITLES = {
    "trigger": "Reaching the target first",
    "prosperity": "Prosperity",
    "emissions": "Emissions",
    "technology": "Technology",
    "policy": "Climate Policy",
    "diplomacy": "Diplomacy",
    "currency": "Unspent currency",
    "livability": "Livability",
    "leader": "Leader's bonus",
}
SCORE_SHEET = ScoreSheet(tuple(_LINE_TITLES[spelling(line)] for line in Line), "sheets")


def _winners(tallies: Records, outcomes: Records) -> NDArray[Any]:
    counts: NDArray[Any] = np.count_nonzero(outcomes["win"], axis=1)
    return counts


def _where_points_come_from(players: int) -> Iterator[Measure]:
    labels = tuple(map(spelling, Line))
    for name, who, count, per in (
        ("winner_points", "winners'", "winners_points", _winners),
        (
            "points",
            "the players'" if players > 1 else "the player's",
            "points",
            lambda tallies, _: np.full(len(tallies), players),
        ),
    ):
        family = Family(
            name=name,
            title=f"Where {who} victory points come from",
            kind="mean",
            labels=labels,
            label_titles=_LINE_TITLES,
            axis="Mean victory points of one player",
            section="play",
        )
        yield Measure(family, count, per)
    hoarding = Alarm(
        side="above",
        level=0.4,
        text="Hoarding wins: unspent currency is {value} of winners' points",
    )
    family = Family(
        name="currency_point_share",
        title="Winners' points that are unspent currency",
        section="play",
        alarms=(hoarding,),
    )
    yield Measure(
        family,
        lambda tallies, _: tallies["winners_points"][:, Line.CURRENCY],
        lambda tallies, _: tallies["winners_points"].clip(0).sum(axis=1),
    )


def _powers(rules: RuleSet) -> Measure:
    record, roles = rules.record, np.arange(len(rules.roles))
    has_uses = np.array([record.leaders[record.leader_row[role]].uses > 0 for role in roles])
    family = Family(
        name="power_used",
        title="How often each once-a-game power is used",
        labels=rules.roles,
        axis="Share of that Leader's games",
        section="roles",
        alarms=(
            Alarm(
                side="below",
                level=0.05,
                text="The {label} finds a use for their power in only {value} of their games",
            ),
        ),
    )
    return Measure(family, "power_used", lambda tallies, _: tallies["in_play"][:, roles] & has_uses)


def _resolutions(names: tuple[str, ...]) -> Iterator[Measure]:
    def proposed(tallies: Records, outcomes: Records) -> NDArray[Any]:
        return tallies["standing"][:, : len(names)] >= Standing.PASSED

    def passed(tallies: Records, outcomes: Records) -> NDArray[Any]:
        flags: NDArray[Any] = tallies["standing"][:, : len(names)] == Standing.PASSED
        return flags

    for name, title, axis, count, per in (
        ("resolution_proposed", "is proposed", "Share of games", proposed, None),
        ("resolution_passed", "passes", "Share of the times that it is proposed", passed, proposed),
    ):
        title = f"How often each Resolution {title}"
        yield Measure(
            Family(name=name, title=title, labels=names, axis=axis, section="cards"), count, per
        )


_SELF_DEFEAT = Family(
    name="proposer_votes_no_rate",
    title="Resolutions that their own proposer votes against",
    section="play",
    alarms=(
        Alarm(
            side="above",
            level=0.25,
            text="{value} of Resolutions are opposed by their proposer, who is paid if they fail",
        ),
    ),
)
_CLOSE_VOTES = Family(
    name="close_vote_rate",
    title="Votes on a Resolution that the sealed bids could turn",
    section="play",
    alarms=(
        Alarm(
            side="below",
            level=0.05,
            text="The sealed bids hardly matter: only {value} of votes are close enough to turn",
        ),
    ),
)
_SHARING = Family(
    name="technology_shared_rate",
    title="Chances to share a Technology that are taken",
    section="play",
    alarms=(
        Alarm(
            side="below",
            level=0.05,
            text="Technologies are hardly ever shared: players take only {value} of their chances "
            "to share one, since they get nothing in return",
        ),
    ),
)


def _is_collapse(outcomes: Records) -> NDArray[Any]:
    return np.isin(outcomes["end"], (End.EMISSIONS, End.CRITICAL_EVENTS))


def _victories(record: Rules) -> Iterator[Measure]:
    def outcome(name: str, title: str) -> Family:
        return Family(name=name, title=title, section="outcome")

    if record.mode == Play.SOLO:
        yield Measure(
            outcome("general_at_target_rate", "The General reaches the Prosperity target"),
            lambda tallies, _: tallies["generals_prosperity"] >= record.target,
        )
        yield Measure(
            outcome("general_win_rate", "The General wins on points"),
            lambda _, games: ~games["win"][:, 0] & ~_is_collapse(games) & (games["end"] != STALLED),
        )
        points = Family(
            name="general_points.mean", title="The General's points", kind="mean", section="outcome"
        )
        yield Measure(points, "generals_points")
        return
    yield Measure(
        outcome("shared_win_rate", "The win is shared"), lambda *both: _winners(*both) > 1
    )
    if record.mode == Play.ADVANCED:
        text = "{value} of games end at or past the collapse level, which the final round forgives"
        forgiven = Family(
            name="forgiven_collapse_rate",
            title="The game ends past the collapse level, forgiven in the final round",
            section="outcome",
            alarms=(Alarm(side="above", level=0.01, text=text),),
        )
        yield Measure(
            forgiven,
            lambda tallies, games: (
                (tallies["global_emissions"] >= record.collapse_at) & ~_is_collapse(games)
            ),
        )
        title = "A Pyrrhic victory, which is not counted as a win"
        yield Measure(outcome("pyrrhic_rate", title), lambda _, games: _is_collapse(games))
    else:
        title = "The lower emitter wins by a collapse, which is counted as a win"
        text = "Wrecking the planet pays: {value} of games are won by a collapse"
        alarms = (Alarm(side="above", level=0.25, text=text),)
        family = Family(name="collapse_win_rate", title=title, section="outcome", alarms=alarms)
        yield Measure(family, lambda _, games: _is_collapse(games))


def point_measures(rules: RuleSet) -> Iterator[Measure]:
    mode = rules.record.mode
    yield from _victories(rules.record)
    yield from _where_points_come_from(rules.players)
    yield _powers(rules)
    if mode != Play.SOLO:
        yield Measure(_SHARING, "shares", "chances_to_share")
    if mode == Play.ADVANCED:
        yield Measure(_SELF_DEFEAT, "proposers_noes", "proposers_votes")
        yield Measure(_CLOSE_VOTES, "close_votes", "proposers_votes")
        yield from _resolutions(rules.names("resolutions"))


def companions(rules: RuleSet) -> tuple[Companion, ...]:
    if rules.record.mode == Play.ADVANCED:
        counts = rules.declared_mode.players
        return tuple(Companion("player count", f"{count} players", count) for count in counts)
    levels = map(spelling, Difficulty) if rules.record.mode == Play.SOLO else ()
    return tuple(Companion("difficulty", level, changes={"difficulty": level}) for level in levels)

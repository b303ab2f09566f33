"""The answer of a tournament in which all seats win or lose together, or there is only one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from .....simcore.errors import listed
from ...findings import TOLERANCE, Finding
from ...intervals import Estimate
from ...wording import points, points_at_most
from ..answer import Answer
from ..measured import Measured
from .contrasts import Contrast, advice, at_most, correlation
from .ranking import Ranking
from .standings import standings
from .tables import games_played, games_won, seating_method, wins_of_games, with_span

_MOST_ROWS_PRINTED = 20


@dataclass(kw_only=True)
class Teams(Answer):
    """`teams` are best first."""

    teams: Sequence[Measured]
    standings: dict[str, Estimate]


def teams_answer(arms: Sequence[Measured], labels: Sequence[str]) -> Teams:
    teams = sorted(arms, key=lambda arm: -arm["win_rate"].value)
    pure = {next(iter(arm.tags["seats"])): arm for arm in teams if len(arm.tags["seats"]) == 1}
    mixed = [arm for arm in teams if len(arm.tags["seats"]) > 1]
    tests = len(pure) * (len(pure) - 1) // 2 + len(pure) * len(mixed)

    def compared(one: Measured, other: Measured) -> Contrast:
        return Contrast(games_won(one), games_won(other), tests, TOLERANCE, correlation(one, other))

    pairs = {(a, b): compared(pure[a], pure[b]) for a, b in permutations(pure, 2)}
    ranking = Ranking(
        list(pure),
        beats={pair for pair, each in pairs.items() if each.verdict == "higher"},
        might_beat={pair for pair, each in pairs.items() if each.verdict == "unclear"},
        is_even=all(each.verdict == "even" for each in pairs.values()),
    )
    best = next(iter(pure.values()))
    mixing = {arm: compared(arm, best) for arm in mixed}
    overall = standings(arms, labels, wins_of_games)
    tables = {
        "teams": [
            {"variant": arm.number, "team": arm.label, "games": arm.games}
            | arm["win_rate"]._asdict()
            for arm in teams
        ],
        "standings": [{"strategy": label, **each._asdict()} for label, each in overall.items()],
    }
    return Teams(
        title="a tournament",
        played=games_played(arms),
        overview=_overview(ranking, pairs, bool(mixed)),
        findings=list(_findings(pure, pairs, mixing)),
        notes=list(_notes(best, mixing)),
        method=[
            *[seating_method(arms)] * bool(mixed),
            f"One team beats another if it wins more than {points(TOLERANCE)} more of its games, "
            f"and is still ahead after allowing for the {tests:,} comparisons. Teams of a single "
            "strategy play the same deals.",
        ],
        brief=list(_brief(teams)),
        tables=tables,
        json=ranking.as_json() | tables,
        teams=teams,
        standings=overall,
    )


def _overview(ranking: Ranking, pairs: dict[tuple[str, str], Contrast], is_team: bool) -> str:
    """The ranking's labels are best first."""
    best, *others = ranking.labels
    when = ", when the whole team plays alike" * is_team
    if ranking.dominant:
        return f"{best} dominates: it wins more often than {listed(others)}{when}."
    if ranking.is_even:
        bound = at_most(pairs.values())
        return f"The strategies are evenly matched: none wins over {bound} more than another{when}."
    level = {label: each for label in others if (each := pairs[best, label]).verdict != "higher"}
    if ranking.contenders:
        unclear = [each for each in pairs.values() if each.verdict == "unclear"]
        return f"Too noisy to tell which of {listed([best, *level])} is best. {advice(unclear)}"
    even = {label: each for label, each in level.items() if each.verdict == "even"} or level
    return (
        f"No strategy dominates: {best} is within {at_most(even.values())} of {listed(even)}{when}."
    )


def _findings(
    pure: dict[str, Measured],
    pairs: dict[tuple[str, str], Contrast],
    mixing: dict[Measured, Contrast],
) -> Iterator[Finding]:
    best, *others = pure
    top = with_span(pure[best]["win_rate"])
    if beaten := [label for label in others if pairs[best, label].verdict == "higher"]:
        rates = listed(f"{with_span(pure[label]['win_rate'])} with {label}" for label in beaten)
        text = f"{pure[best].outline.win_text} {top} of games with {best}, against {rates}."
        yield Finding("win_rate", text, pairs[best, beaten[-1]].plain.value)
    if better := [arm for arm, each in mixing.items() if each.verdict == "higher"]:
        arm, gain = better[0], mixing[better[0]].widened
        text = (
            f"A mixed team does better than any one strategy: {arm.label} wins "
            f"{points(gain.low)} to {points(gain.high)} more of its games than {pure[best].label}."
        )
        yield Finding("win_rate", text, gain.value)


def _notes(best: Measured, mixing: dict[Measured, Contrast]) -> Iterator[str]:
    if mixing and not any(each.verdict == "higher" for each in mixing.values()):
        most = max(each.widened.high for each in mixing.values())
        is_sampled = any(arm.tags["draw"] is not None for arm in mixing)
        which = "none of the sample that played" if is_sampled else "none"
        limit = f", and {which} can be more than {points_at_most(most)} better" * (most > 0)
        yield (
            f"No mixed team is shown to beat {best.label}{limit}. The top of a long list is partly "
            "there by luck."
        )


def _brief(teams: Sequence[Measured]) -> Iterator[list[str]]:
    yield ["Team" if teams[0].players > 1 else "Strategy", "Games won (95% interval)"]
    shown = [
        arm
        for place, arm in enumerate(teams)
        if place < _MOST_ROWS_PRINTED or len(arm.tags["seats"]) == 1
    ]
    yield from ([arm.label, with_span(arm["win_rate"])] for arm in shown)
    if len(teams) > len(shown):
        yield [f"{len(teams) - len(shown)} more in teams.csv"]

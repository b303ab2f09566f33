"""The report on a tournament of teams."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ...charts.bars import bar_chart
from ...formatting import points, points_at_most, strategy_name, with_span
from ...reports.document import Document, Exhibit, Section, Statement, estimate_table, headed
from ...statistics.measured import Measured
from ...statistics.significance import TOLERANCE
from .contrasts import Contrast
from .sentences import (
    advice,
    at_most,
    bar_exhibit,
    by_name,
    games_played,
    names,
    seating_method,
    table_name,
)
from .teams import Teams

_MOST_ROWS_PRINTED = 20
_MOST_TEAMS_DRAWN = 36


def teams_document(result: Teams) -> Document:
    teams, pure, pairs, mixing = result.teams, result.pure, result.pairs, result.mixing
    arms, ranking, overall, tests = result.arms, result.ranking, result.standings, result.tests
    tables = {
        "teams": [
            {"variant": arm.number, "team": arm.label, "games": arm.games}
            | arm["win_rate"]._asdict()
            for arm in teams
        ],
        "standings": [{"strategy": label, **each._asdict()} for label, each in overall.items()],
    }
    return Document(
        title="a tournament",
        games=games_played(arms),
        overview=teams_overview(result),
        findings=list(_findings(pure, pairs, mixing)),
        notes=list(_notes(result.best, mixing)),
        assumptions=[
            *([seating_method(arms)] if mixing else []),
            f"One team beats another if it wins more than {points(TOLERANCE)} more of its games, "
            f"and is still ahead after allowing for the {tests:,} comparisons. Teams of a single "
            "strategy play the same deals.",
        ],
        briefs=[headed(_brief(teams))],
        tables=tables,
        json=ranking.as_json() | tables,
        sections=lambda: [Section("Who wins most", list(_teams(result)))],
    )


def teams_overview(result: Teams, with_advice: bool = True) -> str:
    """The ranking's labels are best first."""
    ranking, pairs = result.ranking, result.pairs
    best, *others = ranking.labels
    name = strategy_name(best)
    when = ", when the whole team plays alike" if result.mixing else ""
    if ranking.dominant:
        return f"{name} dominates: it wins more often than {names(others)}{when}."
    if ranking.is_even:
        bound = at_most(pairs.values())
        return f"The strategies are evenly matched: no two are more than {bound} apart{when}."
    level = {label: each for label in others if (each := pairs[best, label]).order != "higher"}
    if ranking.contenders:
        unclear = [each for each in pairs.values() if each.order == "unclear"]
        doubt = f"Too noisy to tell which of {names([best, *level])} is best."
        return f"{doubt} {advice(unclear)}" if with_advice else doubt
    even = {label: each for label, each in level.items() if each.order == "even"} or level
    return (
        f"No strategy dominates: {name} is within {at_most(even.values())} of {names(even)}{when}."
    )


def _findings(
    pure: dict[str, Measured],
    pairs: dict[tuple[str, str], Contrast],
    mixing: dict[Measured, Contrast],
) -> Iterator[Statement]:
    best, *others = pure
    top = with_span(pure[best]["win_rate"])
    if beaten := [label for label in others if pairs[best, label].order == "higher"]:
        rates = listed(
            f"{with_span(pure[label]['win_rate'])} with {strategy_name(label)}" for label in beaten
        )
        won = pure[best].outline.win_text
        text = f"{won} in {top} of games with {strategy_name(best)}, against {rates}."
        yield Statement("win_rate", text, pairs[best, beaten[-1]].unadjusted.value)
    if better := [arm for arm, each in mixing.items() if each.order == "higher"]:
        arm, gain = better[0], mixing[better[0]].adjusted
        text = (
            f"A mixed team does better than any one strategy: {table_name(arm)} wins "
            f"{100 * gain.low:.1f} to {points(gain.high)} more of its games than "
            f"{table_name(pure[best])}."
        )
        yield Statement("win_rate", text, gain.value)


def _notes(best: Measured, mixing: dict[Measured, Contrast]) -> Iterator[str]:
    if mixing and not any(each.order == "higher" for each in mixing.values()):
        most = max(each.adjusted.high for each in mixing.values())
        is_sampled = any(arm.tags["draw"] is not None for arm in mixing)
        which = "none of the sample that played" if is_sampled else "none"
        limit = f", and {which} can be more than {points_at_most(most)} better" if most > 0 else ""
        yield (
            f"No mixed team is shown to beat {table_name(best)}{limit}. The top of a long list is "
            "partly there by luck."
        )


def _brief(teams: Sequence[Measured]) -> Iterator[list[str]]:
    yield ["Team" if teams[0].players > 1 else "Strategy", "Games won (95% interval)"]
    shown = [
        arm
        for place, arm in enumerate(teams)
        if place < _MOST_ROWS_PRINTED or len(arm.tags["seats"]) == 1
    ]
    yield from ([table_name(arm), with_span(arm["win_rate"])] for arm in shown)
    if len(teams) > len(shown):
        yield [f"{len(teams) - len(shown)} more in teams.csv"]


def _teams(answer: Teams) -> Iterator[Exhibit]:
    is_team = answer.teams[0].players > 1
    who = "team" if is_team else "strategy"
    family = Family(name="teams", title=f"Games won, by {who}", axis="Share of games won")
    rates = {table_name(arm): arm["win_rate"] for arm in answer.teams}
    drawn, note = rates, ""
    if len(rates) > _MOST_TEAMS_DRAWN:
        pure = [arm for arm in answer.teams if len(arm.tags["seats"]) == 1]
        drawn = {table_name(arm): arm["win_rate"] for arm in pure}
        note = "The mixed teams are under The numbers."
    table, draw = estimate_table(who.capitalize(), rates, family), partial(bar_chart, family, drawn)
    yield Exhibit("teams", family.title, table, draw, note)
    if is_team:
        family = Family(
            name="standings",
            title="Games won, by one member's strategy",
            axis="Share of games won",
            note="Each team-mate is equally likely to play any of these strategies.",
        )
        yield bar_exhibit("standings", family, "Strategy", by_name(answer.standings))

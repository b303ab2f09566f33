"""The report on a tournament in a game that is played for score, or for a quick win."""

from ....simcore.errors import listed
from ...formatting import change_with_span, with_span
from ...reports.document import Document, Exhibit, Section, Table, headed
from .aims import Aims
from .sentences import advice, bar_exhibit, games_played, seating_method
from .tables import table_rows

_VERDICTS = {"higher": "gains", "lower": "loses", "even": "level", "unclear": "too noisy"}


def aims_document(aims: Aims) -> Document:
    what = "mean score" if aims.is_more_better else "rounds until a win"
    who = "A lone player" if aims.is_contest else "The whole team"
    tables = {
        "matchups": [
            {"strategy": own, "among": rest, **gain.row()}
            for (own, rest), gain in aims.gains.items()
        ],
        "standings": [
            {"strategy": label, **each._asdict()} for label, each in aims.standings.items()
        ],
    }
    gains = Table(
        ("Changes to", "From", "Gain (95% interval)", "It"),
        [
            (*pair, change_with_span(gain.unadjusted, aims.family), _VERDICTS[gain.order])
            for pair, gain in aims.gains.items()
        ],
    )
    rows = ([label, with_span(each, aims.family)] for label, each in aims.standings.items())
    standings = bar_exhibit("standings", aims.family, "Strategy", aims.standings)
    return Document(
        title="a tournament",
        games=games_played(aims.arms),
        overview=_overview(aims, what),
        notes=[f"This game's objective is not just to win, so strategies are ranked by {what}."],
        assumptions=[
            seating_method(aims.arms),
            f"{who} gains by changing strategy if its {what} improves by more than 2% and more "
            f"than 0.05, and that still shows after allowing for the {aims.tests} comparisons. One "
            "strategy beats another if changing to it does better than changing from it.",
        ],
        briefs=[headed([["Strategy", f"{what.capitalize()} (95% interval)"], *rows])],
        tables=tables | {"tables": table_rows(aims.arms)},
        json=aims.ranking.as_json() | {"metric": aims.metric} | tables,
        sections=lambda: [
            Section(
                "Who beats whom",
                [standings, Exhibit("matchups", f"{who} changes its strategy", gains)],
            )
        ],
    )


def _overview(aims: Aims, what: str) -> str:
    ranking = aims.ranking
    if ranking.dominant:
        others = listed(label for label in ranking.labels if label != ranking.dominant)
        return f"{ranking.dominant} dominates: it beats {others} on {what}."
    if ranking.cycle:
        return f"On {what}, {listed(ranking.cycle)} form a cycle, in which each beats the next."
    if ranking.is_even:
        return f"The strategies are evenly matched on {what}."
    if ranking.contenders:
        unclear = (gain for gain in aims.gains.values() if gain.order == "unclear")
        return f"Too noisy to tell whether any strategy dominates on {what}. {advice(unclear)}"
    return f"No strategy dominates on {what}: each meets another that it does not beat."

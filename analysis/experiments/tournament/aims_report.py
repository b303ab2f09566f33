"""The report on a tournament in a game that is played for score, or for a quick win."""

from ...formatting import change_with_span, strategy_name, with_span
from ...reports.document import Document, Exhibit, Section, Table, headed
from .aims import Aims
from .sentences import advice, bar_exhibit, by_name, games_played, names, seating_method
from .tables import table_rows

_VERDICTS = {"higher": "gains", "lower": "loses", "even": "level", "unclear": "too noisy"}


def aims_document(aims: Aims) -> Document:
    what = _measure(aims)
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
            (
                *map(strategy_name, pair),
                change_with_span(gain.unadjusted, aims.family),
                _VERDICTS[gain.order],
            )
            for pair, gain in aims.gains.items()
        ],
    )
    named = by_name(aims.standings)
    rows = ([name, with_span(each, aims.family)] for name, each in named.items())
    standings = bar_exhibit("standings", aims.family, "Strategy", named)
    return Document(
        title="a tournament",
        games=games_played(aims.arms),
        overview=aims_overview(aims),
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


def _measure(aims: Aims) -> str:
    return "mean score" if aims.is_more_better else "rounds until a win"


def aims_overview(aims: Aims, with_advice: bool = True) -> str:
    ranking, what = aims.ranking, _measure(aims)
    if ranking.dominant:
        others = names(label for label in ranking.labels if label != ranking.dominant)
        return f"{strategy_name(ranking.dominant)} dominates: it beats {others} on {what}."
    if ranking.cycle:
        return f"On {what}, {names(ranking.cycle)} form a cycle, in which each beats the next."
    if ranking.is_even:
        return f"The strategies are evenly matched on {what}."
    if ranking.contenders:
        unclear = (gain for gain in aims.gains.values() if gain.order == "unclear")
        doubt = f"Too noisy to tell whether any strategy dominates on {what}."
        return f"{doubt} {advice(unclear)}" if with_advice else doubt
    return f"No strategy dominates on {what}: each meets another that it does not beat."

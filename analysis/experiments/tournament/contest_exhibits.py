"""The charts of a tournament in which the players compete."""

from collections.abc import Iterator
from functools import partial

from ....simcore.contract.outline import Family
from ...charts.bars import dot_chart
from ...charts.matchups import matchup_chart
from ...formatting import percent, strategy_name, with_span
from ...reports.document import Exhibit, Table
from .contest import Contest
from .ranking import NO_WINNERS
from .sentences import by_name
from .tables import games_won, wins_a_game

_LONE_PLAYER = {"higher": "ahead", "lower": "behind", "unclear": "too noisy"}


def matchup_exhibits(contest: Contest) -> Iterator[Exhibit]:
    cells = {
        (strategy_name(a), strategy_name(b)): c for (a, b), c in contest.matchups.cells.items()
    }
    labels, first = list(map(strategy_name, contest.matchups.labels)), contest.arms[0]
    wins, fair = first.outline.of_credit("wins"), 1 / first.players
    shares = {pair: cell.share.own.unadjusted for pair, cell in cells.items()}
    marks = {"unclear": "?", NO_WINNERS: NO_WINNERS}
    remarks = {pair: marks.get(cell.verdict, "") for pair, cell in cells.items()}
    drawn = {pair: each for pair, each in shares.items() if remarks[pair] != NO_WINNERS}
    title = f"A lone player's share of all {wins}"
    key = f"Share (fair is {percent(fair, 0)})"
    rows = [
        (*pair, with_span(shares[pair]), _LONE_PLAYER.get(cell.verdict, cell.verdict))
        for pair, cell in cells.items()
    ]
    yield Exhibit(
        "matchups",
        title,
        Table(("Lone player", "Among", "Share (95% interval)", "It is"), rows),
        partial(matchup_chart, title, key, labels, drawn, remarks, fair),
        "Read along a row: blue is where that strategy takes more than its share, and red less. "
        "A ? is too noisy to call. Only games with a winner count here.",
    )
    if contest.has_lost_games:
        tables = {pair: (cell.arm, cell.lone) for pair, cell in cells.items()}
        for label, arm in contest.matchups.homes.items():
            tables[strategy_name(label), strategy_name(label)] = arm, label
        rates = {pair: wins_a_game(*tables[pair]).unadjusted for pair in sorted(tables)}
        title = "How often a lone player comes first, in all games"
        key = "Share of games"
        rows = [
            (*pair, with_span(each), with_span(games_won(tables[pair][0]).unadjusted))
            for pair, each in rates.items()
        ]
        yield Exhibit(
            "matchup-wins",
            title,
            Table(("Lone player", "Among", "Comes first", "Games with a winner"), rows),
            partial(matchup_chart, title, key, labels, rates, {}, fair),
            "Games that nobody wins count here too, and a tie is split. Read down a column: a "
            "player gains by switching where a cell is higher than the one on the diagonal.",
        )


def standings_exhibit(contest: Contest) -> Exhibit:
    wins = contest.arms[0].outline.of_credit("wins")
    series = {f"Share of {wins}": by_name(contest.standings)}
    if contest.has_lost_games:
        series["Comes first, in all games"] = by_name(contest.wins_a_game)
    title = "One player of each strategy, over all seatings"
    rows = [
        (label, *(with_span(each[label]) for each in series.values()))
        for label in by_name(contest.standings)
    ]
    return Exhibit(
        "standings",
        title,
        Table(("Strategy", *series), rows),
        partial(dot_chart, Family(name="standings", title=title, axis="Share"), series),
        "Each other seat is equally likely to hold any of these strategies, so a weak entry "
        "flatters whichever exploits it best.",
    )

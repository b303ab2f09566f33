"""The charts of a tournament, and of the ladder of skill."""

from collections.abc import Iterator, Mapping
from functools import partial

from ....simcore.contract.outline import Family
from ...charts.bars import bar_chart, dot_chart
from ...charts.lab.matchups import matchup_chart
from ...charts.lab.ranges import range_chart
from ...statistics.intervals import Estimate
from ...statistics.lab.tournament.commons import Commons
from ...statistics.lab.tournament.contest import Contest
from ...statistics.lab.tournament.ladder import RATIO, Ladder
from ...statistics.lab.tournament.luck import MOST_REPEATS, from_zero
from ...statistics.lab.tournament.matchups import NO_WINNERS
from ...statistics.lab.tournament.tables import RATE, games_won, wins_a_game, with_span
from ...statistics.lab.tournament.teams import Teams
from ...statistics.wording import percent
from ..document import Exhibit, Section, Table, estimate_table

_MOST_TEAMS_DRAWN = 36
_LONE_PLAYER = {"higher": "ahead", "lower": "behind", "unclear": "too noisy"}


def sections(answer: Contest | Teams | Ladder) -> list[Section]:
    if isinstance(answer, Ladder):
        return [Section("Skill and luck", [*_ladder(answer), _deal_share(answer)])]
    if isinstance(answer, Teams):
        return [Section("Who wins most", list(_teams(answer)))]
    return [
        Section("Who beats whom", [*_matchups(answer), _standings(answer)]),
        Section("The commons", list(_commons(answer.commons)) if answer.commons else []),
    ]


def _bars(
    name: str,
    family: Family,
    heading: str,
    estimates: Mapping[str, Estimate],
) -> Exhibit:
    draw = partial(bar_chart, family, estimates)
    return Exhibit(
        name, family.title, estimate_table(heading, estimates, family), draw, family.note
    )


def _matchups(contest: Contest) -> Iterator[Exhibit]:
    cells, homes, labels = contest.matchups.cells, contest.matchups.homes, contest.matchups.labels
    wins, fair = homes[labels[0]].outline.of_credit("wins"), 1 / homes[labels[0]].players
    shares = {pair: cell.share.own.plain for pair, cell in cells.items()}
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
    tables = {pair: cell.arm for pair, cell in cells.items()}
    tables |= {(label, label): arm for label, arm in homes.items()}
    if contest.has_lost_games:
        rates = {pair: wins_a_game(arm, pair[0]).plain for pair, arm in sorted(tables.items())}
        title = "How often a lone player comes first, in all games"
        key = "Share of games"
        rows = [
            (*pair, with_span(each), with_span(games_won(tables[pair]).plain))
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


def _standings(contest: Contest) -> Exhibit:
    wins = next(iter(contest.matchups.homes.values())).outline.of_credit("wins")
    series = {f"Share of {wins}": contest.standings}
    if contest.has_lost_games:
        series["Comes first, in all games"] = contest.wins_a_game
    title = "One player of each strategy, over all seatings"
    rows = [
        (label, *(with_span(each[label]) for each in series.values()))
        for label in contest.standings
    ]
    return Exhibit(
        "standings",
        title,
        Table(("Strategy", *series), rows),
        partial(dot_chart, Family(name="standings", title=title, axis="Share"), series),
        "Each other seat is equally likely to hold any of these strategies, so a weak entry "
        "flatters whichever exploits it best.",
    )


def _commons(commons: Commons) -> Iterator[Exhibit]:
    riders = list(range(len(commons.tables)))
    axis = f"{commons.free_rider} players; the others play {commons.cooperator}"
    sides = {side: commons.wins(side) for side in (commons.cooperator, commons.free_rider)}
    for name, title, series, note in (
        (
            "commons-survival",
            "Games that the table survives, as free riders take over",
            {"Survives": commons.survival},
            "A table survives any ending that is not a disaster.",
        ),
        (
            "commons-wins",
            "How often one player of each side comes first",
            sides,
            "Over all games, with ties split. Selfishness pays where a free rider's point is "
            "above the co-operator's point one step to its left.",
        ),
    ):
        rows = [(str(at), *(with_span(each[at]) for each in series.values())) for at in riders]
        draw = partial(range_chart, title, RATE, axis, riders, None, series)
        yield Exhibit(name, title, Table(("Free riders", *series), rows), draw, note)


def _teams(answer: Teams) -> Iterator[Exhibit]:
    is_team = answer.teams[0].players > 1
    who = "team" if is_team else "strategy"
    family = Family(name="teams", title=f"Games won, by {who}", axis="Share of games won")
    rates = {arm.label: arm["win_rate"] for arm in answer.teams}
    drawn, note = rates, ""
    if len(rates) > _MOST_TEAMS_DRAWN:
        pure = [arm for arm in answer.teams if len(arm.tags["seats"]) == 1]
        drawn = {arm.label: arm["win_rate"] for arm in pure}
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
        yield _bars("standings", family, "Strategy", answer.standings)


def _ladder(ladder: Ladder) -> Iterator[Exhibit]:
    outline, standard = ladder.standard.arm.outline, ladder.standard.label
    if not outline.competitive:
        family = Family(name="ladder", title="Games won at each rung", axis="Share of games won")
        yield _bars(
            "ladder", family, "Rung", {each.label: each.rate.plain for each in ladder.rungs}
        )
        return
    wins = outline.of_credit("wins")
    title = f"Each rung's {wins}, alone among {standard} players"
    family = RATIO.model_copy(update={"title": title, "axis": f"Times its fair share of {wins}"})
    rows = [
        (
            each.arm.label,
            f"{each.arm.games:,}",
            with_span(each.ratio, RATIO),
            with_span(wins_a_game(each.arm, each.label).plain),
        )
        for each in [*ladder.rungs, *filter(None, [ladder.among_random])]
    ]
    yield Exhibit(
        "ladder",
        title,
        Table(("Table", "Games", "Times its fair share", "Comes first, in all games"), rows),
        partial(bar_chart, family, {each.label: each.ratio for each in ladder.rungs}, ("Fair", 1)),
        "The longer the ladder keeps rising, the more there is for a player to learn.",
    )


def _deal_share(ladder: Ladder) -> Exhibit:
    is_contest = ladder.standard.arm.outline.competitive
    what = "who wins" if is_contest else "winning or losing"
    family = Family(
        name="deal_share", title=f"How much of {what} the deal decides", axis="The deal's share"
    )
    drawn = {
        each.players + " *" * (not each.plays_differently): from_zero(each.share)
        for each in ladder.replays
        if each.share.is_defined
    }
    rows = [
        (
            each.players,
            with_span(from_zero(each.share)),
            *[with_span(from_zero(each.share_of_winning))] * is_contest,
            percent(each.repeats),
        )
        for each in ladder.replays
    ]
    heads = (
        "Players",
        "The deal's share",
        *["Of whether anybody wins"] * is_contest,
        "Exact repeats",
    )
    starred = (
        f" * These players repeat over {percent(MOST_REPEATS, 0)} of their games exactly, which "
        "makes any game look like luck."
    )
    return Exhibit(
        "deal-share",
        family.title,
        Table(heads, rows),
        partial(bar_chart, family, drawn) if drawn else None,
        "Each deal was played twice, with the same kind of player in every seat. At 100% the deal "
        "alone names the result; at 0% it tells nothing."
        + starred
        * any(label.endswith(" *") for label in drawn),
    )

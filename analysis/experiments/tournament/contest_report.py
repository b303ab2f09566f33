"""The report on a tournament in which the players compete."""

from collections.abc import Iterator, Sequence

from ....simcore.errors import listed
from ...formatting import A_SHARE, counted, figure, percent, points, strategy_name, with_span
from ...reports.document import Document, Section, Statement, headed
from ...statistics.intervals import Estimate
from ...statistics.rows import columns
from ...statistics.significance import TOLERANCE
from .commons_report import commons_exhibits, commons_findings, commons_notes
from .contest import Contest
from .contest_exhibits import matchup_exhibits, standings_exhibit
from .contrasts import Contrast
from .matchups import Matchup, Matchups
from .ranking import NO_WINNERS
from .sentences import advice, at_most, games_played, names, seating_method
from .tables import SHARE, games_won, table_rows

_MOST_NAMED = 3
_MOST_COLUMNS_PRINTED = 6


def contest_document(contest: Contest) -> Document:
    arms, matchups, commons = contest.arms, contest.matchups, contest.commons
    overall, firsts = contest.standings, contest.wins_a_game
    wins, fair = arms[0].outline.of_credit("wins"), 1 / arms[0].players
    tables = {
        "matchups": [cell.row() for cell in matchups.cells.values()],
        "standings": [
            {"strategy": label, **each._asdict(), **columns("wins_a_game", firsts[label])}
            for label, each in overall.items()
        ],
        **({"commons": commons.rows()} if commons else {}),
    }
    findings = [*_leaders(matchups, overall, wins), *_shares_of_fewer_wins(matchups, wins)]
    if (worst := matchups.ranking.beaten_by_all) and len(overall) > 2:
        findings.append(_record(matchups, overall, worst, "is beaten by"))
    findings += _different_leaders(overall, firsts, wins)
    is_marked = matchups.with_verdict("unclear") and len(overall) <= _MOST_COLUMNS_PRINTED
    key = " A ? marks one that is too noisy to call." if is_marked else ""
    return Document(
        title="a tournament",
        games=games_played(arms),
        overview=contest_overview(contest),
        findings=findings + (commons_findings(commons) if commons else []),
        notes=[
            f"A share of {wins} counts only the games that had a winner; for one player, "
            f"fair is {percent(fair)}.{key}",
            *_other_pairs(matchups),
            *(commons_notes(commons) if commons else []),
        ],
        assumptions=[
            seating_method(arms),
            f"A lone player is ahead or behind if its share is more than {points(TOLERANCE)} from "
            f"fair, and still apart from it after allowing for the {matchups.tests} match-ups. One "
            "strategy beats another if it fares better alone among the other than the other way "
            "round. It dominates if it beats all that played; one that did not play may beat it.",
        ],
        briefs=[headed(_brief(matchups, overall))],
        tables=tables | {"tables": table_rows(arms)},
        json=matchups.ranking.as_json() | tables,
        sections=lambda: [
            Section("Who beats whom", [*matchup_exhibits(contest), standings_exhibit(contest)]),
            Section("The commons", list(commons_exhibits(commons)) if commons else []),
        ],
    )


def _circle(cycle: Sequence[str]) -> str:
    first, *rest = map(strategy_name, cycle)
    return f"{first} beats " + ", which beats ".join([*rest, first])


def _evenness(matchups: Matchups) -> str:
    return at_most(cell.share for cell in matchups.with_verdict("even"))


def contest_overview(contest: Contest, with_advice: bool = True) -> str:
    matchups, wins = contest.matchups, contest.arms[0].outline.of_credit("wins")
    ranking, unclear = matchups.ranking, matchups.with_verdict("unclear")
    if ranking.dominant:
        others = [label for label in ranking.labels if label != ranking.dominant]
        best = strategy_name(ranking.dominant)
        return f"{best} dominates: it beats {names(others)} on its share of {wins}."
    if ranking.cycle:
        open_question = f" Too noisy to tell whether {names(ranking.contenders, 'or')} dominates."
        cycle = f"The strategies form a cycle: {_circle(ranking.cycle)}."
        return cycle + (open_question if ranking.contenders else " None dominates.")
    if ranking.is_even:
        bound = _evenness(matchups)
        return f"The strategies are evenly matched: no match-up is more than {bound} from fair."
    if len(matchups.with_verdict(NO_WINNERS)) == len(matchups.cells):
        return "Hardly any game is won, so these strategies cannot be ranked."
    if ranking.contenders:
        few = len(ranking.contenders) < len(ranking.labels)
        who = names(ranking.contenders, "or") if few else "any strategy"
        doubt = f"Too noisy to tell whether {who} dominates."
        return f"{doubt} {advice(unclear)}" if with_advice else doubt
    return "No strategy dominates: each meets another that it does not beat."


def _record(matchups: Matchups, overall: dict[str, Estimate], label: str, verb: str) -> Statement:
    home = matchups.homes[label]
    wins, fair = home.outline.of_credit("wins"), 1 / home.players
    alone = [
        f"{_in_brief(cell)} among {strategy_name(rest)}"
        for (lone, rest), cell in matchups.cells.items()
        if lone == label and cell.verdict != NO_WINNERS
    ]
    text = (
        f"{strategy_name(label)} {verb} every other strategy. Over all seatings one such player "
        f"takes {with_span(overall[label])} of {wins}, where {percent(fair)} is fair."
    )
    if alone:
        text += f" Alone, it takes {listed(alone)}."
    return Statement(f"{SHARE}.{label}", text, abs(overall[label].value - fair))


def _leaders(matchups: Matchups, overall: dict[str, Estimate], wins: str) -> Iterator[Statement]:
    ranking = matchups.ranking
    if best := ranking.dominant:
        yield _record(matchups, overall, best, "beats")
    if cycle := ranking.cycle:
        steps = [matchups.cells[pair] for pair in zip(cycle, [*cycle[1:], cycle[0]], strict=True)]
        shares = "; ".join(
            f"{strategy_name(step.lone)} among {strategy_name(step.rest)}, {_in_brief(step)}"
            for step in steps
        )
        text = (
            f"Which of {names(cycle)} is best depends on what the others play. A lone player's "
            f"share of {wins}: {shares}."
        )
        yield Statement(f"{SHARE}.{cycle[0]}", text, max(step.share.upper_bound for step in steps))


def _shares_of_fewer_wins(matchups: Matchups, wins: str) -> Iterator[Statement]:
    """Where a large share of the wins is a share of fewer wins."""
    if best := matchups.ranking.dominant:
        rates = {label: games_won(arm) for label, arm in matchups.homes.items()}
        safest = max(rates, key=lambda label: rates[label].unadjusted.value)
        loss = Contrast(rates[best], rates[safest], len(rates) - 1, TOLERANCE)
        if loss.order == "lower":
            text = (
                f"If everybody copies {strategy_name(best)}, {with_span(loss.own.unadjusted)} of "
                f"games have a winner, against {with_span(loss.other.unadjusted)} if everybody "
                f"plays {strategy_name(safest)}."
            )
            yield Statement("win_rate", text, -loss.unadjusted.value)
    costly = [
        cell
        for cell in matchups.cells.values()
        if cell.verdict == "higher" and cell.switching.order == "lower"
    ]
    for cell in sorted(costly, key=lambda cell: cell.switching.unadjusted.value)[:_MOST_NAMED]:
        own, conforming = cell.switching.own.unadjusted, cell.switching.other.unadjusted
        text = (
            f"Alone among {strategy_name(cell.rest)}, {strategy_name(cell.lone)} takes "
            f"{percent(cell.share.own.unadjusted.value)} of "
            f"{wins} but leaves few to take: it comes first in {with_span(own)} of games, and "
            f"would in {with_span(conforming)} by playing like the rest."
        )
        yield Statement(f"{SHARE}.{cell.lone}", text, conforming.value - own.value)


def _different_leaders(
    shares: dict[str, Estimate], firsts: dict[str, Estimate], wins: str
) -> Iterator[Statement]:
    """Where one strategy takes the largest share of the wins, but another comes first most often.

    Both tables are best first. Intervals that do not even touch stand in for a test.
    """
    taker, winner = next(iter(shares)), next(iter(firsts))
    lead = firsts[winner].value - firsts[taker].value
    is_clear = firsts[winner].low > firsts[taker].high and shares[taker].low > shares[winner].high
    if is_clear and lead > TOLERANCE:
        text = (
            f"Over all seatings {strategy_name(taker)} takes the largest share of the {wins} that "
            "there are, but fewer of its games have a winner: it comes first in "
            f"{with_span(firsts[taker])} of them, and {strategy_name(winner)} in "
            f"{with_span(firsts[winner])}."
        )
        yield Statement(f"{SHARE}.{taker}", text, lead)


def _other_pairs(matchups: Matchups) -> Iterator[str]:
    """Notes on the pairs in which neither beats the other."""

    def named(*verdicts: str) -> str:
        pairs = [names(each) for each in matchups.pairs if matchups.verdicts(*each) == {*verdicts}]
        if len(pairs) > _MOST_NAMED:
            pairs[_MOST_NAMED:] = [counted(len(pairs) - _MOST_NAMED, "more pair")]
        return "; ".join(pairs)

    if pairs := named("higher"):
        yield f"Each is ahead alone among the other, so it pays to be the odd one out: {pairs}."
    if pairs := named("lower"):
        yield f"Each is behind alone among the other, so it pays to go with the table: {pairs}."
    if (pairs := named("even")) and not matchups.ranking.is_even:
        yield f"Evenly matched, to within {_evenness(matchups)}: {pairs}."
    if seldom_won := matchups.with_verdict(NO_WINNERS):
        yield (
            f"In {len(seldom_won)} of the {len(matchups.cells)} match-ups under "
            f"{percent(TOLERANCE, 0)} of games have a winner, so neither side counts as ahead."
        )
    if (unclear := matchups.with_verdict("unclear")) and matchups.ranking.verdict != "unclear":
        count = f"{len(unclear)} of the {len(matchups.cells)} match-ups"
        yield f"Too noisy to tell who is ahead in {count}. {advice(unclear)}"


def _brief(matchups: Matchups, overall: dict[str, Estimate]) -> Iterator[list[str]]:
    """The intervals of the match-ups would not fit a terminal, so one that is unclear is marked."""
    shown = matchups.labels if len(overall) <= _MOST_COLUMNS_PRINTED else []
    yield [
        "Share of wins",
        "All seatings (95% interval)",
        *(f"Alone among {strategy_name(rest)}" for rest in shown),
    ]
    for lone, estimate in overall.items():
        cells = [matchups.cells.get((lone, rest)) for rest in shown]
        yield [
            strategy_name(lone),
            with_span(estimate),
            *(_in_brief(cell) if cell else "" for cell in cells),
        ]


def _in_brief(cell: Matchup) -> str:
    if cell.verdict == NO_WINNERS:
        return NO_WINNERS
    share = figure(cell.share.own.unadjusted.value, A_SHARE)
    return f"{share}?" if cell.verdict == "unclear" else share

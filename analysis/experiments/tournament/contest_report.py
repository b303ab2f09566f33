"""The report on a tournament in which the players compete."""

from collections.abc import Iterator, Sequence

from ....simcore.errors import listed
from ...formatting import A_SHARE, counted, figure, percent, points, with_span
from ...reports.document import Document, Section, Statement, headed
from ...statistics.intervals import Estimate
from ...statistics.rows import columns
from ...statistics.significance import TOLERANCE
from .commons_report import commons_exhibits, commons_findings, commons_notes
from .contest import Contest
from .contest_exhibits import matchup_exhibits, standings_exhibit
from .contrasts import Contrast
from .matchups import NO_WINNERS, Matchup, Matchups
from .sentences import advice, at_most, games_played, seating_method
from .tables import SHARE, games_won, table_rows

_MOST_NAMED = 3
_MOST_COLUMNS_PRINTED = 6


def contest_document(contest: Contest) -> Document:
    arms, matchups, commons = contest.arms, contest.matchups, contest.commons
    overall, firsts, labels = contest.standings, contest.wins_a_game, contest.standings
    wins, fair = arms[0].outline.of_credit("wins"), 1 / arms[0].players
    tables = {
        "matchups": [cell.row() for cell in matchups.cells.values()],
        "standings": [
            {"strategy": label, **each._asdict(), **columns("wins_a_game", firsts[label])}
            for label, each in overall.items()
        ],
        **({"commons": commons.rows()} if commons else {}),
    }
    findings = [*_leaders(matchups, overall, wins), *_hollow_leads(matchups, wins)]
    if (worst := matchups.ranking.beaten_by_all) and len(labels) > 2:
        findings.append(_record(matchups, overall, worst, "is beaten by"))
    findings += _other_story(overall, firsts, wins)
    is_marked = bool(matchups.with_verdict("unclear")) and len(labels) <= _MOST_COLUMNS_PRINTED
    return Document(
        title="a tournament",
        games=games_played(arms),
        overview=contest_overview(matchups, wins),
        findings=findings + (commons_findings(commons) if commons else []),
        notes=[
            f"A share of {wins} counts only the games that had a winner; for one player, "
            f"fair is {percent(fair)}." + " A ? marks one that is too noisy to call." * is_marked,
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
    return f"{cycle[0]} beats " + ", which beats ".join([*cycle[1:], cycle[0]])


def _evenness(matchups: Matchups) -> str:
    return at_most(cell.share for cell in matchups.with_verdict("even"))


def contest_overview(matchups: Matchups, wins: str, with_advice: bool = True) -> str:
    ranking, unclear = matchups.ranking, matchups.with_verdict("unclear")
    if ranking.dominant:
        others = [label for label in ranking.labels if label != ranking.dominant]
        return f"{ranking.dominant} dominates: it beats {listed(others)} on its share of {wins}."
    if ranking.cycle:
        open_question = f" Too noisy to tell whether {listed(ranking.contenders, 'or')} dominates."
        cycle = f"The strategies form a cycle: {_circle(ranking.cycle)}."
        return cycle + (open_question if ranking.contenders else " None dominates.")
    if ranking.is_even:
        bound = _evenness(matchups)
        return f"The strategies are evenly matched: no match-up is more than {bound} from fair."
    if len(matchups.with_verdict(NO_WINNERS)) == len(matchups.cells):
        return "Hardly any game is won, so these strategies cannot be ranked."
    if ranking.contenders:
        few = len(ranking.contenders) < len(ranking.labels)
        who = listed(ranking.contenders, "or") if few else "any strategy"
        doubt = f"Too noisy to tell whether {who} dominates."
        return f"{doubt} {advice(unclear)}" if with_advice else doubt
    return "No strategy dominates: each meets another that it does not beat."


def _record(matchups: Matchups, overall: dict[str, Estimate], label: str, verb: str) -> Statement:
    home = matchups.homes[label]
    wins, fair = home.outline.of_credit("wins"), 1 / home.players
    alone = [
        f"{_in_brief(cell)} among {rest}"
        for (lone, rest), cell in matchups.cells.items()
        if lone == label and cell.verdict != NO_WINNERS
    ]
    text = (
        f"{label} {verb} every other strategy. Over all seatings one such player takes "
        f"{with_span(overall[label])} of {wins}, where {percent(fair)} is fair."
    )
    text += f" Alone, it takes {listed(alone)}." * bool(alone)
    return Statement(f"{SHARE}.{label}", text, abs(overall[label].value - fair))


def _leaders(matchups: Matchups, overall: dict[str, Estimate], wins: str) -> Iterator[Statement]:
    ranking = matchups.ranking
    if best := ranking.dominant:
        yield _record(matchups, overall, best, "beats")
    if cycle := ranking.cycle:
        steps = [matchups.cells[pair] for pair in zip(cycle, [*cycle[1:], cycle[0]], strict=True)]
        shares = "; ".join(f"{step.lone} among {step.rest}, {_in_brief(step)}" for step in steps)
        text = (
            f"Which of {listed(cycle)} is best depends on what the others play. A lone player's "
            f"share of {wins}: {shares}."
        )
        yield Statement(f"{SHARE}.{cycle[0]}", text, max(step.share.upper_bound for step in steps))


def _hollow_leads(matchups: Matchups, wins: str) -> Iterator[Statement]:
    """Where a large share of the wins is a share of fewer wins."""
    if best := matchups.ranking.dominant:
        rates = {label: games_won(arm) for label, arm in matchups.homes.items()}
        safest = max(rates, key=lambda label: rates[label].unadjusted.value)
        loss = Contrast(rates[best], rates[safest], len(rates) - 1, TOLERANCE)
        if loss.order == "lower":
            text = (
                f"If everybody copies {best}, {with_span(loss.own.unadjusted)} "
                "of games have a winner, "
                f"against {with_span(loss.other.unadjusted)} if everybody plays {safest}."
            )
            yield Statement("win_rate", text, -loss.unadjusted.value)
    hollow = [
        cell
        for cell in matchups.cells.values()
        if cell.verdict == "higher" and cell.switching.order == "lower"
    ]
    for cell in sorted(hollow, key=lambda cell: cell.switching.unadjusted.value)[:_MOST_NAMED]:
        own, conforming = cell.switching.own.unadjusted, cell.switching.other.unadjusted
        text = (
            f"Alone among {cell.rest}, {cell.lone} takes "
            f"{percent(cell.share.own.unadjusted.value)} of "
            f"{wins} but leaves few to take: it comes first in {with_span(own)} of games, and "
            f"would in {with_span(conforming)} by playing like the rest."
        )
        yield Statement(f"{SHARE}.{cell.lone}", text, conforming.value - own.value)


def _other_story(
    shares: dict[str, Estimate], firsts: dict[str, Estimate], wins: str
) -> Iterator[Statement]:
    """Both are best first. Intervals that do not even touch stand in for a test."""
    taker, winner = next(iter(shares)), next(iter(firsts))
    lead = firsts[winner].value - firsts[taker].value
    is_clear = firsts[winner].low > firsts[taker].high and shares[taker].low > shares[winner].high
    if is_clear and lead > TOLERANCE:
        text = (
            f"Over all seatings {taker} takes the largest share of the {wins} that there are, but "
            f"fewer of its games have a winner: it comes first in {with_span(firsts[taker])} of "
            f"them, and {winner} in {with_span(firsts[winner])}."
        )
        yield Statement(f"{SHARE}.{taker}", text, lead)


def _other_pairs(matchups: Matchups) -> Iterator[str]:
    """Those in which neither beats the other."""

    def named(*verdicts: str) -> str:
        pairs = [
            f"{a} and {b}" for a, b in matchups.pairs if matchups.verdicts(a, b) == {*verdicts}
        ]
        more = counted(len(pairs) - _MOST_NAMED, "more pair")
        return "; ".join(pairs[:_MOST_NAMED] + [more] * (len(pairs) > _MOST_NAMED))

    if pairs := named("higher"):
        yield f"Each is ahead alone among the other, so it pays to be the odd one out: {pairs}."
    if pairs := named("lower"):
        yield f"Each is behind alone among the other, so it pays to go with the table: {pairs}."
    if (pairs := named("even")) and not matchups.ranking.is_even:
        yield f"Evenly matched, to within {_evenness(matchups)}: {pairs}."
    if barren := matchups.with_verdict(NO_WINNERS):
        yield (
            f"In {len(barren)} of the {len(matchups.cells)} match-ups under "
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
        *(f"Alone among {rest}" for rest in shown),
    ]
    for lone, estimate in overall.items():
        cells = [matchups.cells.get((lone, rest)) for rest in shown]
        yield [lone, with_span(estimate), *(_in_brief(cell) if cell else "" for cell in cells)]


def _in_brief(cell: Matchup) -> str:
    if cell.verdict == NO_WINNERS:
        return NO_WINNERS
    return figure(cell.share.own.unadjusted.value, A_SHARE) + "?" * (cell.verdict == "unclear")

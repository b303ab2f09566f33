"""What is wrong in a study's evidence: at its tables, and in a style, a card or a ruling."""

from collections.abc import Iterator, Sequence
from typing import Literal

from ....simcore.contract.outline import Family, Grouping
from ...statistics.balance import Balance, BalanceTest, fairness_family
from ...statistics.differences import bounded_difference, over_level
from ...statistics.effects import Effect
from ...statistics.intervals import ALPHA
from ...statistics.measured import SEAT_GAP, Measured
from ...statistics.significance import TOLERANCE, Finding
from ..cards.analyse import SELDOM_TAKEN, Worth, worth_metric
from .evidence import Evidence
from .probes import Probe
from .problems import (
    CARDS,
    ENDINGS,
    LEAD,
    LEADER,
    OUTCOME,
    PLAY,
    RULINGS,
    STYLES,
    CardProblem,
    CountProblem,
    Problem,
    RulingProblem,
    StyleProblem,
    TableProblem,
)

# How far apart two player counts' win rates may lie. No game is equally hard at every count.
COUNTS_TOLERANCE = 0.1


def problems_in(evidence: Sequence[Evidence]) -> list[Problem]:
    among = sum(len(each.tables) for each in evidence)
    found = [problem for each in evidence for problem in _in_one_mode(each, among)]
    return sorted(found, key=lambda problem: -problem.size)


def _in_one_mode(evidence: Evidence, among: int) -> Iterator[Problem]:
    uneven = list(between_counts(evidence, among))
    said = {(each.metric, each.players) for each in uneven}
    yield from uneven
    for problem in at_the_tables(evidence, among):
        # That wins are rare at just one player count is what `uneven` already says.
        if not (problem.is_one_count and (problem.metric, problem.players) in said):
            yield problem
    yield from (*of_styles(evidence), *of_cards(evidence), *of_rulings(evidence))


def worst_of(problems: Sequence[Problem]) -> Problem | None:
    """The largest finding that a tweak could mend. An open ruling is a question, and no fault."""
    return next((problem for problem in problems if problem.to_repair), None)


def name_of_test(test: BalanceTest) -> str:
    """A name for a test that failed, which is the same at every player count."""
    if test.grouping:
        return test.grouping.name
    if test.family.section == "cards":
        return "choices"
    return f"{'high' if test.worst.direction == 'higher' else 'low'} {test.family.name}"


def at_the_tables(evidence: Evidence, among: int) -> Iterator[Problem]:
    alike: dict[str, dict[int, list[BalanceTest]]] = {}
    for count, table in evidence.tables.items():
        for test in Balance(table, among).failed:
            alike.setdefault(name_of_test(test), {}).setdefault(count, []).append(test)
    for name, failed in alike.items():
        count = max(failed, key=lambda n: (round(failed[n][0].size, 3), n == evidence.stored.usual))
        test = failed[count][0]
        topic, worst = _topic_of(test), test.worst
        probe = Probe(
            mode=evidence.mode,
            players=count,
            metric=worst.subject,
            side="above" if worst.direction == "higher" else "below",
            level=test.level,
            tolerance=worst.tolerance,
            family=test.family.name if test.grouping else "",
            subject=test.beyond[0],
        )
        yield TableProblem(
            evidence=evidence,
            name=name,
            topic=topic,
            size=test.size,
            metric=worst.subject,
            players=count,
            probe=probe,
            # Unequal players that the designer seated are no fault of the rules.
            to_repair=None if topic == "strategy" else probe,
            is_one_count=len(failed) == 1 < len(evidence.tables),
            failed=failed,
        )


def _topic_of(test: BalanceTest) -> str:
    if test.grouping:
        return test.grouping.name
    if test.family.section == "cards":
        return CARDS
    is_ending = test.family.name == "end" or test.family.section == OUTCOME
    return {"win_rate": OUTCOME, LEADER: LEAD}.get(
        test.worst.subject, ENDINGS if is_ending else PLAY
    )


def between_counts(evidence: Evidence, among: int) -> Iterator[Problem]:
    usual = evidence.stored.usual
    rates = {n: table.at("win_rate", ALPHA / among) for n, table in evidence.tables.items()}
    count = max(rates, key=lambda count: abs(rates[count].value - rates[usual].value))
    gap = Finding("win_rate", bounded_difference(rates[count], rates[usual]), COUNTS_TOLERANCE)
    if gap.verdict != "matters":
        return
    probe = Probe(
        mode=evidence.mode,
        players=usual,
        metric="win_rate",
        side="above" if gap.direction == "higher" else "below",
        tolerance=COUNTS_TOLERANCE,
        change=f"players={count}",
    )
    yield CountProblem(
        evidence=evidence,
        name="player counts",
        topic=OUTCOME,
        size=abs(gap.adjusted.value) - COUNTS_TOLERANCE,
        metric="win_rate",
        players=count,
        probe=probe,
        to_repair=probe.but(players=count, change="", level=rates[usual].value, side="either"),
        is_one_count=True,
    )


def of_styles(evidence: Evidence) -> Iterator[Problem]:
    lone, players = evidence.lone_styles, evidence.usual.players
    if not evidence.outline.competitive:
        return
    shares = {style: arm.at(style_metric(style), ALPHA / len(lone)) for style, arm in lone.items()}
    ahead = {
        style: share
        for style, share in shares.items()
        if Finding(style_metric(style), over_level(share, 1 / players), TOLERANCE).shows("higher")
    }
    if not ahead:
        return
    ahead = dict(sorted(ahead.items(), key=lambda each: -each[1].value))
    style = next(iter(ahead))
    probe = Probe(
        mode=evidence.mode,
        players=players,
        metric=style_metric(style),
        side="above",
        strategies=(style, *[evidence.usual_style] * (players - 1)),
    )
    yield StyleProblem(
        evidence=evidence,
        name="styles",
        topic=STYLES,
        size=ahead[style].value - 1 / players,
        metric=probe.metric,
        players=players,
        probe=probe,
        to_repair=probe,
        shares=ahead,
    )


def of_cards(evidence: Evidence) -> Iterator[Problem]:
    if (valuation := evidence.valuation) is None:
        return
    # Where a game watches its cards itself, it has already said which go unused.
    is_watched = any(each.section == "cards" and each.alarms for each in evidence.outline.families)
    for verdict in ("must-have", "trap", "overlooked", *(() if is_watched else ("dead",))):
        for card in valuation.with_verdict(verdict)[:1]:
            probe = None if verdict in SELDOM_TAKEN else _worth_probe(evidence, card)
            yield CardProblem(
                evidence=evidence,
                name=verdict,
                topic=CARDS,
                size=card.size,
                metric=card.metric,
                players=evidence.usual.players,
                probe=probe,
                to_repair=probe,
                card=card,
            )


def of_rulings(evidence: Evidence) -> Iterator[Problem]:
    if not (effects := weighty_rulings(evidence)):
        return
    top, players = effects[0], evidence.usual.players
    side: Literal["above", "below"] = "above" if top.direction == "higher" else "below"
    yield RulingProblem(
        evidence=evidence,
        name="rulings",
        topic=RULINGS,
        size=abs(top.unadjusted.value),
        metric=top.metric,
        players=players,
        probe=Probe(
            mode=evidence.mode, players=players, metric=top.metric, side=side, change=top.arm.label
        ),
        effects=effects,
    )


def style_metric(style: str) -> str:
    return f"win_share_per_seat.strategy.{style}"


def _worth_probe(evidence: Evidence, piece: Worth) -> Probe:
    """The claim that a card is a must-have or a trap.

    A must-have is only to be brought into line with its peers, and not made worthless. A probe
    measures worth over all games, so its levels are scaled by the offers in a game.
    """
    is_strong, offers = piece.worth.value > 0, piece.offers.value
    peers = piece.peers.value if piece.peers and is_strong else 0.0
    return Probe(
        aim=max(peers, TOLERANCE / 2) * offers if is_strong else None,
        tolerance=(peers + piece.edge.tolerance if is_strong else TOLERANCE) * offers,
        mode=evidence.mode,
        players=evidence.usual.players,
        metric=worth_metric(evidence.outline),
        side="below" if is_strong else "above",
        subject=piece.name,
        forbidden=(piece.deck, piece.name),
    )


def weighty_rulings(evidence: Evidence) -> list[Effect]:
    """For each ruling that moves wins or fairness, its largest effect."""
    effects = [
        effect
        for metric in ("win_rate", SEAT_GAP)
        for effect in evidence.effects(metric, of_rulings=True)
        if effect.verdict == "matters" and abs(effect.unadjusted.value) > TOLERANCE
    ]
    largest: dict[str, Effect] = {}
    for effect in sorted(effects, key=lambda effect: -abs(effect.unadjusted.value)):
        largest.setdefault(effect.arm.tags["path"], effect)
    return list(largest.values())


def grouping_of(table: Measured, family: Family) -> Grouping | None:
    """The one whose fairness `family` measures."""
    groupings = table.outline.groupings
    return next((each for each in groupings if fairness_family(table, each) == family), None)

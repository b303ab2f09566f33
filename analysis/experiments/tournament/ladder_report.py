"""The report on a ladder of skill."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ...charts.bars import bar_chart
from ...formatting import (
    A_SHARE,
    percent,
    points,
    points_at_most,
    signed_span,
    with_span,
)
from ...reports.document import Document, Exhibit, Section, Statement, Table, headed
from ...statistics.effects import SHARE_TOLERANCE
from .contrasts import Contrast
from .ladder import TRAINING, Climbs, Ladder, Rung
from .luck import Replayed, from_zero
from .luck_report import deal_share_exhibit, luck_finding, luck_notes
from .sentences import advice, at_most, bar_exhibit, games_played, table_name
from .tables import wins_a_game

RATIO = Family(name="ratio", title="", kind="mean")


def ladder_document(ladder: Ladder) -> Document:
    rungs, standard, among_random = ladder.rungs, ladder.standard, ladder.among_random
    replays = ladder.replays
    climbs, falls, leads, luck = ladder.climbs, ladder.falls, ladder.leads, ladder.luck
    searching = {rung: each for rung, each in leads.items() if rung.arm.tags["budget"]}
    tables = {
        "ladder": [rung.row() | (leads[rung].row() if rung in leads else {}) for rung in rungs],
        "trainings": [rung.row() for rung in ladder.trainings],
        "deal_share": [each.row() for each in replays],
    }
    steps = [{"from": a.label, "to": b.label, **each.row()} for (a, b), each in climbs.items()]
    return Document(
        title="skill and luck",
        games=games_played(ladder.arms),
        overview=_overview(ladder),
        findings=[
            *_falls(falls),
            *_skill(standard, among_random, searching),
            *_learned(ladder),
            *([luck_finding(ladder)] if luck else []),
        ],
        notes=[*_doubts(rungs, climbs, standard, searching), *luck_notes(replays)],
        assumptions=[
            "Every rung starts on the same deals, and is compared with each other on them. One is "
            f"above another if it is more than {points(SHARE_TOLERANCE)} higher, and still "
            f"higher after allowing for the {len(climbs)} pairs (against {standard.title}, for the "
            f"{len(leads)} other rungs).",
            "The deal's share is the part of the variance of the result that two plays of one deal "
            "have in common. It holds for the players named, and not for the game whoever plays.",
        ],
        briefs=[headed([*_brief(rungs, standard, leads, replays), *_learned_row(ladder)])],
        tables=tables
        | {"steps": steps, "among_random": [among_random.row()] if among_random else []},
        json=tables
        | {
            "standard": standard.row(),
            "among_random": among_random.row() if among_random else None,
            "falls": [step for step in steps if step["verdict"] == "lower"],
            "learned": ladder.learned._asdict() if ladder.learned.is_defined else None,
            "deal_decides": luck.row() if luck else None,
        },
        sections=lambda: [
            Section("Skill and luck", [*_ladder(ladder), deal_share_exhibit(ladder)])
        ],
    )


def _needs_more_games(contrast: Contrast) -> bool:
    """Where nobody has won, there is no telling how many would do."""
    return contrast.order == "unclear" and contrast.unadjusted.is_defined


def _overview(ladder: Ladder) -> str:
    rungs, climbs, falls = ladder.rungs, ladder.climbs, ladder.falls
    if not climbs:
        return f"One rung makes no ladder, so {rungs[0].title} is only measured."
    if falls:
        fallen = listed(dict.fromkeys(high.title for _, high in falls))
        return f"The ladder falls: a lower rung does better than {fallen}."
    if ladder.rises:
        rises = sum(climbs[step].order == "higher" for step in pairwise(rungs))
        steps = f", and it clearly rises at {rises} of its {len(rungs) - 1} steps" if rises else ""
        return f"Better play wins more: the ladder never significantly falls{steps}."
    if unclear := [each for each in climbs.values() if _needs_more_games(each)]:
        return f"Too noisy to tell whether better play wins more. {advice(unclear)}"
    if unwon := [rung.title for rung in rungs if not rung.rate.unadjusted.is_defined]:
        return f"The rungs cannot be ranked: nobody won a game with {listed(unwon, 'or')}."
    return f"The ladder is flat: no two rungs are more than {at_most(climbs.values())} apart."


def _falls(falls: Climbs) -> Iterator[Statement]:
    """For each rung that falls, the furthest that it does."""
    deepest = {high: (low, each) for (low, high), each in _shallowest_first(falls)}
    for high, (low, each) in deepest.items():
        text = f"{high.title} {_result(high)}, while {low.title}, a lower rung, {_result(low)}."
        yield Statement(high.arm.tags["metric"], text, -each.unadjusted.value)


def _shallowest_first(falls: Climbs) -> list[tuple[tuple[Rung, Rung], Contrast]]:
    return sorted(falls.items(), key=lambda fall: -fall[1].unadjusted.value)


def _skill(
    standard: Rung, among_random: Rung | None, searching: dict[Rung, Contrast]
) -> Iterator[Statement]:
    if among_random:
        lead = among_random.over(standard, 1)
        if lead.order in ("higher", "lower"):
            text = f"Alone among random players, {standard.title} {_result(among_random)}."
            yield Statement(among_random.arm.tags["metric"], text, abs(lead.unadjusted.value))
    for rung, lead in searching.items():
        if lead.order in ("higher", "lower"):
            verb = "beats" if lead.order == "higher" else "loses to"
            text = f"{rung.title} {verb} {standard.title} beyond the interval: "
            if rung.arm.outline.competitive:
                text += f"alone among them, it {_result(rung)}."
            else:
                text += (
                    f"it {_result(rung)} against "
                    f"{percent(standard.rate.unadjusted.value)}, a difference "
                    f"of {signed_span(lead.adjusted, A_SHARE)} percentage points."
                )
            yield Statement(rung.arm.tags["metric"], text, abs(lead.unadjusted.value))


def _learned(ladder: Ladder) -> Iterator[Statement]:
    if not (learned := ladder.learned).is_defined:
        return
    standard, outline = ladder.standard, ladder.standard.arm.outline
    if outline.competitive:
        lead = (learned.value - 1) / standard.arm.players
        text = (
            f"Alone among {standard.title} players, one who has learned the rules takes "
            f"{with_span(learned, RATIO)} times its fair share of {outline.of_credit('wins')}."
        )
    else:
        lead = learned.value - standard.rate.unadjusted.value
        text = (
            f"Players who have learned the rules win {with_span(learned)} of games, against "
            f"{percent(standard.rate.unadjusted.value)} for {standard.title}."
        )
    text += f" That is over {len(ladder.trainings)} trainings, and allows for their luck."
    yield Statement(ladder.trainings[0].arm.tags["metric"], text, abs(lead))


def _learned_row(ladder: Ladder) -> Iterator[list[str]]:
    if ladder.learned.is_defined:
        family = RATIO if ladder.standard.arm.outline.competitive else A_SHARE
        games = sum(rung.arm.games for rung in ladder.trainings)
        yield [ladder.trainings[0].title, f"{games:,}", with_span(ladder.learned, family), "", ""]


def _doubts(
    rungs: Sequence[Rung], climbs: Climbs, standard: Rung, searching: dict[Rung, Contrast]
) -> Iterator[str]:
    for rung, lead in searching.items():
        if lead.order == "even":
            yield f"{rung.title} is within {at_most([lead])} of {standard.title}."
    if unclear := {rung.title: each for rung, each in searching.items() if _needs_more_games(each)}:
        who = listed(unclear, "or")
        yield (
            f"Too noisy to tell whether {who} beats {standard.title}. {advice(unclear.values())} "
            "Search is slow, so name only the rungs that you need (-s)."
        )
    hidden = {
        high.title: -step.adjusted.low
        for low, high in pairwise(rungs)
        if (step := climbs[low, high]).order == "unclear" and step.adjusted.low < -SHARE_TOLERANCE
    }
    if hidden:
        yield (
            f"These games could miss a fall of up to {points_at_most(max(hidden.values()))} on "
            f"the step to {listed(hidden, 'or')}."
        )


def _brief(
    rungs: Sequence[Rung], standard: Rung, leads: dict[Rung, Contrast], replays: Sequence[Replayed]
) -> Iterator[list[str]]:
    is_contest = standard.arm.outline.competitive
    result = f"Times its fair share among {standard.title}" if is_contest else "Games won"
    yield ["Rung", "Games", f"{result} (95% interval)", f"Against {standard.title}", "Deal decides"]
    shares = {
        each.players: percent(from_zero(each.share).value, 0)
        for each in replays
        if each.share.is_defined and each.plays_differently
    }
    for rung in rungs:
        yield [
            rung.title,
            f"{rung.arm.games:,}",
            with_span(rung.ratio, RATIO) if is_contest else with_span(rung.rate.unadjusted),
            leads[rung].order if rung in leads else "",
            shares.get(rung.label, ""),
        ]


def _result(rung: Rung) -> str:
    if rung.arm.outline.competitive:
        wins = rung.arm.outline.of_credit("wins")
        return f"takes {with_span(rung.ratio, RATIO)} times its fair share of {wins}"
    return f"wins {with_span(rung.rate.unadjusted)} of games"


def _table_of(rung: Rung) -> str:
    name, training = table_name(rung.arm), rung.arm.tags.get(TRAINING)
    return name if training is None else f"{name}, training {training + 1}"


def _ladder(ladder: Ladder) -> Iterator[Exhibit]:
    outline, standard = ladder.standard.arm.outline, ladder.standard.title
    learned = {rung.title: ladder.learned for rung in ladder.trainings}
    if not outline.competitive:
        family = Family(name="ladder", title="Games won at each rung", axis="Share of games won")
        yield bar_exhibit(
            "ladder",
            family,
            "Rung",
            {each.title: each.rate.unadjusted for each in ladder.rungs} | learned,
        )
        return
    wins = outline.of_credit("wins")
    title = f"Each rung's {wins}, alone among {standard} players"
    family = RATIO.model_copy(update={"title": title, "axis": f"Times its fair share of {wins}"})
    rows = [
        (
            _table_of(each),
            f"{each.arm.games:,}",
            with_span(each.ratio, RATIO),
            with_span(wins_a_game(each.arm, each.label).unadjusted),
        )
        for each in [*ladder.rungs, *ladder.trainings, *filter(None, [ladder.among_random])]
    ]
    yield Exhibit(
        "ladder",
        title,
        Table(("Table", "Games", "Times its fair share", "Comes first, in all games"), rows),
        partial(
            bar_chart,
            family,
            {each.title: each.ratio for each in ladder.rungs} | learned,
            ("Fair", 1),
        ),
        "The longer the ladder keeps rising, the more there is for a player to learn.",
    )

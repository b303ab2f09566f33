"""A finished study, read back: its scorecard, its marked findings and its tweak."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ....simcore.errors import listed
from ...experiments.lab.experiment import Experiment
from ...experiments.lab.stored import Design
from ..findings import TOLERANCE, Finding
from ..lab.answer import Answer, Rows, metrics_of
from ..lab.measured import Measured
from ..lab.robust import DRAW, ROBUST
from ..wording import counted, percent, points
from .evidence import CARDS, LADDER, RULES, SEARCH, TOURNAMENT, Evidence
from .gathering import problems_in
from .marks import SURVIVES_IN, Marks, marks_of, unmarked
from .problems import MOST_LISTED, Problem
from .scorecard import RULED_OUT, SERIOUS, Line, Verdict, scorecard
from .stored import StoredRetrial, read_study
from .table_problems import COUNTS_TOLERANCE
from .tweak import Tested

TWEAK = "tweak"
_PARTS = {
    TOURNAMENT: "each tournament table",
    LADDER: "each rung of the ladder",
    SEARCH: "the search player's rung",
    CARDS: "each test of a card",
    RULES: "each change of a rule",
}


@dataclass(kw_only=True)
class Study(Answer):
    """`lines` are each mode's scorecard. `mended` is the finding that `tweak` was sought for.

    `redrawn_wins` has each mode's own table under other stand-in values, by rising win rate.
    """

    evidence: list[Evidence]
    problems: dict[Problem, Marks]
    lines: dict[str, list[Line]]
    tweak: Tested | None
    mended: Problem | None
    redrawn_wins: dict[str, list[Measured]]


def answer_study(experiment: Experiment) -> Study:
    design, arms = experiment.design, experiment.arms
    stored = read_study(design.asked, experiment.folder)
    evidence = {
        mode.name: Evidence(
            mode,
            {count: arms[number] for count, number in mode.tables.items()},
            {name: Experiment(experiment.folder / path) for name, path in mode.parts.items()},
        )
        for mode in stored.modes
    }
    modes = list(evidence.values())
    problems = {each: _marks(each, design, arms, stored.retrials) for each in problems_in(modes)}
    tweak = Tested(stored.tweak, evidence[stored.tweak.probe.mode], arms) if stored.tweak else None
    mended = next((each for each in problems if tweak and each.key == tweak.stored.key), None)
    lines = {mode: list(scorecard(each, list(problems))) for mode, each in evidence.items()}
    if tweak:
        lines[tweak.evidence.mode].append(_tweak_line(tweak, mended, list(problems)))
    rows = {
        "findings": [_finding_row(*each) for each in problems.items()],
        "scorecard": [{"mode": mode} | vars(line) for mode in lines for line in lines[mode]],
    }
    parts = [part for each in modes for part in each.parts.values()]
    return Study(
        title="balance study",
        played=_played(experiment, modes, stored.games, stored.effort),
        overview=_overview(len(problems)),
        findings=[
            Finding(each.metric, _in_full(each, marks, len(modes) > 1), each.size)
            for each, marks in problems.items()
        ],
        notes=_tweak_notes(tweak) if tweak else [],
        method=list(_method(modes)),
        brief=[],
        tables=rows | _tables(modes, problems, tweak),
        json=rows
        | {
            "games": stored.games,
            "play_seconds": sum(each.design.play_seconds for each in (experiment, *parts)),
            "effort": stored.effort or None,
            "tables": [
                {"mode": each.mode, "players": count, "games": arm.games, "variant": arm.number}
                | {"metrics": metrics_of(arm)}
                for each in modes
                for count, arm in each.tables.items()
            ],
            "tweak": tweak and _tweak_document(tweak, mended),
            "parts": [str(part.folder) for part in parts],
        },
        evidence=modes,
        problems=problems,
        lines=lines,
        tweak=tweak,
        mended=mended,
        redrawn_wins={mode: _redrawn_wins(mode, stored.retrials, arms) for mode in evidence},
    )


def _redrawn_wins(
    mode: str, retrials: Sequence[StoredRetrial], arms: Sequence[Measured]
) -> list[Measured]:
    for retrial in retrials:
        if all(each.mode == mode and not each.strategies for each in retrial.probes.values()):
            own = (arms[number] for number in retrial.arms if "variant" not in arms[number].tags)
            drawn = (arm for arm in own if arm.tags[ROBUST] == DRAW)
            return sorted(drawn, key=lambda arm: arm["win_rate"].value)
    return []


def _marks(
    problem: Problem, design: Design, arms: Sequence[Measured], retrials: Sequence[StoredRetrial]
) -> Marks:
    if problem.probe is None:
        return unmarked("how often a card is taken is counted only under these rules and players")
    for retrial in retrials:
        probe = retrial.probes.get(problem.key)
        if probe and (probe.games_key, probe.metric) == (
            problem.probe.games_key,
            problem.probe.metric,
        ):
            return marks_of(design, arms, retrial, probe)
    return unmarked(f"only the {MOST_LISTED} largest findings were tested again")


def _in_full(problem: Problem, marks: Marks, name_mode: bool) -> str:
    return f"{problem.heading(name_mode)}. {problem.text} {marks.stand_ins} {marks.players}"


def _finding_row(problem: Problem, marks: Marks) -> dict[str, Any]:
    fields = "mode", "players", "topic", "metric", "title", "text", "size"
    return {name: getattr(problem, name) for name in fields} | {
        "other_stand_ins": marks.stand_ins.outcome,
        "other_stand_ins_detail": marks.stand_ins.detail,
        "other_players": marks.players.outcome,
        "other_players_detail": marks.players.detail,
    }


def _tweak_line(tweak: Tested, mended: Problem | None, problems: Sequence[Problem]) -> Line:
    verdict: Verdict = "none found" if tweak.result == "none" else tweak.result
    which = f"finding {problems.index(mended) + 1}" if mended else "the worst finding"
    return Line(TWEAK, "Is there a tested tweak?", verdict, tweak.headline(which))


def _tweak_notes(tweak: Tested) -> list[str]:
    change = tweak.stored.change
    if tweak.result != "none":
        return [f"A tested tweak: {change}", tweak.effect, *tweak.side_effects]
    return [
        "No tweak was found." + f" The most promising was {change}" * bool(change),
        tweak.effect,
    ]


def _overview(count: int) -> str:
    if not count:
        return "Nothing that was measured is shown to be out of balance."
    if count <= MOST_LISTED:
        return f"{counted(count, 'finding')}{', largest first' * (count > 1)}."
    return f"The {MOST_LISTED} largest of {count} findings. The rest are in the chapters."


def _counts(counts: Sequence[int]) -> str:
    if len(counts) == 1:
        return counted(counts[0], "player")
    is_unbroken = len(counts) == counts[-1] - counts[0] + 1 > 2
    return f"{f'{counts[0]} to {counts[-1]}' if is_unbroken else listed(counts)} players"


def _played(experiment: Experiment, modes: Sequence[Evidence], games: int, effort: str) -> str:
    tables = listed(f"the {each.mode} mode with {_counts(list(each.tables))}" for each in modes)
    design = experiment.design
    labels = dict.fromkeys(player.label for player in design.lineups[0])
    players = f"{listed(labels)} {'strategy plays' if len(labels) == 1 else 'strategies play'}"
    roles = f", always with {listed(design.roles)}" if design.roles else ""
    changes = f" Changed: {'; '.join(design.rules.changes)}." if design.rules.changes else ""
    look = " This is a quick look, and leaves more unclear than a full study." * (effort == "quick")
    return (
        f"{counted(games, 'simulated game')} of {tables}. The computer's {players}, "
        f"unless another is named{roles}.{changes}{look}"
    )


def _method(modes: Sequence[Evidence]) -> Iterator[str]:
    yield (
        "A point is one game in a hundred: from 25% to 28% is 3 points. A range in brackets is a "
        "95% interval. In a finding, and wherever it is called corrected, it is widened for the "
        "number of things that were checked."
    )
    yield (
        f"A finding is more than {points(TOLERANCE)} from fair, or past a level that the game "
        f"declares, or a gap of over {points(COUNTS_TOLERANCE)} in wins between player counts; "
        "and luck does not explain it. Its size is its distance from fair or past that level, "
        f"which is only a rough guide to how much it matters. From {points(SERIOUS)}, the "
        "scorecard says Problem. With no finding on fairness, it says Fine if the games rule out "
        f"{points(RULED_OUT)}, and else Unclear."
    )
    yield (
        "Each of the largest findings was tested again on other games: with the assumed values "
        "redrawn within plausible ranges, and with weaker players and other styles. It "
        f"survives other stand-in values if it is found again in {percent(SURVIVES_IN, 0)} of the "
        "sets. Those ranges are our guesses too, and the real values may lie outside them."
    )
    yield "Each chapter played other deals, so one figure can differ a little between them."
    for each in modes:
        sizes = [f"{part.arms[0].games:,} for {_PARTS[name]}" for name, part in each.parts.items()]
        yield (
            f"Games in the {each.mode} mode: {each.usual.games:,} at each player count; and with "
            f"{counted(each.usual.players, 'player')} only, {listed(sizes)}."
        )


def _tables(
    modes: Sequence[Evidence], problems: dict[Problem, Marks], tweak: Tested | None
) -> dict[str, Rows]:
    tables: dict[str, Rows] = {
        "player_counts": [
            {"mode": each.mode, "players": count, "variant": arm.number, "metric": metric}
            | estimate._asdict()
            | {"meaning": arm.title_of(metric)}
            for each in modes
            for count, arm in each.tables.items()
            for metric, (_, estimate) in arm.described.items()
        ],
        "retests": [
            {"finding": place} | row
            for place, marks in enumerate(problems.values(), start=1)
            for row in marks.rows
        ],
        "tweak": _tweak_rows(tweak) if tweak else [],
    }
    for each in modes:
        for name, part in each.parts.items():
            rows = next(iter(part.answer.tables.values()))
            sheet = {SEARCH: LADDER, RULES: "rule_changes"}.get(name, name)
            tables.setdefault(sheet, []).extend({"mode": each.mode, "part": name} | r for r in rows)
    return tables


def _tweak_rows(tweak: Tested) -> Rows:
    return [
        {"change": tweak.stored.change, "players": each.arm.players, "variant": each.arm.number}
        | each.row()
        for each in tweak.effects
    ]


def _tweak_document(tweak: Tested, mended: Problem | None) -> dict[str, Any]:
    stored = tweak.stored
    return {
        "finding": mended and mended.title,
        "mode": stored.probe.mode,
        "players": stored.probe.players,
        "metric": stored.probe.metric,
        "tried": stored.tried,
        "change": stored.change or None,
        "result": tweak.result,
        "gain": tweak.gain._asdict() if tweak.sides else None,
        "effect": tweak.effect,
        "side_effects": tweak.side_effects,
        "differences": _tweak_rows(tweak),
    }

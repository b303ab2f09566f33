"""A study's results as rows, for its CSV files and its JSON."""

from collections.abc import Sequence
from typing import Any

from ...statistics.rows import Rows
from .evidence import LADDER, RULES, SEARCH, Evidence
from .problem_sentences import wording
from .problems import Problem
from .survival import Survival
from .survival_sentences import checks_in_words
from .tweak import TestedTweak
from .tweak_sentences import side_effects, tweak_effect


def finding_row(problem: Problem, survival: Survival | None) -> dict[str, Any]:
    title, text, _ = wording(problem)
    stand_ins, players, learners = checks_in_words(problem, survival)
    return {name: getattr(problem, name) for name in ("mode", "players", "topic", "metric")} | {
        "title": title,
        "text": text,
        "size": problem.size,
        "other_stand_ins": stand_ins.outcome,
        "other_stand_ins_detail": stand_ins.detail,
        "other_players": players.outcome,
        "other_players_detail": players.detail,
        "learned_play": learners.outcome,
        "learned_play_detail": learners.detail,
    }


def study_tables(
    modes: Sequence[Evidence],
    problems: dict[Problem, Survival | None],
    tweaks: Sequence[TestedTweak],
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
            for place, each in enumerate(problems.values(), start=1)
            for row in (each.robustness.rows(each.probe.claim) if each else ())
        ],
        "tweak": [row for each in tweaks for row in _tweak_rows(each)],
    }
    for each in modes:
        for name, part in each.parts.items():
            rows = next(iter(part.document.tables.values()))
            sheet = {SEARCH: LADDER, RULES: "rule_changes"}.get(name, name)
            tables.setdefault(sheet, []).extend({"mode": each.mode, "part": name} | r for r in rows)
    return tables


def _tweak_rows(tweak: TestedTweak) -> Rows:
    return [
        {"change": tweak.stored.change, "players": each.arm.players, "variant": each.arm.number}
        | each.row()
        for each in tweak.effects
    ]


def tweak_json(tweaks: Sequence[TestedTweak], target: Problem | None) -> dict[str, Any]:
    """The best tweak's own keys, and the same for each of the `options` that are suggested."""
    stored = tweaks[0].stored
    return {
        "finding": target and wording(target).title,
        "mode": stored.probe.mode,
        "players": stored.probe.players,
        "metric": stored.probe.metric,
        "tried": stored.tried,
        **_option_json(tweaks[0]),
        "options": [_option_json(each) for each in tweaks if each.is_suggested],
    }


def _option_json(tweak: TestedTweak) -> dict[str, Any]:
    return {
        "change": tweak.stored.change or None,
        # A program that applies any tweak whose result is not "none" must not get a harmful one.
        "result": tweak.result if tweak.is_suggested else "none",
        "harms": tweak.result == "harms",
        "gain": tweak.gain._asdict() if tweak.sides else None,
        "effect": tweak_effect(tweak),
        "side_effects": side_effects(tweak),
        "differences": _tweak_rows(tweak),
    }

"""What training found: the gain, the behaviour behind it and the weights that account for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ....simcore.errors import listed
from ...experiments.lab.stored import Design
from ..findings import Finding
from ..intervals import ALPHA, Estimate
from ..wording import counted
from .answer import Answer, Rows, columns
from .compare import cells
from .differences import negated
from .effects import SHARE_TOLERANCE, Effect, signed, signed_span
from .gain import (
    ALL_AT_ONCE,
    ALONE,
    FIRST,
    OBJECTIVE,
    PART,
    PUT_BACK,
    SAVED_FILE,
    TEAM,
    WATCHED,
    gain_in_words,
    is_better,
)
from .habits import SMALLEST_CHANGE, SMALLEST_SHARE, Habit, favourites, habit_findings, habits_of
from .measured import Measured


@dataclass(kw_only=True)
class Training(Answer):
    """`habits` are empty if nothing better was found, since they would describe only drift."""

    gain: Effect
    habits: list[Habit]
    all_at_once: list[Effect]


def answer(design: Design, arms: Sequence[Measured]) -> Training:
    asked, trained = design.asked, arms[1]
    gain, improved = Effect(trained, OBJECTIVE, 1), is_better(trained)
    parts = {
        part: [arm for arm in arms if arm.tags.get(PART) == part]
        for part in (WATCHED, ALONE, PUT_BACK, ALL_AT_ONCE)
    }
    watched = parts[WATCHED][-1]
    habits = habits_of(watched)
    weights = list(_weights(asked["weights"], parts[ALONE], parts[PUT_BACK]))
    table = [effect for arm in parts[ALL_AT_ONCE] for effect in _outcomes(arm)]
    who = "team" if asked["objective"] == TEAM and trained.players > 1 else "player"
    if improved:
        findings = [*habit_findings(habits), *favourites(habits, watched, f"The trained {who}")]
        findings += [*_weight_findings(weights, gain), *_table_findings(table)]
    else:
        findings = list(favourites(habits, watched.reference, f"The starting {who}"))
        habits, weights = [], []
    tables = {
        "gain": [{"objective": asked["objective"], "improved": improved} | _plain(gain)],
        "behaviour": [habit.row() for habit in habits],
        "weights": weights,
        "whole_table": [effect.row() for effect in table],
        "learning_curve": asked["curve"],
    }
    outcomes = [gain, *(Effect(trained, metric, 1) for metric in ("win_rate", "rounds.mean"))]
    if asked["objective"] == TEAM:
        del outcomes[1]
    return Training(
        title="what training found",
        overview=gain_in_words(trained, asked["objective"], asked["start"]),
        findings=findings,
        notes=list(_notes(asked, gain, habits, weights, table)),
        method=list(_method(asked, watched.games)),
        brief=[
            ["", "Start", "Trained", "Change", "95% interval"],
            *([effect.title, *cells(effect)] for effect in outcomes if improved),
        ],
        tables=tables,
        json={
            "objective": asked["objective"],
            "improved": improved,
            "file": SAVED_FILE,
            "start": trained.reference[OBJECTIVE]._asdict(),
            "trained": trained[OBJECTIVE]._asdict(),
            "gain": gain.plain._asdict(),
            "training_games": asked["training_games"],
            **{name: rows for name, rows in tables.items() if name != "gain"},
        },
        gain=gain,
        habits=habits,
        all_at_once=table,
    )


def _plain(gain: Effect) -> dict[str, Any]:
    row = gain.row()
    return {"start": row["before"], "trained": row["after"], "gain": row["difference"]} | {
        end: row[end] for end in ("low", "high")
    }


def _outcomes(arm: Measured) -> list[Effect]:
    metrics = ["win_rate", *arm.families["end"].metrics, "rounds.mean"]
    seen = [m for m in metrics if m == "win_rate" or arm[m].value or arm.reference[m].value]
    return [Effect(arm, metric, len(metrics)) for metric in seen]


def _weights(
    moved: Rows, alone: Sequence[Measured], put_back: Sequence[Measured]
) -> Iterator[dict[str, Any]]:
    """`alone` is a weight's gain with no other moved, and `on_top` with all the others moved.

    One that gains only on top may merely make up for the others' drift.
    """
    alpha = ALPHA / max(2 * len(alone), 1)
    worths = {
        one.tags["weight"]: (
            one.difference(OBJECTIVE, alpha),
            negated(other.difference(OBJECTIVE, alpha)),
        )
        for one, other in zip(alone, put_back, strict=True)
    }
    for row in moved:
        first, last = worths.get(row["weight"], (Estimate(), Estimate()))
        matters = min(first.value, last.value) > 0 and max(first.low, last.low) > 0
        yield {
            **row,
            **columns("alone", first),
            **columns("on_top", last),
            "matters": matters or len(moved) == 1,
        }


def worths_of(weight: dict[str, Any]) -> list[Estimate]:
    return [
        Estimate(weight[k], weight[f"{k}_low"], weight[f"{k}_high"]) for k in ("alone", "on_top")
    ]


def _proven(weights: Rows) -> Rows:
    shown = [row for row in weights if row["matters"]]
    return sorted(shown, key=lambda row: -row["alone"] - row["on_top"])


def _weight_findings(weights: Rows, gain: Effect) -> Iterator[Finding]:
    for row in _proven(weights):
        alone, on_top = (
            f"{signed(worth.value, gain.family)} points ({signed_span(worth, gain.family)})"
            for worth in worths_of(row)
        )
        meaning = f" ({row['description'].rstrip('.')})" if row["description"] else ""
        worth = f"That is worth {alone} by itself, and {on_top} on top of the other changes."
        text = (
            f"The weight {row['weight']}{meaning} went from {row['start']:g} to "
            f"{row['trained']:g}. {worth if len(weights) > 1 else 'No other weight changed.'}"
        )
        yield Finding(f"weight.{row['weight']}", text, (row["alone"] + row["on_top"]) / 2)


def _table_findings(table: Sequence[Effect]) -> Iterator[Finding]:
    if table and (wins := table[0]).verdict == "matters":
        disasters = {f"end.{end.name}" for end in wins.arm.outline.endings if end.disaster}
        worse = [
            f" {effect.title}: {effect.told}."
            for effect in table
            if effect.metric in disasters and effect.verdict == "matters"
        ]
        fares = "worse" if wins.plain.value < 0 else "better"
        text = (
            f"When every seat plays this way, the table fares {fares}. {wins.title}: {wins.told}."
        )
        yield Finding(wins.metric, text + "".join(worse), wins.size)


def _notes(
    asked: dict[str, Any],
    gain: Effect,
    habits: Sequence[Habit],
    weights: Rows,
    table: Sequence[Effect],
) -> Iterator[str]:
    if not is_better(gain.arm):
        if not asked["searched"]:
            yield "No weight changed any game, so there was nothing to train."
        yield (
            "That does not prove that no better strategy exists: training tries only what these "
            "weights can express. A larger --effort may find more, and a larger -n may show a "
            "small gain. "
            f"{SAVED_FILE} holds the starting weights."
        )
        return
    if gain.plain.value < SHARE_TOLERANCE:
        yield "The gain is under 1 point, which is too little to call an exploit."
    if not any(habit.differs for habit in habits):
        yield "No clear change shows in how often it takes any action or card."
    rest = [row for row in weights if not row["matters"]]
    if together := [row["weight"] for row in rest if row["on_top_low"] > 0]:
        yield f"Of use only together with the other changes: {listed(together)}."
    if unproven := len(rest) - len(together):
        more = "more " * (unproven < len(weights))
        moved = counted(unproven, f"{more}weight")
        yield f"{moved} moved, but none was shown to account for the gain."
    if limited := [row["weight"] for row in _proven(weights) if row["at_limit"]]:
        yield f"At the end of the range that training keeps to: {listed(limited)}."
    if table and (wins := table[0]).verdict != "matters":
        before, after, _, interval = cells(wins)
        yield (
            f"When every seat plays this way, no clear change shows in how often the game is won: "
            f"from {before} to {after} ({interval} points)."
        )
    yield f"To seat this player, give -s the file {SAVED_FILE} in the result's folder."


def _method(asked: dict[str, Any], watched: int) -> Iterator[str]:
    idle = f", and left alone {len(asked['idle'])} that changed no trial game" * bool(asked["idle"])
    yield (
        f"Training (CMA-ES) searched {counted(len(asked['searched']), 'weight')} over "
        f"{counted(asked['generations'], 'generation')} and {asked['training_games']:,} games"
        f"{idle}. The gain was measured on other games, so the search's luck is not in it. "
        "Another seed may find other weights."
    )
    if asked["objective"] == FIRST:
        yield (
            "Coming first is counted over all games, so one that nobody wins is a loss, and a tie "
            "is split. The other seats do not adapt to the trained player."
        )
    yield (
        f"Behaviour counts choices among two or more options in {counted(watched, 'game')}. A "
        f"difference is named if it is at least {SMALLEST_SHARE:.0%} (and {SMALLEST_CHANGE:g}) and "
        "luck does not explain it, after correcting for all that was checked. Not every "
        "difference need be a cause of the gain."
    )
    yield (
        "The few weights that seemed most useful were each measured twice: moved with no other, "
        "and moved on top of all the others. Weights act together, so their worths need not add "
        "up to the gain."
    )

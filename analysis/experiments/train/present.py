"""The report on a training."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ....simcore.errors import listed
from ...formatting import amount, code, counted, figure, signed_span, strategy_name
from ...reports.document import Document, Statement, headed
from ...reports.effects import effect_cells
from ...statistics.effects import SHARE_TOLERANCE, Effect
from ...statistics.measured import Measured
from ...statistics.rows import Rows
from ..shared.training.habit_sentences import (
    change_in_words,
    favourite_findings,
    habit_findings,
    habit_method,
    table_findings,
)
from ..shared.training.habits import Habit
from ..shared.training.trainee import FIRST, OBJECTIVE, TEAM, WIN, is_better
from .analyse import Training, proven, worths_of
from .exhibits import training_sections

SAVED_FILE = "trained.toml"
_SUCCEEDS = {FIRST: "player comes first in", WIN: "player wins", TEAM: "team wins"}


def present(training: Training) -> Document:
    parameters, gain, watched = training.parameters, training.gain, training.watched
    habits, weights, table = training.changed_habits, training.weights, training.all_at_once
    trained, improved = gain.arm, is_better(gain.arm)
    who = "team" if parameters["objective"] == TEAM and trained.players > 1 else "player"
    if improved:
        findings = [
            *habit_findings(habits),
            *favourite_findings(habits, watched, f"The trained {who}"),
        ]
        findings += [*_weight_findings(weights, gain), *table_findings(table)]
    else:
        findings = list(
            favourite_findings(training.habits, watched.reference, f"The starting {who}")
        )
    tables = {
        "gain": [{"objective": parameters["objective"], "improved": improved} | _plain(gain)],
        "behaviour": [habit.row() for habit in habits],
        "weights": weights,
        "whole_table": [effect.row() for effect in table],
        "learning_curve": parameters["curve"],
    }
    outcomes = [gain, *(Effect(trained, metric, 1) for metric in ("win_rate", "rounds.mean"))]
    if parameters["objective"] == TEAM and gain.family.kind == "rate":
        del outcomes[1]
    return Document(
        title="what training found",
        overview=gain_in_words(trained, parameters["objective"], parameters["start"]),
        findings=findings,
        notes=list(_notes(parameters, gain, habits, weights, table)),
        assumptions=list(_method(parameters, watched.games)),
        briefs=[
            headed(
                [
                    ["", "Start", "Trained", "Change", "95% interval"],
                    *([effect.title, *effect_cells(effect)] for effect in outcomes if improved),
                ]
            )
        ],
        tables=tables,
        json={
            "objective": parameters["objective"],
            "improved": improved,
            "file": SAVED_FILE,
            "start": trained.reference[OBJECTIVE]._asdict(),
            "trained": trained[OBJECTIVE]._asdict(),
            "gain": gain.unadjusted._asdict(),
            "training_games": parameters["training_games"],
            **{name: rows for name, rows in tables.items() if name != "gain"},
        },
        sections=partial(training_sections, training),
    )


def _plain(gain: Effect) -> dict[str, Any]:
    row = gain.row()
    return {"start": row["before"], "trained": row["after"], "gain": row["difference"]} | {
        end: row[end] for end in ("low", "high")
    }


def _weight_findings(weights: Rows, gain: Effect) -> Iterator[Statement]:
    for row in proven(weights):
        alone, on_top = (change_in_words(worth, gain.family) for worth in worths_of(row))
        meaning = f" ({row['description'].rstrip('.')})" if row["description"] else ""
        worth = f"That is worth {alone} by itself, and {on_top} on top of the other changes."
        text = (
            f"The weight {code(row['weight'])}{meaning} went from {row['start']:g} to "
            f"{row['trained']:g}. {worth if len(weights) > 1 else 'No other weight changed.'}"
        )
        yield Statement(f"weight.{row['weight']}", text, (row["alone"] + row["on_top"]) / 2)


def _notes(
    parameters: dict[str, Any],
    gain: Effect,
    habits: Sequence[Habit],
    weights: Rows,
    table: Sequence[Effect],
) -> Iterator[str]:
    if not is_better(gain.arm):
        if not parameters["searched"]:
            yield "No weight changed any game, so there was nothing to train."
        yield (
            "That does not prove that no better strategy exists: training tries only what these "
            "weights can express. A larger --effort may find more, and a larger -n may show a "
            f"small gain. {SAVED_FILE} holds the starting weights."
        )
        return
    if gain.family.kind == "rate" and gain.unadjusted.value < SHARE_TOLERANCE:
        yield "The gain is under 1 percentage point, which is too little to call an exploit."
    if not any(habit.differs for habit in habits):
        yield "No clear change shows in how often it takes any action or card."
    rest = [row for row in weights if not row["matters"]]
    if together := [code(row["weight"]) for row in rest if row["on_top_low"] > 0]:
        yield f"Of use only together with the other changes: {listed(together)}."
    if unproven := len(rest) - len(together):
        more = "more " if unproven < len(weights) else ""
        moved = counted(unproven, f"{more}weight")
        yield f"{moved} moved, but none was shown to account for the gain."
    if limited := [code(row["weight"]) for row in proven(weights) if row["at_limit"]]:
        yield f"At the end of the range that training keeps to: {listed(limited)}."
    if table and (wins := table[0]).verdict != "matters":
        before, after, _, interval = effect_cells(wins)
        yield (
            f"When every seat plays this way, no clear change shows in how often the game is won: "
            f"from {before} to {after} ({interval} percentage points)."
        )
    yield f"To seat this player, give -s the file {SAVED_FILE} in the result's folder."


def _method(parameters: dict[str, Any], watched: int) -> Iterator[str]:
    count = len(parameters["idle"])
    idle = f", and left alone {count} that changed no trial game" if count else ""
    yield (
        f"Training (CMA-ES) searched {counted(len(parameters['searched']), 'weight')} over "
        f"{counted(parameters['generations'], 'generation')} and {parameters['training_games']:,} "
        f"games{idle}. The gain was measured on other games, so the search's luck is not in it. "
        "Another seed may find other weights."
    )
    if parameters["objective"] == FIRST:
        yield (
            "Coming first is counted over all games, so one that nobody wins is a loss, and a tie "
            "is split. The other seats do not adapt to the trained player."
        )
    yield habit_method(watched)
    yield (
        "The few weights that seemed most useful were each measured twice: moved with no other, "
        "and moved on top of all the others. Weights act together, so their worths need not add "
        "up to the gain."
    )


def gain_in_words(trained: Measured, objective: str, spec: str) -> str:
    start = strategy_name(spec)
    gain, family = trained.difference(OBJECTIVE), trained.family_of(OBJECTIVE)
    before, after = (figure(arm[OBJECTIVE].value, family) for arm in (trained.reference, trained))
    games, interval = counted(trained.games, "fresh game"), signed_span(gain, family)
    if family.kind == "mean" and is_better(trained):
        return (
            f"Training improved on {start}. {family.title}: {after}, against {before} "
            f"({interval}) over the same {games}."
        )
    if family.kind == "mean":
        return f"Nothing better than {start} was found. {family.title}: {before} over {games}."
    succeeds = _SUCCEEDS[objective if trained.players > 1 else WIN]
    if is_better(trained):
        return (
            f"The trained {succeeds} {after} of games, against {before} for {start}: up "
            f"{amount(gain.value, family)} ({interval}) over the same {games}."
        )
    text = f"Nothing better than {start} was found. Untrained, the {succeeds} {before} of {games}."
    if trained.identical:
        return text
    return (
        f"{text} The best candidate made that {after} ({interval} percentage points), which shows "
        "no gain."
    )

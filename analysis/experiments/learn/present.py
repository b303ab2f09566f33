"""The report on a learned player."""

from collections.abc import Iterator
from functools import partial

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ....strategies.learned.network import LEAST_IMPATIENCE
from ...formatting import counted, figure, signed_span, with_span
from ...reports.document import Document, Exhibit, Section, Statement, headed
from ...reports.effects import effect_cells, effect_table
from ...statistics.effects import Effect
from ..shared.training.exhibits import behaviour_exhibits, curve_exhibits
from ..shared.training.habit_sentences import (
    favourite_findings,
    habit_findings,
    habit_method,
    table_findings,
    unit_of,
)
from ..shared.training.trainee import OBJECTIVE, TEAM, is_better
from .analyse import Learning

PLAYER_FILE = "player.npz"
_TIMES = Family(name="multiple", title="Times a fair share of wins", kind="mean")
# An impatience this many times the least was raised on purpose, and not by a stray stall.
_NOTABLE_IMPATIENCE = 5


def present(learning: Learning) -> Document:
    parameters, gain, habits = learning.parameters, learning.gain, learning.habits
    row = gain.row()
    strength = {"usual": row["before"], "learned": row["after"], "gain": row["difference"]}
    strength |= {"low": row["low"], "high": row["high"], "multiple": learning.multiple.value}
    tables = {
        "strength": [{"objective": parameters["objective"], **strength}],
        "behaviour": [habit.row() for habit in habits],
        "whole_table": [effect.row() for effect in learning.all_at_once],
        "learning_curve": parameters["curve"],
    }
    outcomes = [gain, Effect(gain.arm, "rounds.mean", 1)]
    return Document(
        title="what the learner found",
        games=(
            f"{counted(parameters['training_games'], 'game')} of practice and "
            f"{gain.arm.games:,} fresh ones to measure it"
        ),
        overview=strength_in_words(learning),
        findings=[
            *habit_findings(habits),
            *favourite_findings(habits, learning.watched, "The learner"),
            *_outnumbered(learning),
            *table_findings(learning.all_at_once),
        ],
        notes=list(_notes(learning)),
        assumptions=list(_method(learning)),
        briefs=[
            headed(
                [
                    ["", learning.usual, "Learned", "Change", "95% interval"],
                    *([effect.title, *effect_cells(effect)] for effect in outcomes),
                ]
            )
        ],
        tables=tables,
        json={
            "objective": parameters["objective"],
            "improved": is_better(gain.arm),
            "file": PLAYER_FILE,
            "usual": gain.arm.reference[OBJECTIVE]._asdict(),
            "learned": gain.arm[OBJECTIVE]._asdict(),
            "gain": gain.unadjusted._asdict(),
            "multiple": learning.multiple._asdict() if learning.multiple.is_defined else None,
            "training_games": parameters["training_games"],
            **{name: rows for name, rows in tables.items() if name != "strength"},
        },
        sections=partial(_sections, learning),
    )


def strength_in_words(learning: Learning, in_full: bool = True) -> str:
    gain, usual = learning.gain, learning.usual
    before, after = (figure(arm[OBJECTIVE].value, gain.family) for arm in gain.sides)
    verdict = f"is not shown to be stronger than {usual}"
    if is_better(gain.arm):
        verdict = f"is stronger than {usual}"
    elif gain.unadjusted.high < 0:
        verdict = f"is weaker than {usual}"
    sentences = [f"The learner {verdict}."]
    if learning.multiple.is_defined:
        wins, rivals = gain.arm.outline.of_credit("wins"), listed(learning.rivals or [usual])
        times = with_span(learning.multiple, _TIMES)
        sentences.append(
            f"Alone among {rivals} players, it takes {times} times its share of {wins}."
        )
        if not in_full:
            return " ".join(sentences)
    sentences.append(
        f"{gain.title}: {after}, against {before} for {usual} on the same deals "
        f"({signed_span(gain.unadjusted, gain.family)}{unit_of(gain.family)})."
    )
    return " ".join(sentences)


def _outnumbered(learning: Learning) -> Iterator[Statement]:
    multiple = learning.outnumbered
    if (multiple.high < 1 or multiple.low > 1) and learning.gain.arm.players > 2:
        text = (
            f"Alone among learners, {learning.usual} takes "
            f"{with_span(multiple, _TIMES)} times its share."
        )
        yield Statement("outnumbered", text, abs(multiple.value - 1))


def _notes(learning: Learning) -> Iterator[str]:
    parameters = learning.parameters
    if not is_better(learning.gain.arm):
        yield "A larger --effort may find more, and a larger -n may show a small gain."
    if parameters["trust"] < 1:
        yield (
            "It won more when it followed its heuristic closely, so it departs from it "
            "only where it expects a large gain."
        )
    if parameters["impatience"] > _NOTABLE_IMPATIENCE * LEAST_IMPATIENCE:
        yield (
            "Many of its practice games ran into the round cap, so it was taught to value a quick "
            "ending highly. Patient players may drag this game out."
        )
    if parameters["rivals"] and parameters["objective"] != TEAM:
        yield "It learned to beat this table only, and may do badly against other players."
    yield (
        "This is one training, and another --seed gives a somewhat different player. To seat this "
        f"one, give -s the file {PLAYER_FILE} in the result's folder."
    )


def _method(learning: Learning) -> Iterator[str]:
    parameters = learning.parameters
    against = listed(learning.rivals) or "itself"
    guide = "with the game's heuristic as its guide" if parameters["guided"] else "from nothing"
    yield (
        f"A small neural network learned to value each option, {guide}, in games with {against}. "
        "It was measured on other games. The intervals cover the luck of those games, but not the "
        "luck of training."
    )
    yield habit_method(learning.watched.games)


def _sections(learning: Learning) -> list[Section]:
    everyone, usual = [], learning.usual
    if learning.all_at_once:
        title = f"A table of {usual} players, then of learners"
        everyone.append(Exhibit("whole-table", title, effect_table(learning.all_at_once)))
    behaviour = behaviour_exhibits(learning.habits, (usual, "Learned"))
    curve = curve_exhibits(learning.gain, learning.parameters["curve"], "stage")
    return [
        Section("How it learned", list(curve)),
        Section("What it does differently", list(behaviour)),
        Section("If everybody plays this way", everyone),
    ]

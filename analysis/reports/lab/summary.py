"""An experiment in brief, for the terminal and for `--json`."""

from collections import Counter
from typing import Any

from ....simcore.errors import listed
from ...experiments.lab.experiment import Experiment
from ...statistics.study.answer import Study
from ...statistics.wording import counted
from ..context import experiment_warnings
from ..study.summary import print_study
from ..terminal import print_table, say

_MOST_SKIPPED_SHOWN = 5


def title(experiment: Experiment) -> str:
    return f"{experiment.design.outlines[0].title}: {experiment.answer.title}"


def subtitle(experiment: Experiment) -> str:
    design, games = experiment.design, experiment.arms[0].games
    rules, seats = design.rules, Counter(player.spec for player in design.lineups[0])
    alike = sum(arm.games == games and "robust" not in arm.tags for arm in experiment.arms)
    each = f" for each of {alike:,} set-ups" if alike > 1 else ""
    roles = f", always with {listed(design.roles)}" if design.roles else ""
    changes = f" Changed: {'; '.join(rules.changes)}." if rules.changes else ""
    if played := experiment.answer.played:
        table = f"the {rules.mode} mode with {counted(rules.players, 'player')}"
        return f"{played}, in {table}{roles}.{changes}"
    return (
        f"{counted(games, 'simulated game')}{each}, starting from the {rules.mode} mode with "
        f"{counted(rules.players, 'player')} "
        f"({listed(f'{count} {spec}' for spec, count in seats.items())}){roles}.{changes}"
    )


def warnings(experiment: Experiment) -> list[str]:
    return experiment_warnings(experiment.design)


def experiment_document(experiment: Experiment) -> dict[str, Any]:
    design, answer = experiment.design, experiment.answer
    return {
        "games": experiment.arms[0].games,
        "play_seconds": design.play_seconds,
        "out": str(experiment.folder),
        "warnings": warnings(experiment),
        "overview": answer.overview,
        "findings": [vars(finding) for finding in answer.findings],
        "notes": answer.notes,
        "skipped": [skipped.model_dump() for skipped in design.skipped],
        **answer.json,
    }


def print_experiment(experiment: Experiment) -> None:
    design, answer = experiment.design, experiment.answer
    if isinstance(answer, Study):
        print_study(experiment, answer)
        return
    say(f"{design.outlines[0].title}: {subtitle(experiment)}", "bold")
    say(answer.overview)
    if len(answer.brief) > 1:
        say()
        print_table(answer.brief[0], answer.brief[1:], numeric=True)
    say()
    for place, finding in enumerate(answer.findings, start=1):
        say(f"{place}. {finding.text}")
    for note in answer.notes:
        say(note)
    for skipped in design.skipped[:_MOST_SKIPPED_SHOWN]:
        say(f"Skipped {skipped.label}: {skipped.reason}")
    if len(design.skipped) > _MOST_SKIPPED_SHOWN:
        say(f"Skipped {len(design.skipped) - _MOST_SKIPPED_SHOWN} more; the report lists them.")
    for warning in warnings(experiment):
        say()
        say(warning, "yellow")
    say()
    say(f"Played in {design.play_seconds:.1f} s. Tables: {experiment.folder}")

"""A study in brief, for the terminal."""

from ...experiments.lab.experiment import Experiment
from ...statistics.study.answer import Study
from ...statistics.study.problems import MOST_LISTED
from ...statistics.wording import capitalised
from ..context import experiment_warnings
from ..terminal import print_table, say


def title(study: Study) -> str:
    return f"{study.evidence[0].outline.title}: {study.title}"


def print_study(experiment: Experiment, study: Study) -> None:
    say(title(study), "bold")
    say(study.played)
    for mode, lines in study.lines.items():
        say()
        rows = [
            (line.question, capitalised(line.verdict) * (line.verdict != "fact"), line.answer)
            for line in lines
        ]
        print_table((f"{capitalised(mode)} mode", "", ""), rows)
    say()
    say(study.overview)
    for place, (problem, marks) in enumerate(list(study.problems.items())[:MOST_LISTED], start=1):
        say(f"{place}. {problem.heading(len(study.evidence) > 1)}", "bold")
        for text in problem.text, marks.stand_ins, marks.players:
            say(str(text), indent=3)
    if study.tweak:
        say()
        say(study.notes[0], "bold")
        for note in study.notes[1:]:
            say(note, indent=3)
    for skipped in experiment.design.skipped:
        say(f"Left out: {skipped.label}. {skipped.reason}")
    for warning in experiment_warnings(experiment.design):
        say()
        say(warning, "yellow")
    say()
    say(f"Played in {study.json['play_seconds']:.1f} s. Tables: {experiment.folder}")

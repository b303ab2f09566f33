"""All of a study's findings, largest first."""

from collections.abc import Iterator, Sequence

from .evidence import Evidence
from .lab_problems import of_cards, of_rulings, of_styles
from .problems import Problem
from .table_problems import at_the_tables, between_counts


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
    """An open ruling is a question for the author, and not a fault to mend."""
    return next((problem for problem in problems if problem.to_mend), None)

"""All of a study's findings, largest first."""

from collections.abc import Sequence

from .evidence import Evidence
from .lab_problems import of_cards, of_rulings, of_styles
from .problems import Problem
from .table_problems import at_the_tables, between_counts


def problems_in(evidence: Sequence[Evidence]) -> list[Problem]:
    among = sum(len(each.tables) for each in evidence)
    found = [
        problem
        for each in evidence
        for problem in (
            *at_the_tables(each, among),
            *between_counts(each, among),
            *of_styles(each),
            *of_cards(each),
            *of_rulings(each),
        )
    ]
    return sorted(found, key=lambda problem: -problem.size)


def worst_of(problems: Sequence[Problem]) -> Problem | None:
    """An open ruling is a question for the author, and not a fault to mend."""
    return next((problem for problem in problems if problem.to_mend), None)

"""Which strategy is best, what selfishness costs, and how much skill and luck decide."""

from collections.abc import Sequence

from ....experiments.lab.stored import Design
from ..answer import Answer
from ..measured import Measured
from .contest import contest_answer
from .ladder import ladder_answer
from .teams import teams_answer


def answer(design: Design, arms: Sequence[Measured]) -> Answer:
    asked = design.asked
    if asked["ladder"]:
        return ladder_answer(arms, asked["rungs"])
    if arms[0].outline.competitive:
        return contest_answer(arms, asked["strategies"], asked["commons"])
    return teams_answer(arms, asked["strategies"])

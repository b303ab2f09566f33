"""Climatic Crisis's weighted heuristic."""

from ...simcore.actions import Options, Scores, kind_of
from ...simcore.compiled.records import Record
from ...simcore.games.climatic_crisis.rules import Rules
from ...simcore.games.climatic_crisis.state import Do, State
from ..heuristic import Heuristic, Preset


def rate(state: State, rules: Rules, weights: Record, options: Options, scores: Scores) -> None:
    for option in range(options.count):
        kind = kind_of(options.actions[option])
        scores.of[option] = 2 * (kind == Do.PURIFY) + (kind == Do.BUY) - (kind == Do.SELL)


HEURISTIC = Heuristic(rate, Record, {"balanced": Preset("Purifies, then buys.")}, noise=0.1)

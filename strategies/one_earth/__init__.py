"""One Earth's weighted heuristic."""

from ...simcore.actions import Options, Scores
from ...simcore.compiled.scratch import scratch
from ...simcore.games.one_earth.rules import Rules
from ...simcore.games.one_earth.state import Phase, State
from ..heuristic import Heuristic
from .outlook import Outlook, survey
from .politics import rate_politics, rate_request
from .spending import rate_spending
from .weights import PRESETS, Weights


def rate(state: State, rules: Rules, weights: Weights, options: Options, scores: Scores) -> None:
    phase = state.phase
    if Phase.ASK_AID.value <= phase <= Phase.AID_PROMISE.value or phase == Phase.PLEAD:
        for option in range(options.count):
            scores.of[option] = rate_request(state, rules, weights, options.actions[option])
        return
    outlook = scratch(Outlook)
    survey(outlook, state, rules, weights)
    if phase == Phase.SPEND:
        rate_spending(outlook, state, rules, weights, options, scores)
    else:
        for option in range(options.count):
            scores.of[option] = rate_politics(
                outlook, state, rules, weights, options.actions[option]
            )


HEURISTIC = Heuristic(rate, Weights, PRESETS, noise=0.1)

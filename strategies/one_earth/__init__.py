"""One Earth's weighted heuristic."""

from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Options, Scores
from ...simcore.games.one_earth.flow import is_about_resolution, is_about_technology
from ...simcore.games.one_earth.rules import Rules
from ...simcore.games.one_earth.state import Phase, State
from ..heuristic import Heuristic
from .diplomacy import rate_diplomacy
from .outlook import Outlook, survey
from .politics import cheapest_policy, rate_politics, rate_request, wants_aid
from .spending import rate_spending
from .upkeep import rate_upkeep
from .weights import PRESETS, Weights


def rate(state: State, rules: Rules, weights: Weights, options: Options, scores: Scores) -> None:
    phase = state.phase
    if Phase.ASK_AID.value <= phase <= Phase.AID_PROMISE.value or phase == Phase.PLEAD:
        is_idle = phase == Phase.ASK_AID and not wants_aid(state, rules, weights)
        price, cut = (0, 0) if is_idle else cheapest_policy(state, rules)
        for option in range(options.count):
            chosen = options.actions[option]
            scores.of[option] = rate_request(state, rules, weights, chosen, price, cut)
        return
    outlook = scratch(Outlook)
    survey(outlook, state, rules, weights)
    if phase == Phase.SPEND or phase == Phase.BEFORE_INCOME:
        rate_spending(outlook, state, rules, weights, options, scores)
        return
    for option in range(options.count):
        chosen = options.actions[option]
        if is_about_resolution(phase):
            scores.of[option] = rate_diplomacy(outlook, state, rules, weights, chosen)
        elif is_about_technology(phase) or phase == Phase.DISCARD_DIRTIEST:
            scores.of[option] = rate_upkeep(outlook, state, rules, weights, chosen)
        else:
            scores.of[option] = rate_politics(outlook, state, rules, weights, chosen)


HEURISTIC = Heuristic(
    rate, Weights, PRESETS, noise=0.1, commons=("green", "free-rider"), as_guide={"sincerity": 0.0}
)

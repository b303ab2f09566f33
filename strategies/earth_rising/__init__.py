"""Earth Rising's weighted heuristic: each player does what looks best for the team."""

from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Options, Scores
from ...simcore.games.earth_rising.preview import unplaced_strike_chance
from ...simcore.games.earth_rising.rules import Rules
from ...simcore.games.earth_rising.state import Phase, State
from ..heuristic import Heuristic
from .choosing import rate_action, rate_choice
from .cleaning import rate_cleaning, rate_moves
from .outlook import Outlook, survey
from .weights import PRESETS, Weights


def rate(state: State, rules: Rules, weights: Weights, options: Options, scores: Scores) -> None:
    phase, outlook = state.phase, scratch(Outlook)
    if phase != Phase.LOOK:
        survey(outlook, state, rules, weights)
    if phase == Phase.CLEAN:
        rate_cleaning(outlook, state, rules, weights, options, scores)
    elif phase == Phase.MOVE or phase == Phase.LAST_MOVES:
        rate_moves(outlook, state, rules, weights, options, scores)
    elif phase == Phase.ACT or phase == Phase.LATE_TRANSFORM:
        if state.turn.actions_left:
            outlook.unplaced = unplaced_strike_chance(state)
        for option in range(options.count):
            scores.of[option] = rate_action(outlook, state, rules, weights, options.actions[option])
    else:
        for option in range(options.count):
            scores.of[option] = rate_choice(outlook, state, rules, weights, options.actions[option])


HEURISTIC = Heuristic(rate, Weights, PRESETS, noise=0.01)

"""Climatic Crisis's weighted heuristic."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Options, Scores, kind_of, number_of
from ...simcore.games.climatic_crisis.rules import Rules
from ...simcore.games.climatic_crisis.state import Do, Phase, State
from ..heuristic import Heuristic
from .land import rate_pick, rate_trades
from .outlook import Outlook, survey
from .tokens import rate_drawing, rate_green_token, rate_option, rate_red_token
from .votes import rate_punishment
from .weights import PRESETS, Weights


@kernel
def rate_action(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, chosen: int
) -> float:
    kind, number = kind_of(chosen), number_of(chosen)
    if kind == Do.PICK:
        return rate_pick(outlook, state, rules, weights, number)
    if kind == Do.DRAW_EVENT:
        return rate_drawing(outlook, state, rules, weights)
    if kind == Do.GREEN_TOKEN:
        return rate_green_token(outlook, state, rules, weights)
    if kind == Do.RED_TOKEN:
        return rate_red_token(outlook, state, rules, weights, rules.red_token_money)
    if kind == Do.OPTION:
        option = rules.player_events[state.player_pile.row].options[number]
        return rate_option(outlook, state, rules, weights, option)
    if kind == Do.PUNISH:
        return rate_punishment(outlook, state, rules, weights, number)
    # No punishment is worse than leaving the game.
    return float(rules.rescue_money) if kind == Do.RESCUE else 0.0


def rate(state: State, rules: Rules, weights: Weights, options: Options, scores: Scores) -> None:
    outlook = scratch(Outlook)
    survey(outlook, state, rules, weights)
    if state.phase == Phase.BUY_SELL or state.phase == Phase.FORCED_SALE:
        rate_trades(outlook, state, rules, weights, options, scores)
    else:
        for option in range(options.count):
            scores.of[option] = rate_action(outlook, state, rules, weights, options.actions[option])


HEURISTIC = Heuristic(rate, Weights, PRESETS, noise=5.0, commons=("cooperator", "free-rider"))

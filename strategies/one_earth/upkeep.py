"""Where to put a Technology, and which Project to give up."""

from ...simcore.compiled.kernels import kernel
from ...simcore.contract.actions import kind_of, number_of, target_row
from ...simcore.games.one_earth.preview import Prospect, best_upgrade
from ...simcore.games.one_earth.projects import compensation, worth_of
from ...simcore.games.one_earth.rules import Rules
from ...simcore.games.one_earth.state import Do, Phase, State
from ...simcore.games.one_earth.technologies import upgrade_gain
from .outlook import Outlook, fate, relief, worth_in_points, worth_of_markers
from .weights import Weights


@kernel
def rate_upkeep(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, chosen: int
) -> float:
    kind, row, technology = kind_of(chosen), target_row(chosen), state.turn.technology
    if kind == Do.DISCARD:
        prosperity, _ = worth_of(state, rules, state.seat, row, number_of(chosen) == 1)
        return outlook.thrift * compensation(rules, row) - outlook.per_prosperity * prosperity
    if kind == Do.UPGRADE:
        gain, change = upgrade_gain(rules, row)
        worth = worth_of_markers(outlook, weights, gain, change)
        if rules.scores_points:
            return worth + worth_in_points(outlook, state, rules, weights, gain, change, 0.0, 0)
        ending = fate(outlook, rules, gain, change, 0)
        return worth + weights.foresight * (
            int(ending == Prospect.WIN) - int(ending == Prospect.LOSS)
        )
    if kind == Do.SHARE:
        gain, change = best_upgrade(state, rules, technology, number_of(chosen))
        favour = outlook.per_prosperity * gain - change
        goodwill = weights.sharing + weights.generosity * relief(outlook, weights, 0, change)
        return goodwill - weights.envy * favour / (rules.players - 1)
    return weights.saving * outlook.horizon * (state.phase == Phase.SECOND_USE)

"""What the heuristic makes of a choice that a house rule offers."""

from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Scores
from ...simcore.games.one_earth.preview import Prospect
from ...simcore.games.one_earth.rules import Rules
from ...simcore.games.one_earth.scoring import sectors_funded
from ...simcore.games.one_earth.state import State
from .outlook import Outlook, fate, relief, survey, worth_in_points
from .weights import Weights

# What a rival's gain costs a player, as a share of what the same gain would be worth to them.
_ENVY = 0.5


def appraise(before: State, after: State, rules: Rules, weights: Weights, scores: Scores) -> None:
    """The worth of getting from `before` to `after`, on the scale of a purchase."""
    seat, outlook = before.seat, scratch(Outlook)
    survey(outlook, before, rules, weights)
    worth = 0.0
    for other in range(rules.players):
        gain = outlook.per_prosperity * (after.prosperity[other] - before.prosperity[other])
        gain += outlook.thrift * (after.currency[other] - before.currency[other])
        gain += outlook.per_prosperity * (after.spare_uses[other] > before.spare_uses[other])
        worth += gain if other == seat else -_ENVY * gain / (rules.players - 1)
    prosperity = after.prosperity[seat] - before.prosperity[seat]
    own, world = after.emissions[seat] - outlook.emissions, after.global_emissions - outlook.world
    worth += relief(outlook, weights, own, world)
    if rules.scores_points:
        sectors = rules.livability[sectors_funded(after, seat)]
        extra = weights.points * (sectors - rules.livability[sectors_funded(before, seat)])
        worth += extra + worth_in_points(outlook, before, rules, weights, prosperity, own, extra, 0)
    else:
        prospect = fate(outlook, rules, prosperity, world, 0)
        worth += weights.foresight * (
            int(prospect == Prospect.WIN) - int(prospect == Prospect.LOSS)
        )
    scores.of[0] = worth

"""What the heuristic makes of a choice that a house rule offers."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Scores
from ...simcore.games.earth_rising.rules import SECTORS, Rules
from ...simcore.games.earth_rising.state import State
from .cards import use_of, worth_in_hand
from .outlook import Outlook, survey, trend_cost
from .weights import Weights

_COLLAPSE = 1e3


@kernel
def _worth(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    survey(outlook, state, rules, weights)
    worth = -outlook.person * state.poverty - _COLLAPSE * state.collapses
    for sector in range(SECTORS):
        view = outlook.sectors[sector]
        worth += view.worth - trend_cost(outlook, view.net)
        worth += view.ability * state.areas[sector].sustainable
    return worth


def appraise(before: State, after: State, rules: Rules, weights: Weights, scores: Scores) -> None:
    """The worth to the team of getting from `before` to `after`, on the scale of an action."""
    outlook = scratch(Outlook)
    worth = _worth(scratch(Outlook), after, rules, weights) - _worth(
        outlook, before, rules, weights
    )
    for holder in range(SECTORS):
        for hand, sign in (after.hands[holder], 1), (before.hands[holder], -1):
            for place in range(hand.size):
                card = hand.cards[place]
                sector, use = rules.sector_of[card], use_of(outlook, before, rules, weights, card)
                others = hand.of_sector[sector] - 1
                kept = worth_in_hand(outlook, before, rules, weights, sector, use, holder, others)
                worth += sign * kept
    # One action is what any other option costs too, so only what goes beyond that counts.
    spent = before.turn.actions_left - after.turn.actions_left
    an_action = outlook.strain * rules.clean_up
    scores.of[0] = worth - an_action * (spent - (spent > 0))

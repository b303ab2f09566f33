"""What the heuristic makes of a choice that a house rule offers."""

from ...simcore.compiled.arithmetic import bit_count
from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Scores
from ...simcore.games.climatic_crisis.board import BLACK
from ...simcore.games.climatic_crisis.rules import Rules
from ...simcore.games.climatic_crisis.state import State
from ...simcore.games.climatic_crisis.tiles import threatened
from .outlook import Outlook, survey, worth_of_money
from .weights import Weights


def appraise(before: State, after: State, rules: Rules, weights: Weights, scores: Scores) -> None:
    """The worth in dollars of getting from `before` to `after`."""
    seat, outlook = before.seat, scratch(Outlook)
    survey(outlook, before, rules, weights)
    worth = outlook.tile * (after.tiles[seat] - before.tiles[seat])
    for other in range(rules.players):
        change = after.money[other] - before.money[other]
        worth += worth_of_money(outlook, before, weights, other, change)
    worth += rules.green_token_price * (after.green_tokens[seat] - before.green_tokens[seat])
    worth -= rules.red_token_money * (after.red_tokens[seat] - before.red_tokens[seat])
    lost_turns = after.turns_to_skip[seat] + after.banned_turns[seat]
    worth -= rules.income * (lost_turns - before.turns_to_skip[seat] - before.banned_turns[seat])

    # The rest is counted in black tiles.
    spared = 1.0 * (before.tiles[BLACK] - after.tiles[BLACK])
    for row in range(rules.board.height):
        front = threatened(before, rules, row)
        trees = bit_count(after.rows[row].trees & front) - bit_count(before.rows[row].trees & front)
        spared += weights.trees * trees
    crises = (before.counter - after.counter) / rules.crisis_at
    crises += int(after.crisis_prevented) - int(before.crisis_prevented)
    scores.of[0] = worth + outlook.care * (spared + crises * outlook.threat.front)

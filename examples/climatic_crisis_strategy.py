"""tippingpoint run climatic-crisis -s climatic_crisis_strategy.py:steward -s balanced"""


def steward(state, rules, action, reserve=200, zeal=300):
    """Keeps some cash, pays to clean up while richest, and never takes a red token by choice."""
    if action.kind == "red-token":
        return -10_000
    if action.kind in ("buy", "purify") and state.me.money + action.money < reserve:
        return -10_000
    is_richest = all(rival.net_worth <= state.me.net_worth for rival in state.rivals)
    if action.kind == "purify" and is_richest:
        return action.balanced + zeal
    if action.kind == "buy" and action.is_threatened and state.rounds_to_crisis == 1:
        return action.balanced + action.money
    return action.balanced

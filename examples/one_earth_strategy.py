"""tippingpoint run one-earth -s one_earth_strategy.py:careful -s balanced"""


def careful(state, rules, action, thrift=0.1, caution=1.0):
    """Buys Prosperity and minds Emissions as they rise. Politics and the finish are `balanced`."""
    if state.phase != "spend" or state.me.prosperity >= 0.7 * state.target:
        return action.balanced
    if action.kind == "refresh":
        return -1
    world = max(state.global_emissions + action.emissions, 0)
    if action.emissions > 0 and world >= rules.collapse_at:
        return -100
    worry = caution * (world / rules.win_below) ** 2
    return action.prosperity - worry * action.emissions - thrift * action.cost

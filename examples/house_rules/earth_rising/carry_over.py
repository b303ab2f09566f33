"""A character who leaves an action unused may take it in their next turn."""

from tippingpoint.simcore.house import earth_rising as game

most_carried = game.number("Unused actions that can be carried over.", 1, within=(0, 4))
carried = game.counter("Actions carried over.", per_seat=True)


def before_strain(state, rules, counters):
    counters.carried[state.me.home] = min(state.unused_actions, rules.most_carried)


def actions(state, counters, amount):
    return amount + counters.carried[state.me.home]

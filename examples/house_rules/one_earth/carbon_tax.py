"""Income is cut by 1 for every 3 of a player's Emissions, but never below 0."""

from tippingpoint.simcore.house import one_earth as game

emissions_per_tax = game.number("Emissions that cost 1 of income.", 3, within=(1, 30))


def income(state, rules, amount):
    return max(amount - max(state.me.emissions, 0) // rules.emissions_per_tax, 0)

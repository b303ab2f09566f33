"""Each tile adds to its owner's income."""

from tippingpoint.simcore.house import climatic_crisis as game

income_per_tile = game.number("Added to income for each tile.", 10, within=(0, 500), step=10)


def income(state, rules, amount):
    return amount + rules.income_per_tile * state.me.tiles

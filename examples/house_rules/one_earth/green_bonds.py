"""Some Climate Policies, such as the new Green Bonds, add to their owner's income every turn."""

from tippingpoint.simcore.house import one_earth as game

income_per_turn = game.column("policies", "Added to its owner's income.")

SETTINGS = {"policies": {"Green Bonds": {"copies": 2, "cost": 3, "cut": 1, "income_per_turn": 1}}}


def income(state, amount):
    return amount + state.me.income_per_turn

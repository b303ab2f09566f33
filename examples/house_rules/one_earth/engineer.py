"""A new Leader, the Engineer, pays less for each Project, but always at least 1."""

from tippingpoint.simcore.house import one_earth as game

discount = game.column("leaders", "Taken off the cost of each Project.", within=(0, 20))

ENGINEER = {"copies": 1, "power": "none", "bonus": "none", "small_games": True, "discount": 1}
SETTINGS = {"mode": "advanced", "leaders": {"Engineer": ENGINEER}}


def cost(state, card, amount):
    if card.deck == "projects":
        return max(amount - state.me.discount, min(amount, 1))
    return amount

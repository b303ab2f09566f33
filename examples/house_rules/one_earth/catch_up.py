"""A player who has less Prosperity than everybody else earns a little more."""

from tippingpoint.simcore.house import one_earth as game

catch_up_income = game.number("Extra income for the player in last place.", 2, within=(0, 20))


def income(state, rules, amount):
    if rules.players > 1 and all(state.me.prosperity < rival.prosperity for rival in state.rivals):
        return amount + rules.catch_up_income
    return amount

"""A player who pays to purify a tile keeps it."""

from tippingpoint.simcore.house import climatic_crisis as game


def after_action(state, action):
    if action.kind == "purify":
        game.give_tile(state, state.me, action.place)

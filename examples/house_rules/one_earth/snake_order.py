"""Odd rounds go from Player 1 to the last player, and even rounds come back the other way."""


def turn_order(state):
    return state.me.seat if state.round % 2 else -state.me.seat

"""Reaching the target does not end the game until the round is over. The highest then wins."""

SETTINGS = {"several_at_target": "highest-prosperity"}


def allow_ending(state, ending):
    return ending != "prosperity" or state.is_end_of_round

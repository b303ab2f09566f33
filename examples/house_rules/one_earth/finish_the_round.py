"""The target is checked only at the end of a round, and the highest Prosperity then wins."""

SETTINGS = {"several_at_target": "highest-prosperity"}


def allow_ending(state, ending):
    return ending != "prosperity" or state.is_end_of_round

"""tippingpoint run earth-rising -s earth_rising_strategy.py:firefighter"""


def room_in(sector):
    return sector.tolerance - sector.strain


def firefighter(state, rules, action, margin=1, urgency=1.0):
    """Plays as `balanced` does until a sector is nearly full of Strain, then cleans that first."""
    least_room = min(room_in(sector) for sector in state.sectors)
    if least_room > margin:
        return action.balanced
    if action.kind == "clean-up":
        return action.balanced + urgency
    if action.kind == "remove-strain" and room_in(state.sectors[action.sector]) == least_room:
        return action.balanced + urgency
    return action.balanced

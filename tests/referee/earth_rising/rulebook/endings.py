"""The goal, and the ways a game ends."""

from referee.protocol import GameOver

BURDENS_TO_FLIP = {"major-burdens": 1, "all-burdens": 2}


def end(table, ending):
    table.note(f"ending: {ending}")
    raise GameOver(ending)


def win_if_goal_is_met(table):
    needed = BURDENS_TO_FLIP[table.rules.goal]
    if any(len(sector.expansions) < needed for sector in table.sectors.values()):
        return
    if table.rules.goal_needs_no_poverty and table.poverty:
        table.note("goal: withheld for poverty")
        return
    table.note(f"goal: met {table.rules.goal_checked}")
    end(table, "transformed")

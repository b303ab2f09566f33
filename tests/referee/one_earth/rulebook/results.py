"""How a finished game came out, and who wins when there are victory points."""

from typing import NamedTuple

from .scoring import generals_points, victory_points
from referee.protocol import GameOver as BaseGameOver


class Result(NamedTuple):
    ending: str
    winners: list
    blamed: list
    pyrrhic: list
    scores: list


class GameOver(BaseGameOver):
    def __init__(self, table, ending, winners=(), blamed=(), pyrrhic=()):
        table.note(f"ending: {ending}")
        table.note("win: shared", len(winners) > 1)
        table.note("blame: shared", len(blamed) > 1)
        scores = [
            victory_points(table, country) if table.scores_points else country.prosperity
            for country in table.countries
        ]
        super().__init__(Result(ending, list(winners), list(blamed), list(pyrrhic), scores))


def final_scoring(table):
    winners = best_scorers(table, table.countries)
    if table.rules.mode == "solo":
        lead = victory_points(table, table.countries[0]) - generals_points(table)
        table.note("solo: won" if lead > 0 else "solo: lost" if lead else "solo: a tie loses")
        winners = winners if lead > 0 else []
    return GameOver(table, table.final_round, winners)


def collapse(table, ending, culprits):
    lowest = table.lowest_emitters()
    if table.rules.mode == "two-player":
        table.note("collapse: points break the tie", len(lowest) > 1)
        return GameOver(table, ending, best_scorers(table, lowest), culprits)
    if table.rules.mode == "advanced":
        colonists = [member for colony in table.passed("colony") for member in colony.backers]
        survivors = [country for country in table.countries if country in lowest + colonists]
        pyrrhic = best_scorers(table, survivors)
        table.note("pyrrhic: a colonist", set(pyrrhic) - set(lowest))
        table.note("pyrrhic: a lowest emitter", set(pyrrhic) - set(colonists))
        table.note("pyrrhic: shared", len(pyrrhic) > 1)
        return GameOver(table, ending, blamed=culprits, pyrrhic=pyrrhic)
    return GameOver(table, ending, blamed=culprits)


def best_scorers(table, countries):
    return most(countries, lambda country: victory_points(table, country))


def most(countries, measure):
    measures = {country: measure(country) for country in countries}
    return [country for country in countries if measures[country] == max(measures.values())]

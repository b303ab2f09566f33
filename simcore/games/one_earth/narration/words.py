"""Naming what is on the table."""

from collections.abc import Iterable

from ....contract.phrases import bracketed, grouped, moves, player
from ....errors import listed
from ....rules.ruleset import RuleSet
from ..rules import Rules
from ..state import EMPTY_SLOT, Promise, State

PROMISES = {
    Promise.FUND_A_POLICY: "to fund a Climate Policy",
    Promise.EMIT_NO_MORE: "not to raise their Emissions",
}


def those(flags: Iterable[bool], one_does: str, several_do: str) -> str:
    named = [player(seat) for seat, flag in enumerate(flags) if flag]
    return f"{listed(named)} {one_does if len(named) == 1 else several_do}"


class Words:
    def __init__(self, rules: RuleSet) -> None:
        self.rules: Rules = rules.record
        self.seats = range(rules.players)
        self.roles = rules.roles
        self.projects, self.technologies = rules.names("projects"), rules.names("technologies")
        self.policies, self.resolutions = rules.names("policies"), rules.names("resolutions")
        self.warnings, self.criticals = rules.names("warnings"), rules.names("criticals")
        self.automa = rules.names("automa")

    def flagged(self, bits: int) -> list[bool]:
        return [bool(bits >> seat & 1) for seat in self.seats]

    def leader(self, state: State, seat: int) -> str:
        return f"{player(seat)}, the {self.roles[state.role[seat]]},"

    def technology_for(self, row: int) -> str:
        return self.technologies[self.rules.projects[row].technology]

    def tableau(self, state: State, seat: int) -> list[str]:
        cards = []
        for row, name in enumerate(self.projects):
            cards += [name] * state.holdings[row].plain[seat]
            if upgraded := state.holdings[row].upgraded[seat]:
                cards += [f"{name} with {self.technology_for(row)}"] * upgraded
        return cards

    def market_rows(self, state: State) -> list[int]:
        cards = state.market[: self.rules.market_size]
        return [self.rules.project_stock.row[card] for card in cards if card != EMPTY_SLOT]

    def face(self, row: int) -> str:
        card = self.rules.projects[row]
        return f"{self.projects[row]} (${card.cost}, P{card.prosperity}, E{card.emissions})"

    def market(self, state: State) -> str:
        return f"The market shows {listed(map(self.face, self.market_rows(state))) or 'nothing'}."

    def turned_up(self, before: State, after: State) -> str:
        slots = zip(before.market, after.market, strict=True)
        drawn = [new for old, new in slots if new not in (old, EMPTY_SLOT)]
        faces = listed(self.face(self.rules.project_stock.row[card]) for card in drawn)
        return f"{faces} {'is' if len(drawn) == 1 else 'are'} turned up." if drawn else ""

    def markers(self, before: State, after: State) -> str:
        """Every marker that moved, in brackets."""
        told = []
        for seat in self.seats:
            tracks = {
                "$": (before.currency[seat], after.currency[seat]),
                "Prosperity ": (before.prosperity[seat], after.prosperity[seat]),
                "Emissions ": (before.emissions[seat], after.emissions[seat]),
            }
            told += grouped(player(seat), moves(tracks))
        shared = {
            "the General's Prosperity ": (before.general.prosperity, after.general.prosperity),
            "Global Emissions ": (before.global_emissions, after.global_emissions),
        }
        return bracketed(told + moves(shared))

"""A game of Climatic Crisis in plain words."""

from typing import Any

from ...contract import Outcome
from ...rules.ruleset import RuleSet
from .state import State


class Narrator:
    def __init__(self, rules: RuleSet) -> None:
        self.players = rules.players

    def setup(self, state: State) -> str:
        return "The board is laid out."

    def step(self, before: State, action: int, after: State) -> str:
        return ""

    def ending(self, state: State, outcome: Outcome) -> str:
        return "The game is over."

    def snapshot(self, state: State) -> dict[str, Any]:
        return {"money": state.money[: self.players]}

"""A game of Earth Rising in plain words."""

from typing import Any

from ...actions import kind_of
from ...contract import Outcome
from ...rules.ruleset import RuleSet
from .state import Do, State


class Narrator:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules.record

    def setup(self, state: State) -> str:
        return f"{state.poverty} People are in poverty."

    def step(self, before: State, action: int, after: State) -> str:
        return Do(kind_of(action)).name

    def ending(self, state: State, outcome: Outcome) -> str:
        return "The team wins." if outcome.win[0] else "The team loses."

    def snapshot(self, state: State) -> dict[str, Any]:
        return {"poverty": state.poverty}

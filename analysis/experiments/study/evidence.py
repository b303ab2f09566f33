"""All that a study played of one mode, before anything is made of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ....simcore.contract.outline import Outline
from ....simcore.rules.paths import split_path
from ....simcore.rules.titles import Titles
from ...statistics.effects import Effect
from ...statistics.intervals import Estimate
from ...statistics.measured import Measured
from ...storage.experiment import Record
from ..cards import procedure as cards
from ..cards.analyse import Valuation
from ..learn import procedure as learn
from ..sensitivity import procedure as sensitivity
from ..sensitivity.steps import Sensitivity
from ..shared.procedure import Analysed, Procedure
from ..tournament import procedure as tournament
from ..tournament.ladder import Ladder, Rung
from .stored import StoredMode

TOURNAMENT, LADDER, SEARCH, CARDS, RULES = "tournament", "ladder", "search", "cards", "rules"
EXPLOIT = "exploit"
PARTS: dict[str, Procedure[Any, Record, Any]] = {
    **dict.fromkeys((TOURNAMENT, LADDER, SEARCH), tournament.PROCEDURE),
    EXPLOIT: learn.PROCEDURE,
    CARDS: cards.PROCEDURE,
    RULES: sensitivity.PROCEDURE,
}


@dataclass(frozen=True)
class Evidence:
    """What a study played of one mode.

    `tables` has the study's own players at each player count.
    """

    stored: StoredMode
    tables: Mapping[int, Measured]
    parts: Mapping[str, Analysed[Any]]
    titles: Titles

    @property
    def mode(self) -> str:
        return self.stored.name

    @property
    def usual(self) -> Measured:
        return self.tables[self.stored.usual]

    @property
    def outline(self) -> Outline:
        return self.usual.outline

    @property
    def valuation(self) -> Valuation | None:
        result = self.parts[CARDS].result if CARDS in self.parts else None
        return result if isinstance(result, Valuation) else None

    def effects(self, metric: str, *, of_rulings: bool) -> list[Effect]:
        """What changing each value does to `metric`: those that matter first, then by size."""
        result = self.parts[RULES].result if RULES in self.parts else None
        ranked = result.ranked.get(metric, []) if isinstance(result, Sensitivity) else []
        return [
            effect
            for effect in ranked
            if (effect.arm.tags["path"] in self.stored.rulings) == of_rulings
            and effect.unadjusted.is_defined
        ]

    def meaning(self, path: str) -> str:
        name, *rest = (part.text for part in split_path(path)[0])
        meanings = self.stored.meanings
        return meanings[name] if name in meanings else meanings[f"{name}.{rest[-1]}"]

    @property
    def ladder(self) -> Ladder:
        result = self.parts[LADDER].result
        assert isinstance(result, Ladder)
        return result

    @property
    def usual_style(self) -> str:
        return self.ladder.standard.label

    @cached_property
    def lone_styles(self) -> dict[str, Measured]:
        """The tournament's tables where one player of a style sits among the usual players."""
        usual, others = self.usual_style, self.usual.players - 1
        arms = self.parts[TOURNAMENT].arms if TOURNAMENT in self.parts else []
        return {
            style: arm
            for arm in arms
            for style in arm.tags["seats"]
            if style != usual and arm.tags["seats"] == {style: 1, usual: others}
        }

    @property
    def team_wins(self) -> dict[str, Estimate]:
        """How often the game is won when everyone plays one style."""
        return {
            next(iter(arm.tags["seats"])): arm["win_rate"]
            for arm in self.parts[TOURNAMENT].arms
            if len(arm.tags["seats"]) == 1
        }

    @cached_property
    def rungs(self) -> list[Rung]:
        """Weakest first."""
        results = (self.parts[part].result for part in (LADDER, SEARCH) if part in self.parts)
        return [rung for each in results if isinstance(each, Ladder) for rung in each.rungs]

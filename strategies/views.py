"""Showing a designer's strategy the view of a built-in game, and what `balanced` makes of it."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from ..simcore.compiled.kernels import Entry
from ..simcore.compiled.pointers import call, clear, shifted
from ..simcore.compiled.records import Record, array, size_of
from ..simcore.compiled.scratch import scratch
from ..simcore.compiled.views import RecordView
from ..simcore.contract.actions import Options, Scores, kind_of, number_of, target_of
from ..simcore.contract.game import Game
from ..simcore.contract.records import NOBODY
from ..simcore.contract.views import GameView, Reader, module_of, value_slots
from ..simcore.house.layout import words_under_house_rules
from ..simcore.house.records import FIRST_KIND
from ..simcore.registry import find_game
from ..simcore.rules.ruleset import RuleSet
from .heuristic import DEFAULT, NOISE, Heuristic, weight
from .saved import FIRST_FORMAT, FORMAT

_SCORE_BYTES = 8


def _record_of(name: str, fields: Mapping[str, Any], **shapes: Any) -> Any:
    return type(name, (Record,), {"__annotations__": fields, **shapes})


@dataclass(frozen=True, eq=False)
class StrategyView:
    game: Game
    usual: Heuristic
    view: GameView

    @cached_property
    def header(self) -> Any:
        """What comes before a strategy's own weights."""
        fields = {"_scorer": int, "_usual": int, "_weights": self.usual.weights}
        about = "The strategy format whose balanced gives action.balanced."
        edition = weight(about, FORMAT, within=(FORMAT, FORMAT), formerly=FIRST_FORMAT)
        return _record_of("Header", fields | {"balanced_format": int}, balanced_format=edition)

    @cached_property
    def _one_option(self) -> Any:
        action: Any = self.view.action
        return _record_of("Option", {"count": int, "actions": list[action]}, actions=array(1))

    @cached_property
    def entry(self) -> Entry:
        seen_state, one_option, action_bytes = (
            self.view.state,
            self._one_option,
            size_of(self.view.action),
        )
        show, describe = self.view.show, self.view.describe

        def rate(state: Any, rules: Any, header: Any, options: Options, scores: Scores) -> None:
            call(header._usual, (state, rules, header._weights, options, scores))
            seen, one = scratch(seen_state), scratch(one_option)
            show(seen, state, rules, NOBODY)
            one.count = 1
            for option in range(options.count):
                action, chosen = one.actions[0], options.actions[option]
                clear(action, action_bytes)
                describe(action, state, rules, chosen)
                if kind_of(chosen) >= FIRST_KIND:
                    action.card, action.amount = target_of(chosen), number_of(chosen)
                action.balanced = scores.of[option]
                score = shifted(scores, option * _SCORE_BYTES)
                call(header._scorer, (seen, rules, header, one, score))

        game = self.game
        rate.__annotations__ |= {"state": game.state, "rules": game.rules, "header": self.header}
        return Entry(rate, f"a strategy's view of {game.title}", writes=(4,))

    def connect(self, header: Any, rules: RuleSet, scorer: Entry) -> None:
        settings = self.usual.settings(DEFAULT, rules.mode)
        if header.balanced_format == FIRST_FORMAT:
            settings |= self.usual.former_settings(rules.mode)
        del settings[NOISE]
        header._scorer, header._usual = scorer.address, self.usual.entry_under(rules).address
        header._weights = self.usual.record(rules, settings)

    def types_under(self, rules: RuleSet) -> tuple[Any, Any, Any]:
        """How a strategy sees the state, the rules and an option. Cards' names are part of it."""
        reader, game = (
            Reader(rules, words_under_house_rules(rules) if rules.house else {}),
            rules.game,
        )
        values = RecordView("Rules", size_of(game.rules), value_slots(game), False)
        return reader.type_of(self.view.state), values, reader.type_of(self._one_option)


def view_of_game(game: Game) -> StrategyView | None:
    """None for a designer's game, whose strategies read its own records."""
    return None if game.plugin or game.strategies else _view_of(find_game(game.name))


@cache
def _view_of(game: Game) -> StrategyView:
    usual = importlib.import_module(f".{game.folder.name}", __package__).HEURISTIC
    return StrategyView(game, usual, module_of(game, "view").VIEW)

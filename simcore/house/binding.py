"""House rules joined to one rule set: the plan that compiled code follows, and its addresses."""

import threading
from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import TYPE_CHECKING, Any

from ..compiled.kernels import Entry
from ..compiled.records import offset_of, size_of
from ..contract.actions import card_id
from ..contract.records import FIRST_ENDING, NOBODY
from ..rules.values import Number
from .acting import PERFORM
from .entries import entries_of, rule_entry, taken_by
from .layout import Layout
from .reading import HouseRule
from .records import (
    ALLOW,
    EVERY_MOMENT,
    FIRST_AMOUNT,
    FIRST_CONDITION,
    FIRST_EFFECT,
    FIRST_ENDING_TEST,
    MAX_PHASES,
    MOMENTS,
    HousePlan,
    HouseState,
    Moment,
    Question,
)

if TYPE_CHECKING:
    from ..rules.ruleset import RuleSet
    from .building import House


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


class Binding:
    def __init__(self, house: "House", rules: "RuleSet", record: Any) -> None:
        self.house, self._rules, self._printed = house, rules, record
        self._layout, self._threads = Layout(house, rules, record), threading.local()
        self.plan = HousePlan()
        # The game's heuristic and its way of judging a rule's options, once a player needs them.
        self.players: dict[str, Entry] = {}
        self._plan_offsets()
        self._plan_flow()
        self._plan_hooks()
        self._plan_columns()

    @property
    def record(self) -> Any:
        """Changed amounts are written into the rules record, so each thread has its own."""
        if not hasattr(self._threads, "record"):
            self._threads.record = self._layout.new_record(self.plan)
        return self._threads.record

    @property
    def entries(self) -> dict[str, Entry]:
        """All that is the same for any house rules of this game."""
        base = {name: each for name, each in self.house.base.entries.items() if name != "observe"}
        return {**base, **entries_of(self.house.hooks), "perform": PERFORM, **self.players}

    @property
    def signature(self) -> bytes:
        """All that the rules add to the game's own record to decide how it plays."""
        sources = "".join(plugin.sha256 for plugin in self.house.plugins)
        return sources.encode() + self._layout.cards.cells.tobytes()

    def link(self) -> None:
        """Compile whatever is not yet in the cache. Nothing can be played before this."""
        types = self._layout.types()
        for place, rule in enumerate(self.house.rules):
            entry = rule_entry(rule.name, tuple(self._functions(rule)), types)
            self.plan.at.rules[place] = entry.address
        for name, entry in self.entries.items():
            setattr(self.plan.at, name, entry.address)

    def culprit(self) -> str:
        """The rule that was running on this thread when a game failed, if one was."""
        work = self._layout.workspace_of(self.record)
        place, work.rule = work.rule, NOBODY
        if place == NOBODY:
            return ""
        rule = self.house.rules[place]
        names = {hook: function.__name__ for hook, function, _ in self._functions(rule)}
        return f"the function {names[work.call.hook]} of the house rule {rule.name!r}"

    def _functions(self, rule: HouseRule) -> Iterator[tuple[int, FunctionType, bool]]:
        house = self.house
        for name, function in rule.functions.items():
            hook = house.hooks.by_name[name]
            yield hook.number, function, hook.is_moment
        for name, added in rule.actions.items():
            place = list(house.actions).index(name)
            yield FIRST_EFFECT + place, added.effect, True
            if added.when:
                yield FIRST_CONDITION + place, added.when, False
        for name, ending in rule.endings.items():
            yield FIRST_ENDING_TEST + list(house.endings).index(name), ending.test, False

    def _plan_offsets(self) -> None:
        plan, game, table = self.plan, self._rules.game, self.house.hooks.table
        base = self.house.base
        plan.state_offset, plan.added_offset = offset_of(game.state, "house"), size_of(base.state)
        plan.used_bytes = (
            base.used_bytes(self._printed)[0] if base.used_bytes else plan.added_offset
        )
        answers = offset_of(HouseState, "question") + offset_of(Question, "answers")
        plan.added_bytes = plan.state_offset + answers - plan.added_offset
        plan.phase_offset = offset_of(game.state, "phase")
        plan.hidden_offset = offset_of(game.hidden, "house_key")
        plan.hidden_bytes = size_of(game.hidden)
        plan.tally_offset = offset_of(game.tally, "house")
        plan.players_offset = offset_of(table, "players")
        plan.player_bytes = size_of(table._layout["me"])
        plan.card_bytes = self._layout.cards.view.size
        for deck, first in enumerate(self._layout.first_cards()):
            plan.first_card[deck] = first

    def _plan_flow(self) -> None:
        plan, house, hooks = self.plan, self.house, self.house.hooks
        for phase in range(MAX_PHASES):
            plan.waiting[phase] = 0 if phase in hooks.resting else EVERY_MOMENT
        for phase in hooks.mid_action:
            plan.waiting[phase] = 1 << Moment.AFTER_ACTION
        plan.described_phases, plan.main_phase = _bits(hooks.described), hooks.main_phase
        plan.delayable = _bits(hooks.delayable)
        verbs = list(enumerate(hooks.verbs))
        plan.changing_verbs = _bits(number for number, verb in verbs if verb.replay_text)
        plan.drawing_verbs = _bits(number for number, verb in verbs if "hidden" in verb.takes)
        plan.added_count, plan.ending_count = len(house.actions), len(house.endings)
        for place, added in enumerate(house.actions.values()):
            plan.per_turn[place] = added.per_turn
        plan.first_ending = FIRST_ENDING + len(house.base.endings)
        for place, ending in enumerate(house.endings.values()):
            plan.wins[place] = ending.wins

    def _plan_hooks(self) -> None:
        plan, hooks, game = self.plan, self.house.hooks, self._rules.game
        for place, rule in enumerate(self.house.rules):
            for hook, function, _ in self._functions(rule):
                plan.users[hook] |= 1 << place
                plan.sees_action[hook] |= "action" in taken_by(function)
        plan.wanted = _bits(hook for hook in range(FIRST_CONDITION) if plan.users[hook])
        plan.decides_every_step = bool(plan.users[ALLOW] or any(plan.users[FIRST_AMOUNT:]))
        if not any(plan.sees_action[:MOMENTS]):
            plan.described_phases = 0
        for name in hooks.values:
            hook, declared = hooks.by_name[name].number, game.values[name]
            assert isinstance(declared, Number)
            if plan.users[hook]:
                cell = plan.values.items[plan.values.count]
                cell.at = hooks.offsets.get(name) or offset_of(game.rules, name)
                cell.hook, cell.lowest, cell.highest = hook, declared.low, declared.high
                cell.printed = memoryview(self._printed).cast("B").cast("q")[cell.at // 8]
                plan.values.count += 1

    def _plan_columns(self) -> None:
        plan, decks = self.plan, self._rules.book.decks
        for place, cards in enumerate(decks.values() if self.house.hooks.held else ()):
            for row, card in enumerate(cards.values()):
                cells = [int(card.get(name) or 0) for name in self.house.columns]
                if any(cells):
                    valued = plan.valued[plan.valued_count]
                    valued.card, valued.cells[: len(cells)] = card_id(place, row), cells
                    plan.valued_count += 1

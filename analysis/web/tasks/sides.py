"""From a draft to the two rule sets that are compared, each as a command would be given it."""

import hashlib
import json
import re
import threading
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from ....simcore.engine.executor import Executor
from ....simcore.engine.match import Match
from ....simcore.errors import InputError, refuse
from ....simcore.rules.changes import apply_change, read_changes
from ....simcore.rules.house_rules import HOUSE, house_rules_of
from ....simcore.rules.loading import load_rules
from ....simcore.rules.paths import split_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.tables import read_table
from ....simcore.rules.writing import write_rules
from ....strategies.lineup import line_up
from ...runner.request import DEFAULT_SEED
from ..stored import DRAFTS, Draft
from ..worker import Line

_NOT_RULES = {"before", "every_count", "strategies", "games"}
_WRITING = threading.Lock()


@dataclass(frozen=True)
class Inputs:
    """`revision` changes whenever a file may have. `opened` is a copy of the `source` as it was."""

    source: str
    home: Path
    draft: Draft
    revision: int
    opened: str = ""

    def has_rules_of(self, other: "Inputs") -> bool:
        ours, theirs = (each.draft.model_dump(exclude=_NOT_RULES) for each in (self, other))
        return (ours, self.revision) == (theirs, other.revision)

    def at(self, mode: str, players: int) -> "Inputs":
        return replace(self, draft=self.draft.model_copy(update={"mode": mode, "players": players}))


@lru_cache(maxsize=32)
def _loaded(source: str, mode: str | None, players: int | None, revision: int) -> RuleSet:
    return load_rules(source, mode=mode, players=players)


class Sides:
    """`problems` are those of the draft's edits, by path or deck."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.draft = inputs, inputs.draft
        self.problems: dict[str, str] = {}
        self.source = _loaded(inputs.source, self.draft.mode, self.draft.players, inputs.revision)
        self.base = self.load(self.draft.base) if self.draft.base else self.source

    def load(self, origin: str) -> RuleSet:
        return _loaded(origin, self.source.mode, self.source.players, self.inputs.revision)

    @cached_property
    def opened(self) -> str:
        """Games under other code cannot be paired, so an edit to a game's file starts afresh."""
        kept, plugin = self.inputs.opened, self.source.game.plugin
        if self.inputs.source == self.source.game.name and not plugin:
            return ""
        if kept and Path(kept).is_dir():
            former = self.load(kept).game.plugin
            if (former and former.sha256) == (plugin and plugin.sha256):
                return kept
        return self._stored(self.source)

    @cached_property
    def files_changed(self) -> bool:
        return bool(self.opened) and Path(self.opened).name != _fingerprint(self.source)

    @cached_property
    def before(self) -> RuleSet:
        if self.draft.before:
            return self.load(self.draft.before)
        return self.load(self.opened) if self.files_changed else self.source

    @cached_property
    def unchanged(self) -> RuleSet:
        """With the house rules and the pasted decks, and without the changes."""
        houses = [read_changes({HOUSE: file})[0].text for file in self.draft.houses]
        rules = self.base.changed(houses) if houses else self.base
        book = rules.book
        for deck in self.draft.decks.keys() & book.decks.keys():
            table = read_table("The pasted table", self.draft.decks[deck], book.game.columns[deck])
            refuse(table.problems)
            places = {key: place for key, place in book.places.items() if key[0] != deck}
            book = replace(book.with_deck(deck, table.cards), places=places)
        if book is rules.book:
            return rules
        return RuleSet(book, rules.mode, rules.players, rules.origin, rules.changes, rules.lookup)

    @cached_property
    def changes(self) -> dict[str, str]:
        """Less those of a house rule that is switched off, which wait for it."""
        game = self.unchanged.game

        def is_known(path: str) -> bool:
            name, *rest = (part.text for part in split_path(path)[0])
            return name in game.values or (bool(rest) and rest[-1] in game.columns.get(name, ()))

        return {path: given for path, given in self.draft.changes.items() if is_known(path)}

    @cached_property
    def edited(self) -> RuleSet | None:
        """None if there are `problems`."""
        rules = self.unchanged
        try:
            return rules.changed(self.changes) if self.changes else rules
        except InputError as error:
            for path, change in zip(self.changes, read_changes(self.changes), strict=True):
                try:
                    apply_change(rules.book, change, None)
                except InputError as own:
                    reason = str(own).removeprefix(f"{change.text}: ")
                    self.problems[path] = re.sub(r"^.*? (?=must be )", "It ", reason, count=1)
            # Values that clash are laid at the latest of them.
            self.problems = self.problems or {list(self.changes)[-1]: str(error)}
            return None

    @cached_property
    def after(self) -> RuleSet:
        """No change can add a card, so rules with a pasted deck are read back from a folder."""
        if self.edited is None:
            raise InputError(f"Mend this value first: {min(self.problems)}.")
        return self.load(self._stored(self.edited)) if self.draft.decks else self.edited

    @cached_property
    def variant(self) -> str:
        """What `compare` is given to try against `before`, or "" if nothing differs."""
        if self.after.origin == self.before.origin:
            return ";".join(self.after.changes)
        return self._stored(self.after) if self.after.changes else self.after.origin

    def alone(self, rules: RuleSet) -> RuleSet:
        """Without any tables that its file names, since the page chooses the one that plays."""
        if not rules.book.tables:
            return rules
        book = replace(rules.book, tables={})
        return self.load(self._stored(RuleSet(book, rules.mode, rules.players, rules.origin)))

    def match(self, line: Line, rules: RuleSet) -> Match:
        """Ready to play."""
        with line.slowly("Getting the players ready."):
            match = Match(rules, line_up(rules, self.draft.strategies), DEFAULT_SEED)
        return compiled(line, match)

    def _stored(self, rules: RuleSet) -> str:
        folder = self.inputs.home / DRAFTS / _fingerprint(rules)
        with _WRITING:
            if not folder.exists():
                write_rules(rules, folder)
        return folder.as_posix()


def compiled(line: Line, match: Match) -> Match:
    doing = (
        f"Compiling {match.rules.game.title} and its players. This takes up to a minute, "
        "and only when their code is new."
    )
    with line.slowly(doing):
        Executor(1).prepare(match)
    line.leave_if_cancelled()
    return match


def _fingerprint(rules: RuleSet) -> str:
    plugins = [rules.game.plugin, *(rule.plugin for rule in house_rules_of(rules.book))]
    content = [rules.book.as_json(), [plugin.sha256 for plugin in plugins if plugin]]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]

"""From a draft to the two rule sets that are compared, each as a command would be given it."""

import hashlib
import json
import re
import threading
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ....simcore.engine.executor import Executor
from ....simcore.engine.match import Match
from ....simcore.errors import InputError, refuse
from ....simcore.rules.changes import apply_change, read_changes
from ....simcore.rules.house_rules import HOUSE, house_rules_of
from ....simcore.rules.loading import load_rules
from ....simcore.rules.named_tables import NamedTable, tables_in
from ....simcore.rules.paths import split_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.tables import read_table
from ....simcore.rules.writing import write_rules
from ...runner.request import Request, TablesRequest
from ...runner.tables import Seating, seatings_of
from ..stored import DRAFTS, Draft
from ..worker import Channel

_NOT_RULES = {"before", "every_count", "strategies", "games", "seed"}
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

    def with_draft(self, **parts: Any) -> "Inputs":
        return replace(self, draft=self.draft.model_copy(update=parts))


@lru_cache(maxsize=32)
def _loaded(source: str, mode: str | None, players: int | None, revision: int) -> RuleSet:
    return load_rules(source, mode=mode, players=players)


class Sides:
    """The rules `before` and `after` a draft's edits. `problems` are its bad values, by path."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.draft = inputs, inputs.draft
        self.problems: dict[str, str] = {}
        self.source = _loaded(inputs.source, self.draft.mode, self.draft.players, inputs.revision)
        if self.source.book.tables and self.draft.table != "":
            # Whatever a named table leaves out is as the file has it.
            self.source = _loaded(inputs.source, None, None, inputs.revision)
        self.base = self.load(self.draft.base) if self.draft.base else self.source

    def load(self, origin: str) -> RuleSet:
        return _loaded(origin, self.source.mode, self.source.players, self.inputs.revision)

    @cached_property
    def opened(self) -> str:
        """The folder with a copy of the designer's files as they were, or "" for a built-in game.

        Games under other code or at other tables cannot be paired, so either takes a new copy.
        """
        kept = self.inputs.opened
        if self.inputs.source == self.source.game.name and not self.source.game.plugin:
            return ""
        if kept and Path(kept).is_dir() and _setting(self.load(kept)) == _setting(self.source):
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
    def named_tables(self) -> dict[str, Seating]:
        """By label, the tables that the rules file names. A version may be older than some."""
        if not self.source.book.tables:
            return {}
        usual = _loaded(self.inputs.source, None, None, self.inputs.revision)
        return {
            each.label: each
            for each in seatings_of(usual, TablesRequest(usual))
            if each.name in self.base.book.tables and each.name in self.before.book.tables
        }

    @cached_property
    def seating(self) -> Seating:
        """The one table that the page shows."""
        tables = self.named_tables
        if tables and self.draft.table != "":
            return tables.get(self.draft.table or "") or next(iter(tables.values()))
        return Seating("", "", self.source.mode, self.source.players)

    @cached_property
    def table(self) -> NamedTable:
        """What that table has in place of the file's own rules and players."""
        return tables_in(self.base.book).get(self.seating.name, NamedTable())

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
        """The draft's changes, less those to a house rule that is switched off."""
        game = self.unchanged.game

        def is_known(path: str) -> bool:
            name, *rest = (part.text for part in split_path(path)[0])
            return name in game.values or (bool(rest) and rest[-1] in game.columns.get(name, ()))

        return {path: given for path, given in self.draft.changes.items() if is_known(path)}

    @cached_property
    def edited(self) -> RuleSet | None:
        """The rules with all the edits, or None if there are `problems`."""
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
            # If values are wrong only together, the one that was edited last is marked.
            self.problems = self.problems or {list(self.changes)[-1]: str(error)}
            return None

    @cached_property
    def after(self) -> RuleSet:
        """The edited rules. A command cannot spell out a pasted deck, so that goes in a folder."""
        if self.edited is None:
            raise InputError(f"Mend this value first: {min(self.problems)}.")
        return self.load(self._stored(self.edited)) if self.draft.decks else self.edited

    @cached_property
    def variant(self) -> str:
        """What `compare` is given to try against `before`, or "" if nothing differs."""
        # A table's changes are laid over a folder, but changes in `--try` would be laid over them.
        is_overlaid = self.after.changes and any(
            t.changes for t in tables_in(self.after.book).values()
        )
        if self.after.origin == self.before.origin and not (self.seating.name and is_overlaid):
            return ";".join(self.after.changes)
        return self._stored(self.after) if self.after.changes else self.after.origin

    def at_table(self, request: Request) -> Request:
        """The same request, for only the table that the page shows."""
        rules, seating = request.rules, self.seating
        assert isinstance(rules, RuleSet)
        if seating.name and isinstance(request, TablesRequest):
            request = replace(request, players=seating.players)
        if seating.name or not rules.book.tables:
            return replace(request, tables=[seating.name] if seating.name else [])
        # A command would play the tables that the file names, so it gets a copy without them.
        plain = RuleSet(replace(rules.book, tables={}), rules.mode, rules.players, rules.origin)
        return replace(request, rules=self.load(self._stored(plain)))

    @property
    def options(self) -> dict[str, Any]:
        """What the top bar says, as every request takes it."""
        games = self.draft.games or usual_games(self.source)
        return {"strategies": self.draft.strategies, "games": games, "seed": self.draft.seed}

    def match(self, channel: Channel, rules: RuleSet) -> Match:
        """`rules` at the page's table, with its players, compiled and ready to play."""
        with channel.slowly("Getting the players ready."):
            match = self.seating.set_up(rules, Request(rules, **self.options)).match
        return compiled(channel, match)

    def _stored(self, rules: RuleSet) -> str:
        folder = self.inputs.home / DRAFTS / _fingerprint(rules)
        with _WRITING:
            if not folder.exists():
                write_rules(rules, folder)
        return folder.as_posix()


def compiled(channel: Channel, match: Match) -> Match:
    doing = (
        f"Compiling {match.rules.game.title} and its players. This takes up to a minute, "
        "and only when their code is new."
    )
    with channel.slowly(doing):
        Executor(1).prepare(match)
    channel.leave_if_cancelled()
    return match


def usual_games(rules: RuleSet) -> int:
    """Half of what a command plays, since two rule sets are played after every edit."""
    return max(rules.game.default_games // 2, 1)


def _setting(rules: RuleSet) -> object:
    """What two rule sets must share for their games to be paired: their code and their tables."""
    tables = {name: replace(table, goals={}) for name, table in tables_in(rules.book).items()}
    return rules.game.plugin and rules.game.plugin.sha256, tables


def _fingerprint(rules: RuleSet) -> str:
    plugins = [rules.game.plugin, *(rule.plugin for rule in house_rules_of(rules.book))]
    content = [rules.book.as_json(), [plugin.sha256 for plugin in plugins if plugin]]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]

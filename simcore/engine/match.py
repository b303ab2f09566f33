"""Rules, a line-up and seeds: everything that decides how game number i goes."""

import ctypes
import hashlib
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..compiled.checked.interrupts import stop_when
from ..compiled.kernels import Entry
from ..compiled.precompile import precompile
from ..compiled.records import Record, blank_records, copy_of, record_in, size_of
from ..contract.actions import NO_CARD, Options
from ..contract.chance import key_of
from ..contract.readings import Records
from ..contract.records import NOBODY, PLAYING, Outcome
from ..errors import InputError, RunError, find, listed
from ..rules.ruleset import RuleSet
from ..totals import counting
from ..usercode.explaining import blame_for_guess, failure_text
from ..usercode.plugins import Plugin
from .loop import ADVANCE, BEGIN, CHOOSE, PLAY_GAMES, SETTLE, Plan, Workspace
from .stopping import Stop, current_stop

stop_when(lambda: current_stop().asked)

LARGEST_SEED = 2**63 - 1


@dataclass(frozen=True)
class Search:
    """How a player looks ahead. `new_room` gives the working memory for one thread."""

    entry: Entry
    budget: int
    guided: bool
    every_move: bool
    new_room: Callable[[RuleSet, Stop], NDArray[np.uint8]]


class Learned(Protocol):
    """A player that taught itself. It looks ahead as a search does, and `content` is its file."""

    @property
    def entry(self) -> Entry: ...

    @property
    def content(self) -> bytes: ...

    def new_room(self, rules: RuleSet, stop: Stop) -> NDArray[np.uint8]: ...


@dataclass(frozen=True)
class Player:
    """One place in a line-up. Places move through the seats; those with one label are pooled.

    `spec` is what was typed, and `base` the strategy behind it: a name, or a function in `plugin`.
    `behaviour` is the version of a strategy that is more than its weights.
    """

    label: str
    spec: str
    rate: Entry | None = None
    weights: Record = field(default_factory=Record)
    noise: float = 0.0
    gives_chances: bool = False
    forbidden_card: int = NO_CARD
    base: str = ""
    plugin: Plugin | None = None
    behaviour: int = 0
    search: Search | None = None
    learned: Learned | None = None

    @property
    def lookahead(self) -> Search | Learned | None:
        return self.search or self.learned

    @property
    def checksum(self) -> str:
        """Of a learned player's file, and empty for any other player."""
        return hashlib.sha256(self.learned.content).hexdigest() if self.learned else ""

    @property
    def settings(self) -> dict[str, float]:
        names = [name for name in self.weights._layout if not name.startswith("_")]
        found = {name: getattr(self.weights, name) for name in names}
        found |= {"noise": self.noise} if self.rate or self.learned else {}
        if search := self.search:
            found |= {"budget": search.budget, "guided": int(search.guided)}
            found |= {} if self.rate else {"every_move": int(search.every_move)}
        return found


@dataclass(frozen=True)
class Chunk:
    """Some games in a row: an outcome and a tally for each, and a point for each of its rounds."""

    games: range
    outcomes: Records
    tallies: Records
    points: Records


@dataclass(frozen=True)
class Match:
    """`roles` are in every game. `player_seed`, if given, varies the play but not the deal."""

    rules: RuleSet
    players: Sequence[Player]
    seed: int
    roles: Sequence[str] = ()
    player_seed: int | None = None

    def __post_init__(self) -> None:
        for seed in (self.seed, self.player_seed or 0):
            if isinstance(seed, bool) or not isinstance(seed, int) or not 0 <= seed <= LARGEST_SEED:
                raise InputError(f"The seed must be a whole number from 0 to {LARGEST_SEED}.")
        object.__setattr__(self, "roles", _checked_roles(self.rules, self.roles))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(player.label for player in self.players))

    @property
    def _searches(self) -> set[Search | Learned]:
        return {player.lookahead for player in self.players if player.lookahead}

    def new_workspace(self) -> tuple[Workspace, object]:
        """A workspace, and the memory that must be kept for as long as it is used."""
        workspace, stop = Workspace(), current_stop()
        rooms = {search: search.new_room(self.rules, stop) for search in self._searches}
        for place, player in enumerate(self.players):
            if player.lookahead:
                workspace.rooms[place] = rooms[player.lookahead].ctypes.data
        return workspace, (rooms, stop)

    @property
    def _steps(self) -> dict[str, Entry]:
        entries = self.rules.game.entries.items()
        return {step: entry for step, entry in entries if step != "redeal" or self._searches}

    @cached_property
    def plan(self) -> Plan:
        """Compiles whatever is not yet in the cache."""
        game, record = self.rules.game, self.rules.record
        plan = Plan()
        if self.rules.house:
            self.rules.house.link()
        plan.deal_seed = self.seed
        plan.player_seed = self.seed if self.player_seed is None else self.player_seed
        plan.max_rounds = record.max_rounds
        for step, entry in self._steps.items():
            setattr(plan, step, entry.address)
        whole = size_of(game.state), size_of(game.hidden)
        plan.state_bytes, plan.hidden_bytes = game.used_bytes(record) if game.used_bytes else whole
        plan.outcome_bytes = size_of(Outcome)
        plan.tally_bytes = game.tally_bytes(record) if game.tally_bytes else size_of(game.tally)
        plan.point_bytes = size_of(game.point)
        roles = self.rules.roles
        plan.role_count, plan.chosen_roles = len(roles), len(self.roles)
        for place, role in enumerate(sorted(roles, key=lambda role: role not in self.roles)):
            plan.roles[place] = roles.index(role)
        for card, name in self.rules.card_ids.items():
            plan.card_keys[card] = key_of(name) >> 32
        for place, player in enumerate(self.players):
            chooser = plan.choosers[place]
            chooser.rate = player.rate.address if player.rate else 0
            chooser.noise, chooser.forbidden_card = player.noise, player.forbidden_card
            chooser.gives_chances = player.gives_chances
            _copy_into(chooser.weights, player.weights)
            chooser.search = player.lookahead.entry.address if player.lookahead else 0
            if search := player.search:
                chooser.budget, chooser.guided = search.budget, search.guided
                chooser.every_move = search.every_move
        return plan

    def warm_up(self) -> None:
        """Compile now, so that timing and progress cover only the games."""
        steps, house = self._steps, self.rules.house
        if house:
            steps = {f"house {name}": entry for name, entry in steps.items()} | house.entries
        # These two take about as long as all the rest together, and share their kernels.
        heavy = [steps.pop("setup"), steps.pop("apply")]
        raters = [player.rate for player in self.players if player.rate]
        raters += [search.entry for search in self._searches]
        precompile([*raters, PLAY_GAMES, *steps.values(), *counting.ENTRIES], heavy)
        if house:
            house.link()

    def play(self, games: range) -> Chunk:
        return Chunk(games, *self._play(np.arange(games.start, games.stop, dtype=np.int64)))

    def play_changed(self, known: Chunk, changed: NDArray[np.bool_]) -> Chunk:
        """The games of `known`, of which all but the `changed` go just the same in this match."""
        game, games = self.rules.game, known.games
        outcomes, tallies, points = self._play(games.start + np.flatnonzero(changed))
        outcomes = _merged(Outcome, changed, outcomes, known.outcomes, ~changed)
        tallies = _merged(game.tally, changed, tallies, known.tallies, ~changed)
        is_new, is_kept = (
            changed.repeat(outcomes["rounds"]),
            ~changed.repeat(known.outcomes["rounds"]),
        )
        points = _merged(game.point, is_new, points, known.points, is_kept)
        return Chunk(games, outcomes, tallies, points)

    def _play(self, games: NDArray[np.int64]) -> tuple[Records, Records, Records]:
        game, plan = self.rules.game, self.plan
        workspace, _room = self.new_workspace()
        outcome_memory, outcomes = blank_records(Outcome, len(games), plan.outcome_bytes)
        tally_memory, tallies = blank_records(game.tally, len(games), plan.tally_bytes)
        point_memory, points = blank_records(
            game.point, len(games) * plan.max_rounds, plan.point_bytes, zeroed=False
        )
        try:
            PLAY_GAMES(
                plan,
                workspace,
                game.state(),
                game.hidden(),
                self.rules.record,
                record_in(outcome_memory, Outcome),
                record_in(tally_memory, Record),
                record_in(point_memory, Record),
                games,
                current_stop(),
            )
        except Exception as error:
            raise self.failure(workspace, error) from error
        return outcomes, tallies, points[: outcomes["rounds"].sum()]

    def failure(self, workspace: Workspace, error: Exception) -> RunError:
        """What to raise for an `error` in the game that `workspace` was playing."""
        culprit = ""
        if workspace.choosing != NOBODY:
            culprit = f" in the strategy {self.players[workspace.choosing].label!r}"
        if self.rules.house and (function := self.rules.house.culprit()):
            culprit = f" in {function}"
        text = failure_text(error)
        is_imagined = culprit and self.players[workspace.choosing].search
        if is_imagined and (redeal := self.rules.game.own_redeal):
            text += blame_for_guess(redeal)
        failure = RunError(f"Game {workspace.game} failed{culprit}: {text}")
        if self.rules.game.plugin and not culprit:
            failure.add_note("`tippingpoint verify-game` explains such faults.")
        return failure


class Playthrough:
    """One game of a match, played a step at a time from Python, just as a batch plays it."""

    def __init__(self, match: Match, game: int) -> None:
        self._match, self._plan, self.rules = match, match.plan, match.rules.record
        self.workspace, self._room = match.new_workspace()
        self.workspace.game = game
        self.state: Any = match.rules.game.state()
        self.hidden: Any = match.rules.game.hidden()
        BEGIN(self._plan, self.workspace, self.state, self.hidden, self.rules)

    def copy(self) -> "Playthrough":
        other, plan = copy(self), self._plan
        other.state = copy_used(self.state, plan.state_bytes)
        other.hidden = copy_used(self.hidden, plan.hidden_bytes)
        other.workspace = copy_of(self.workspace)
        return other

    def restarted(self, rules: Any) -> "Playthrough":
        """The same deal from its start, under another record of the same game's rules."""
        other = self.copy()
        other.rules = rules
        BEGIN(self._plan, other.workspace, other.state, other.hidden, rules)
        return other

    def legal(self) -> list[int]:
        options = Options()
        self._match.rules.game.entries["legal"](self.state, self.rules, options)
        return options.actions[: options.count]

    @property
    def is_over(self) -> bool:
        return bool(self.state.end != PLAYING)

    @property
    def options(self) -> list[int]:
        """What the last `choose` chose from."""
        return self.workspace.options.actions[: self.workspace.options.count]

    def choose(self) -> int:
        return int(CHOOSE(self._plan, self.workspace, self.state, self.hidden, self.rules))

    def apply(self, action: int) -> None:
        ADVANCE(self._plan, self.workspace, self.state, self.hidden, self.rules, action)

    def run(self, entry: Entry, *more: Any) -> None:
        """Hand this game's records, as `choose` takes them, to a loop that plays by itself."""
        try:
            entry(self._plan, self.workspace, self.state, self.hidden, self.rules, *more)
        except Exception as error:
            raise self._match.failure(self.workspace, error) from error

    def step(self) -> tuple[Any, int]:
        """Play one action. Returns the state before it, and the action."""
        before, action = copy_of(self.state), self.choose()
        self.apply(action)
        return before, action

    def outcome(self) -> Outcome:
        outcome = Outcome()
        SETTLE(self._plan, self.workspace, self.state, self.rules, outcome)
        return outcome


def _merged(
    kind: type[Record],
    is_new: NDArray[np.bool_],
    new: Records,
    old: Records,
    is_kept: NDArray[np.bool_],
) -> Records:
    """`new` where `is_new`, and the kept ones of `old` in between."""
    (stride,) = old.strides

    def rows(records: Records) -> NDArray[np.void]:
        # As whole blocks of bytes, since the unused tail of a record overlaps the next one.
        return np.ndarray(len(records), f"V{stride}", records.base)

    _, merged = blank_records(kind, len(is_new), stride)
    rows(merged)[is_new], rows(merged)[~is_new] = rows(new), rows(old)[is_kept]
    return merged


def copy_used(record: Any, used: int) -> Any:
    """A copy of a record's first `used` bytes, and zeroes after them. The rest may be large."""
    memory = np.zeros(size_of(record), np.uint8)
    memory[:used] = np.frombuffer(record, np.uint8, used)
    return record_in(memory, type(record))


def _copy_into(room: Any, record: Any) -> None:
    if size_of(record) > size_of(room):
        raise ValueError(f"{type(record).__name__} has more weights than there is room for.")
    ctypes.memmove(ctypes.addressof(room), ctypes.addressof(record), size_of(record))


def _checked_roles(rules: RuleSet, asked: Sequence[str]) -> tuple[str, ...]:
    word = rules.game.role_word
    if asked and not rules.roles:
        raise InputError(f"The {rules.mode} mode has no {word}s to choose with --role.")
    roles = tuple(
        find(role.replace("-", " "), rules.roles, f"{word} in this mode") for role in asked
    )
    if len(set(roles)) < len(roles):
        raise InputError(f"Each {word} can be in a game only once, but got {listed(roles)}.")
    if len(roles) > rules.players:
        raise InputError(f"{len(roles)} {word}s were named for a table of {rules.players}.")
    return roles

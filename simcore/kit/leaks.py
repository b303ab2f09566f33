"""Finding where a game's State tells of cards that the seat to move has not seen.

`search` would deal those cards anew, and so would either forget what the State says of them or
learn from it what it should not. The test is to play the last few actions again, with the faces of
two such cards exchanged. The State must then come out the same.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ..compiled.records import copy_of
from ..engine.inspecting import plain
from ..engine.match import Playthrough
from ..usercode.plugins import Plugin
from .cards import is_unseen
from .declaration import Game, decks_of, has_table, own_fields, piles_of
from .piles.table import link, unlink
from .records import State

_MOST_CARDS_PAIRED = 12
_PAIRS_TRIED = 2


class _Card(NamedTuple):
    """Two cards of one `group` could be each other, for all that the seat knows."""

    group: tuple[int, int]
    number: int
    face: int


class LeakFinder:
    """Checks one game. It must be shown each position, with the action that led to it."""

    def __init__(self, plugin: Plugin) -> None:
        self._game: Game = plugin.module.GAME
        self._actions: list[int] = []
        # For each seat, the position at its last move, and how many actions had led to that.
        self._last: dict[int, tuple[Playthrough, int]] = {}

    def leak_in(self, now: Playthrough, action: int | None) -> str | None:
        if now.is_over or not decks_of(self._game):
            return None
        self._actions += [] if action is None else [action]
        then, played = self._last.get(now.state.seat, (None, 0))
        self._last[now.state.seat] = now.copy(), len(self._actions)
        return _find_leak(self._game, then, self._actions[played:], now)


def _find_leak(
    game: Game, then: Playthrough | None, actions: Sequence[int], now: Playthrough
) -> str | None:
    """The `actions` led from `then`, or else from the game's start, to `now`."""
    cards = list((_unseen_in_piles if piles_of(game) else _unseen_in_decks)(game, then, now))
    chance = random.Random(now.workspace.game * 1000 + now.workspace.decisions)
    cards = chance.sample(cards, min(len(cards), _MOST_CARDS_PAIRED))
    pairs = [(a, b) for a, b in combinations(cards, 2) if a.group == b.group and a.face != b.face]
    for pair in chance.sample(pairs, min(len(pairs), _PAIRS_TRIED)):
        other = _exchanged(game, then, now, *pair)
        if _replays(other, actions) and (name := next(_differences(game, now, other), None)):
            return (
                f"{name} depends on cards that Player {now.state.seat + 1} has not seen, as far as "
                "the kit knows. `search` deals those cards anew, so it would forget this or learn "
                "too much from it. If the player does see them, use piles with kit.look, kit.show "
                "or kit.pass_piles. If not, keep it out of the State until they are shown. If the "
                "rules announce it to everyone, list the field in `announced`."
            )
    return None


def _unseen_in_decks(game: Game, then: Playthrough | None, now: Playthrough) -> Iterator[_Card]:
    for place in range(len(decks_of(game))):
        pile = now.hidden._piles[place]
        # A deck that has been refilled holds cards that were seen.
        if pile.refills == (then.hidden._piles[place].refills if then else 0):
            for card in range(pile.stock.size):
                if is_unseen(pile, card, now.state.seat):
                    yield _Card((place, 0), card, pile.stock.row[card])


def _unseen_in_piles(game: Game, then: Playthrough | None, now: Playthrough) -> Iterator[_Card]:
    seat, table, start = now.state.seat, now.hidden._played._table, now.rules._start
    earlier = then.hidden._played._table if then else None
    if earlier and earlier.mixes_used[seat] > table.mixes_used[seat]:
        return
    for number in range(table.piles, table.end):
        slot = table.slots[number]
        if earlier:
            was = earlier.slots[number].mixes[seat]
            was_unseen = was and slot.mixes[seat] & was == was
        else:
            was = start.pile[number - table.piles]
            was_unseen = not (start.rules[was].viewers | slot.ever_seen_by) >> seat & 1
        if was_unseen and slot.mixes[seat]:
            yield _Card((was, slot.mixes[seat]), number, slot.face)


def _exchanged(
    game: Game, then: Playthrough | None, now: Playthrough, one: _Card, other: _Card
) -> Playthrough:
    changes = (one.number, other.face), (other.number, one.face)
    if then is None:
        rules = copy_of(now.rules)
        for number, face in changes:
            if piles_of(game):
                rules._start.face[number - rules._start.piles] = face
            else:
                getattr(rules, f"_stock_{list(decks_of(game))[one.group[0]]}").row[number] = face
        return now.restarted(rules)
    changed = then.copy()
    for number, face in changes:
        if piles_of(game):
            table = changed.hidden._played._table
            slot = table.slots[number]
            pile = changed.hidden._played._piles[slot.pile]
            unlink(table, pile, slot)
            slot.face = face
            link(table, pile, slot, slot.above)
        else:
            changed.hidden._piles[one.group[0]].stock.row[number] = face
    return changed


def _replays(playthrough: Playthrough, actions: Sequence[int]) -> bool:
    for action in actions:
        if playthrough.is_over or action not in playthrough.legal():
            return False
        playthrough.apply(action)
    return not playthrough.is_over


def _differences(game: Game, now: Playthrough, other: Playthrough) -> Iterator[str]:
    """Nothing, if the others could see that the game went another way."""
    if _course(game, now) != _course(game, other):
        return
    for name in own_fields(game.state, State):
        if name not in piles_of(game) and plain(getattr(now.state, name)) != plain(
            getattr(other.state, name)
        ):
            yield f"state.{name}"
    if not has_table(game):
        return
    if now.legal() != other.legal():
        yield "What the player is offered"
    for field, name in now.hidden._kept._variables.items():
        if getattr(now.hidden._kept, field) != getattr(other.hidden._kept, field):
            yield f"{name}, which is kept over a question,"


def _course(game: Game, playthrough: Playthrough) -> list[Any]:
    state = playthrough.state
    announced = [plain(getattr(state, name)) for name in game.announced]
    course = [state.seat, state.round, announced, has_table(game) and state._asked]
    if piles_of(game):
        table = playthrough.hidden._played._table
        course += [slot.pile for slot in table.slots[table.piles : table.end]]
    return course

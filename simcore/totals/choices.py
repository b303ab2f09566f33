"""Counting what some players were offered, and what they chose."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import Annotated, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ..compiled.kernels import Entry, array_type, kernel
from ..compiled.pointers import shifted
from ..compiled.records import Record, offset_of
from ..contract.actions import CARD_IDS, MAX_ROWS, NO_CARD, card_of, kind_of
from ..contract.game import Game
from ..contract.records import PLAYING, GameRules, GameState
from ..engine.loop import Plan, Workspace, advance, begin, choose
from ..engine.match import Match, Playthrough
from ..rules.values import in_words
from .counting import Cells

Row = Annotated[NDArray[np.int32], array_type("int32", 1)]

# A key is a card's id or, above those, a kind of action in a phase.
_KINDS, _PHASES = 256, 64
KEYS = CARD_IDS + _KINDS * _PHASES
NO_PHASE = _ANY_KIND = -1
_SCOUTED_GAMES = 30


@kernel
def move_key(phase: int, action: int) -> int:
    kind = kind_of(action)
    return CARD_IDS + phase * _KINDS + kind if kind < _KINDS and 0 <= phase < _PHASES else 0


@kernel
def word_at(state: GameState, offset: int) -> int:
    # `seat` is the record's first field, so this reads the eight bytes at that offset.
    word: int = shifted(state, offset).seat
    return word


def phase_and_kind(key: int) -> tuple[int, int]:
    return divmod(key - CARD_IDS, _KINDS)


@kernel
def _card_taken(action: int, taken_by: Row) -> int:
    kind = taken_by[card_of(action)]
    return card_of(action) if kind < 0 or kind == kind_of(action) else NO_CARD


def _count(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    first: int,
    count: int,
    places: int,
    phase_at: int,
    lasting: int,
    taken_by: Row,
    column_of: Row,
    last_offered: Row,
    offered: Cells,
    taken: Cells,
) -> None:
    # Goes up by one with each decision or, where offers are lasting, with each round.
    clock = 0
    for game in range(count):
        workspace.game, row = first + game, min(game, taken.shape[0] - 1)
        begin(plan, workspace, state, hidden, rules)
        start = clock = clock + 2
        while state.end == PLAYING:
            action = choose(plan, workspace, state, hidden, rules)
            if workspace.options.count > 1 and places >> workspace.player[state.seat] & 1:
                clock = start + state.round if lasting else clock + 1
                phase = 0 if phase_at == NO_PHASE else word_at(state, phase_at)
                for option in range(workspace.options.count):
                    other = workspace.options.actions[option]
                    for key in move_key(phase, other), _card_taken(other, taken_by):
                        column = column_of[key]
                        offered[row, column] += last_offered[column] < clock - lasting
                        last_offered[column] = clock
                for key in move_key(phase, action), _card_taken(action, taken_by):
                    taken[row, column_of[key]] += 1
                    last_offered[column_of[key]] = 0
            advance(plan, workspace, state, hidden, rules, action)


COUNT_CHOICES = Entry(_count, "the count of choices", writes=(1, 2, 3))


def phases_of(game: Game) -> type[IntEnum] | None:
    phases = get_type_hints(game.state).get("phase")
    return phases if isinstance(phases, type) and issubclass(phases, IntEnum) else None


def move_titles(game: Game, keys: Collection[int]) -> dict[int, str]:
    """A kind of action that these moves have in several phases also names its phase."""
    phases = {each.value: in_words(each.name.lower()) for each in phases_of(game) or ()}
    times, titles = Counter(phase_and_kind(key)[1] for key in keys), {}
    for key in keys:
        phase, kind = phase_and_kind(key)
        where = f" (at the {phases[phase]} step)" if times[kind] > 1 and phase in phases else ""
        titles[key] = game.move_titles.get((phase, kind)) or game.action_title(kind) + where
    return titles


def phase_offset(game: Game) -> int:
    return offset_of(game.state, "phase") if phases_of(game) else NO_PHASE


def taking_kinds(match: Match) -> dict[int, int]:
    """For each card that is offered in a few games, the kind by which a player takes it.

    A card is bought or drafted before it is played, so that is the kind with which the cards of
    its deck are most often first offered.
    """
    kinds, firsts = dict[int, set[int]](), Counter[tuple[int, int]]()
    for game in range(_SCOUTED_GAMES):
        playthrough, first = Playthrough(match, game), dict[int, int]()
        while not playthrough.is_over:
            action = playthrough.choose()
            for option in filter(card_of, playthrough.options):
                first.setdefault(card_of(option), kind_of(option))
                kinds.setdefault(card_of(option), set()).add(kind_of(option))
            playthrough.apply(action)
        firsts.update((card // MAX_ROWS, kind) for card, kind in first.items())
    return {
        card: max(sorted(some), key=lambda kind: firsts[card // MAX_ROWS, kind])
        for card, some in kinds.items()
    }


def count_choices(
    match: Match,
    games: range,
    places: Collection[int],
    keys: Collection[int],
    rows: int,
    taken_by: Mapping[int, int] | None = None,
    lasting: bool = False,
) -> tuple[Cells, Cells]:
    """In how many decisions each of `keys` was offered to the line-up's `places`, and taken.

    Both are [rows, keys], with a row for each game; the last row takes all the games beyond it.
    A card in `taken_by` counts only with that kind of action. A `lasting` offer counts once, until
    it is taken or a whole round passes without it.

    The games must be known to end, for nothing here stops one that does not.
    """
    column_of = np.zeros(KEYS, np.int32)
    column_of[list(keys)] = 1 + np.arange(len(keys))
    kinds = np.full(CARD_IDS, _ANY_KIND, np.int32)
    for card, kind in (taken_by or {}).items():
        kinds[card] = kind
    offered, taken = np.zeros((2, rows, 1 + len(keys)), np.int32)
    game, playthrough = match.rules.game, Playthrough(match, games.start)
    COUNT_CHOICES(
        match.plan,
        playthrough.workspace,
        playthrough.state,
        playthrough.hidden,
        match.rules.record,
        games.start,
        len(games),
        sum(1 << place for place in places),
        phase_offset(game),
        int(lasting),
        kinds,
        column_of,
        np.zeros(1 + len(keys), np.int32),
        offered,
        taken,
    )
    return offered[:, 1:], taken[:, 1:]

"""Writing down games as they are played again: every step, and the state round by round."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ..compiled.kernels import Entry, array_type, kernel
from ..compiled.records import Record
from ..contract.actions import card_of, target_of
from ..contract.records import PLAYING, GameRules, GameState
from ..engine.loop import Plan, Workspace, advance, begin, choose
from ..engine.match import Chunk, Match, Playthrough
from .choices import NO_PHASE, Row, move_key, phase_and_kind, phase_offset, word_at
from .counting import Cells

Words = Annotated[NDArray[np.int64], array_type("int64", 2)]

# The columns of a step. MOVE is a key of choices.py, and IS_CHOICE says there was another option.
GAME, ROUND, SEAT, MOVE, CARD, TARGET, IS_CHOICE = range(_COLUMNS := 7)
_USUAL_STEPS_FOR_A_DECISION = 8


@kernel
def _note_state(state: GameState, offsets: Row, states: Words, row: int) -> None:
    if row >= states.shape[0]:
        raise ValueError("it went another way when it was played again")
    for column in range(len(offsets)):
        states[row, column] = word_at(state, offsets[column])


def _log(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    count: int,
    phase_at: int,
    offsets: Row,
    states: Words,
    steps: Cells,
    made: Row,
) -> None:
    first, row, step = workspace.game, 0, 0
    for game in range(first, first + count):
        workspace.game, noted = game, 0
        begin(plan, workspace, state, hidden, rules)
        while True:
            while noted <= state.round - (state.end == PLAYING):
                _note_state(state, offsets, states, row)
                noted, row = noted + 1, row + 1
            if state.end != PLAYING:
                break
            action = choose(plan, workspace, state, hidden, rules)
            if step < steps.shape[0]:
                phase = 0 if phase_at == NO_PHASE else word_at(state, phase_at)
                steps[step, GAME] = game - first
                steps[step, ROUND] = state.round
                steps[step, SEAT] = state.seat
                steps[step, MOVE] = move_key(phase, action)
                steps[step, CARD] = card_of(action)
                steps[step, TARGET] = target_of(action)
                steps[step, IS_CHOICE] = workspace.options.count > 1
            step += 1
            advance(plan, workspace, state, hidden, rules, action)
    made[0] = step


LOG_STEPS = Entry(_log, "the log of steps", writes=(1, 2, 3))


def kinds_of(steps: Cells) -> Any:
    """Each step's kind of action."""
    keys: Any = steps[:, MOVE]
    return phase_and_kind(keys)[1]


def log_steps(match: Match, chunk: Chunk, offsets: Sequence[int] = ()) -> tuple[Cells, Words]:
    """Play the games of `chunk` again. Returns their steps, with games counted from its first.

    It also returns the eight bytes at each of the state's `offsets`, with a row for each game's
    set-up and then one for the end of each of its rounds.
    """
    rows = int(chunk.outcomes["rounds"].sum()) + len(chunk.games)
    room = _USUAL_STEPS_FOR_A_DECISION * (int(chunk.outcomes["decisions"].sum()) + rows)
    states, places = np.zeros((rows, len(offsets)), np.int64), np.array(offsets, np.int32)
    while True:
        steps, made = np.empty((room, _COLUMNS), np.int32), np.zeros(1, np.int32)
        Playthrough(match, chunk.games.start).run(
            LOG_STEPS, len(chunk.games), phase_offset(match.rules.game), places, states, steps, made
        )
        if made[0] <= room:
            return steps[: made[0]], states
        room = int(made[0])

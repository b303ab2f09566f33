"""Compiled code that watches a learner play, to find out what its network should read."""

import math

from ...simcore.compiled.arithmetic import lowest_bit
from ...simcore.compiled.kernels import Entry, kernel
from ...simcore.compiled.pointers import call, copy_bytes, record_at
from ...simcore.compiled.records import Int16, Int32, Record, array
from ...simcore.compiled.vectors import LANES, differing_bytes, without_lowest_bit
from ...simcore.contract.chance import below, mix
from ...simcore.contract.records import PLAYING, GameRules, GameState
from ...simcore.engine.loop import Plan, Workspace, advance, begin, choose, refuse_endless_round
from ..appraisal import appraise
from .choosing import Mind, exact_worth
from .practice import LEARNER
from .reading import (
    KINDS,
    MOST_ACTION_KEYS,
    MOST_BYTES,
    NO_KEY,
    Actions,
    Blocks,
    action_keys,
    kind_slot,
    slot_of,
)

MOST_POSITIONS = 8192
# Fields are numbered from FIRST_FIELD. The bytes of none have 0.
OF_THE_ENDING, FIRST_FIELD, MOST_FIELDS = 1, 2, 1024
_ONE_IN, _ENOUGH_TRIALS, _MOST_TRIALS_AT_ONCE = 16, 64, 12


class Sightings(Record):
    """Python sets the first five. `changes` counts trials, and `by_luck` those that differed."""

    decisions_wanted: int
    positions_at: int
    position_bytes: int
    most_positions: int
    field_at: list[Int16] = array(MOST_BYTES)
    positions: int
    decisions: int
    games: int
    rounds: int
    worth: float
    squares: float
    gap_count: int
    gaps: list[float] = array(MOST_POSITIONS)
    key_count: int
    actions: Actions
    marking: int
    last_marked: list[int] = array(MOST_FIELDS)
    trials: list[int] = array(KINDS)
    changes: list[list[Int32]] = array(KINDS, MOST_FIELDS)
    by_luck: list[list[Int32]] = array(KINDS, MOST_FIELDS)


@kernel
def _keep(seen: Sightings, state_at: int, size: int) -> None:
    if seen.positions < seen.most_positions:
        kept = record_at(seen.positions_at + seen.positions * seen.position_bytes, Record)
        copy_bytes(kept, record_at(state_at, Record), min(size, seen.position_bytes))
        seen.positions += 1


@kernel
def _count_differences(seen: Sightings, counts: list[int], one_at: int, other_at: int) -> None:
    one, other = record_at(one_at, Blocks), record_at(other_at, Blocks)
    seen.marking += 1
    for block in range(seen.position_bytes // LANES):
        differing = differing_bytes(one.of[block], other.of[block])
        while differing:
            field = seen.field_at[block * LANES + lowest_bit(differing)]
            counts[field] += seen.last_marked[field] != seen.marking
            seen.last_marked[field] = seen.marking
            differing = without_lowest_bit(differing)


@kernel
def _try(
    seen: Sightings, mind: Mind, plan: Plan, rules: GameRules, action: int, spare_at: int
) -> None:
    """Take `action` under two guesses at what is hidden, and see what comes out differently."""
    state, kind = record_at(mind.state_at, GameState), kind_slot(action)
    hidden = record_at(mind.next_guess_at, Record)
    seen.trials[kind] += 1
    ends, difference = 0, 0.0
    for guess in range(2):
        after = record_at(spare_at if guess else mind.next_state_at, GameState)
        copy_bytes(after, state, plan.state_bytes)
        copy_bytes(hidden, record_at(mind.guess_at, Record), plan.hidden_bytes)
        call(plan.redeal, (state, hidden, rules, mix(seen.marking, guess)))
        call(plan.apply, (after, hidden, rules, action))
        if after.end != PLAYING:
            appraise(mind.appraisal, plan, after, rules, after.round)
            ends, difference = ends + 1, exact_worth(mind, state.seat) - difference
    seen.changes[kind][OF_THE_ENDING] += ends > 0
    seen.by_luck[kind][OF_THE_ENDING] += ends == 1 or difference != 0
    _count_differences(seen, seen.changes[kind], mind.state_at, mind.next_state_at)
    _count_differences(seen, seen.by_luck[kind], spare_at, mind.next_state_at)


@kernel
def _note_options(
    seen: Sightings, mind: Mind, plan: Plan, workspace: Workspace, mover: int, players: int
) -> bool:
    """Says whether any is of a kind that has seldom been tried."""
    is_novel = False
    for place in range(mind.count):
        action = workspace.options.actions[mind.candidates[place].option]
        is_novel |= seen.trials[kind_slot(action)] < _ENOUGH_TRIALS
        for key in action_keys(seen.actions, plan, action, mover, players):
            slot = slot_of(seen.actions, key)
            if key != seen.actions.keys[slot] and seen.key_count < MOST_ACTION_KEYS:
                seen.actions.keys[slot] = key
                seen.key_count += key != NO_KEY
    return is_novel


@kernel
def _note_gap(seen: Sightings, workspace: Workspace) -> None:
    """By how much the guide prefers its best option to the next."""
    best, next_best = -math.inf, -math.inf
    for option in range(workspace.options.count):
        score = workspace.scores.of[option]
        if score != best:
            best, next_best = max(best, score), max(next_best, min(best, score))
    if best - next_best < math.inf and seen.gap_count < MOST_POSITIONS:
        seen.gaps[seen.gap_count] = best - next_best
        seen.gap_count += 1


def watch(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    seen: Sightings,
    spare_at: int,
) -> None:
    """`spare_at` is the address of room for one more state."""
    mind = record_at(workspace.rooms[LEARNER], Mind)
    while max(seen.decisions, seen.games) < seen.decisions_wanted:
        begin(plan, workspace, state, hidden, rules)
        steps = 0
        while state.end == PLAYING:
            decision, this_round = mind.decision, state.round
            action = choose(plan, workspace, state, hidden, rules)
            if mind.decision != decision:
                seen.decisions += 1
                key = mix(workspace.game_key, seen.decisions)
                is_novel = _note_options(seen, mind, plan, workspace, state.seat, rules.players)
                if is_novel or below(key, _ONE_IN) == 0:
                    _note_gap(seen, workspace)
                    first = below(key >> 32, mind.count)
                    for place in range(first, first + min(mind.count, _MOST_TRIALS_AT_ONCE)):
                        option = mind.candidates[place % mind.count].option
                        _try(seen, mind, plan, rules, workspace.options.actions[option], spare_at)
                    _keep(seen, mind.state_at, plan.state_bytes)
                    _keep(seen, mind.next_state_at, plan.state_bytes)
            advance(plan, workspace, state, hidden, rules, action)
            steps = steps + 1 if state.round == this_round else 0
            refuse_endless_round(steps)
        appraise(mind.appraisal, plan, state, rules, state.round)
        worth = exact_worth(mind, seen.games % rules.players)
        seen.worth, seen.squares = seen.worth + worth, seen.squares + worth * worth
        seen.games, seen.rounds = seen.games + 1, seen.rounds + state.round
        workspace.game += 1


WATCH = Entry(watch, "the learner", writes=(1, 2, 3, 5))

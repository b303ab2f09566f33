"""Imagining the rest of a game, and what its ending is worth to each player."""

import math

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.pointers import call, clear
from ...simcore.compiled.records import Record
from ...simcore.compiled.scratch import copy_record
from ...simcore.contract.actions import NO_CARD
from ...simcore.contract.chance import mix
from ...simcore.contract.records import PLAYING, GameRules, GameState
from ...simcore.engine.loop import Chooser, Plan, advance, choose, key_round, refuse_endless_round
from ...simcore.engine.stopping import Stop
from .room import Room, copy_bytes, record_at
from .tree import descend, learn

_SELF, _OTHERS = range(2)
_DEAL, _CHOICES = range(2)
# Of a win's worth, the part that all winners get in full. The rest goes to whoever comes first.
_SHARED_WIN = 0.3
# Wins alone are too coarse to compare a few playouts by, so near misses and quick wins count too.
_NEAR_MISS = 0.3
_TEAM_SCORE = 0.5
_HASTE, _HASTE_ROUNDS = 0.5, 5


@kernel
def seat_imagined_players(
    room: Room, plan: Plan, chooser: Chooser, seat: int, players: int
) -> None:
    """A search is not told how the others play, so it takes them to play as it usually would."""
    copy_record(room.plan, plan)
    for place in _SELF, _OTHERS:
        imagined = room.plan.choosers[place]
        copy_record(imagined, chooser)
        imagined.search = 0
        imagined.rate *= chooser.guided
    room.plan.choosers[_OTHERS].forbidden_card = NO_CARD
    for other in range(players):
        room.workspace.player[other] = _SELF if other == seat else _OTHERS


@kernel
def appraise_for_team(room: Room, players: int, rounds_taken: int) -> None:
    haste = _HASTE * _HASTE_ROUNDS / (_HASTE_ROUNDS + rounds_taken)
    for seat in range(players):
        score = room.outcome.score[seat]
        progress = _TEAM_SCORE * math.copysign(math.log1p(abs(score)), score)
        room.values[seat] = room.outcome.win[seat] * (1 + haste) + progress


@kernel
def appraise_for_rivals(room: Room, players: int, end: int) -> None:
    """No loss is worth less than everybody's, so a losing player does not wreck the game."""
    outcome = room.outcome
    firsts, best, second = 0, -(2**31), -(2**31)
    for seat in range(players):
        firsts += outcome.first[seat]
        best, second = max(best, outcome.score[seat]), max(second, min(best, outcome.score[seat]))
    for seat in range(players):
        value = _SHARED_WIN * outcome.win[seat]
        if firsts:
            value += (1 - _SHARED_WIN) * outcome.first[seat] / firsts
            score = outcome.score[seat]
            rival = second if score == best else best
            margin = (score - rival) / (abs(score) + abs(rival) + 1)
            value += max(_NEAR_MISS + margin, 0.0) * (best != 0 or second != 0)
        elif end < 63 and room.draws >> end & 1:
            value = max(value, 1 / players)
        room.values[seat] = value


@kernel
def play_out(
    room: Room,
    seen: GameState,
    unseen: Record,
    rules: GameRules,
    chooser: Chooser,
    action: int,
    deal: int,
) -> float:
    """What `action` comes to for the seat to move, if the unseen things lie as `deal` has them."""
    plan, workspace = room.plan, room.workspace
    state, hidden = record_at(room.state_at, GameState), record_at(room.hidden_at, Record)
    copy_bytes(state, seen, plan.state_bytes)
    copy_bytes(hidden, unseen, plan.hidden_bytes)
    call(plan.redeal, (state, hidden, rules, mix(deal, _DEAL)))
    workspace.game_key = mix(deal, _CHOICES)
    key_round(workspace, state, rules.players)
    room.depth, is_in_tree, steps = 0, True, 0
    while True:
        before = state.round
        advance(plan, workspace, state, hidden, rules, action)
        if state.end != PLAYING:
            break
        steps = steps + 1 if state.round == before else 0
        refuse_endless_round(steps)
        if record_at(room.stop_at, Stop).asked:
            raise ValueError("it was stopped")
        if is_in_tree:
            is_in_tree, action = descend(room, state, rules, chooser)
        if not is_in_tree:
            action = choose(plan, workspace, state, hidden, rules)
    clear(room.outcome, plan.outcome_bytes)
    call(plan.result, (state, rules, room.outcome))
    if room.is_competitive:
        appraise_for_rivals(room, rules.players, state.end)
    else:
        appraise_for_team(room, rules.players, state.round - seen.round)
    learn(room)
    return room.values[seen.seat]

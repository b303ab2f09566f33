"""Imagining the rest of a game."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.pointers import call, copy_bytes, record_at
from ...simcore.compiled.records import Record
from ...simcore.compiled.scratch import copy_record
from ...simcore.contract.actions import NO_CARD
from ...simcore.contract.chance import mix
from ...simcore.contract.records import PLAYING, GameRules, GameState
from ...simcore.engine.loop import Chooser, Plan, advance, choose, key_round, refuse_endless_round
from ...simcore.engine.stopping import Stop
from ..appraisal import appraise, is_unbeatable
from .room import Room
from .tree import descend, learn

_SELF, _OTHERS = range(2)
_DEAL, _CHOICES = range(2)
# A move that wins in so many guesses in a row is taken to win for certain.
_SURE_AFTER = 16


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
def _imagine(room: Room, seen: GameState, unseen: Record, rules: GameRules, deal: int) -> None:
    state, hidden = record_at(room.state_at, GameState), record_at(room.hidden_at, Record)
    copy_bytes(state, seen, room.plan.state_bytes)
    copy_bytes(hidden, unseen, room.plan.hidden_bytes)
    call(room.plan.redeal, (state, hidden, rules, mix(deal, _DEAL)))


@kernel
def wins_at_once(
    room: Room, seen: GameState, unseen: Record, rules: GameRules, action: int, key: int
) -> bool:
    state, hidden = record_at(room.state_at, GameState), record_at(room.hidden_at, Record)
    for guess in range(_SURE_AFTER):
        _imagine(room, seen, unseen, rules, mix(key, -1 - guess))
        call(room.plan.apply, (state, hidden, rules, action))
        if state.end == PLAYING:
            return False
        appraise(room.appraisal, room.plan, state, rules, 0)
        if not is_unbeatable(room.appraisal, seen.seat, rules.players):
            return False
    return True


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
    _imagine(room, seen, unseen, rules, deal)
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
    appraise(room.appraisal, plan, state, rules, state.round - seen.round)
    learn(room)
    return room.appraisal.values[seen.seat]

"""Imagining the rest of a game, and what its ending is worth to each player."""

from ...simcore.actions import NO_CARD
from ...simcore.chance import mix
from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.pointers import call, clear
from ...simcore.compiled.records import Record
from ...simcore.compiled.scratch import copy_record
from ...simcore.contract import PLAYING, GameRules, GameState
from ...simcore.play import MOST_STEPS_IN_A_ROUND, Chooser, Plan, advance, choose, key_round
from ...simcore.stopping import Stop
from .room import Room, copy_bytes, record_at
from .tree import descend, learn

_SELF, _OTHERS = range(2)
_DEAL, _CHOICES = range(2)
_SHARED_WIN = 0.2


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
        room.table.player[other] = _SELF if other == seat else _OTHERS


@kernel
def _appraise(room: Room, state: GameState, rules: GameRules, from_round: int) -> None:
    outcome = room.outcome
    clear(outcome, room.plan.outcome_bytes)
    call(room.plan.result, (state, rules, outcome))
    firsts, best, second = 0, -(2**31), -(2**31)
    for seat in range(rules.players):
        firsts += outcome.first[seat]
        score = outcome.score[seat]
        best, second = max(best, score), max(second, min(best, score))
    haste = room.tune[0] * room.tune[1] / (room.tune[1] + state.round - from_round)
    for seat in range(rules.players):
        won, score = outcome.win[seat], outcome.score[seat]
        if room.is_competitive:
            rival = second if score == best else best
            value = _SHARED_WIN * won + (1 - _SHARED_WIN) * outcome.first[seat] / max(firsts, 1)
            value += 0.0 if firsts else 0.0
            value += room.tune[2] * (score - rival) / (abs(score) + abs(rival) + 1)
        else:
            value = won + room.tune[3] * score / max(room.tune[4], 1)
        room.values[seat] = value + haste * won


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
    plan, table = room.plan, room.table
    state, hidden = record_at(room.state_at, GameState), record_at(room.hidden_at, Record)
    copy_bytes(state, seen, plan.state_bytes)
    copy_bytes(hidden, unseen, plan.hidden_bytes)
    call(plan.redeal, (state, hidden, rules, mix(deal, _DEAL)))
    table.game_key = mix(deal, _CHOICES)
    key_round(table, state, rules.players)
    room.depth, is_in_tree, steps = 0, True, 0
    while True:
        before = state.round
        advance(plan, table, state, hidden, rules, action)
        if state.end != PLAYING:
            break
        steps = steps + 1 if state.round == before else 0
        if steps > MOST_STEPS_IN_A_ROUND:
            raise ValueError("one round went on for a million steps")
        if record_at(room.stop_at, Stop).asked:
            raise ValueError("it was stopped")
        if is_in_tree:
            is_in_tree, action = descend(room, state, rules, chooser)
        if not is_in_tree:
            action = choose(plan, table, state, hidden, rules)
    _appraise(room, state, rules, seen.round)
    learn(room)
    return room.values[seen.seat]

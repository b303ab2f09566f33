"""How a game's heuristic plays under house rules.

It rates the game's own options as usual, with the changed amounts in place. An added action or an
answer to a question is tried out on a copy of the position, and scored by what it would change.
"""

import importlib
import math
from functools import cache

from ..simcore.compiled.kernels import Entry, kernel
from ..simcore.compiled.pointers import address_of, call, clear, copy_bytes, record_at, shifted
from ..simcore.compiled.records import Record
from ..simcore.contract.actions import Options, Scores, kind_of, offer
from ..simcore.contract.records import GameRules, GameState
from ..simcore.house.acting import answer_at, play_house_action
from ..simcore.house.records import FIRST_KIND, HouseWorkspace, Kind
from ..simcore.house.workspace import (
    apply_patches,
    enter,
    house_of,
    plan_of,
    state_of,
    undo_patches,
)
from ..simcore.rules.ruleset import RuleSet

_NO_ANSWER = 0
# Of the answers to a question that follows an option.
_MOST_TRIED = 64
# So that an action that changes nothing which a heuristic can see is left alone.
_RELUCTANCE = 1e-6


@kernel
def _try_out(work: HouseWorkspace, state: GameState, first: int, second: int) -> None:
    """Leaves `work` at the position after one house action, or two."""
    plan = plan_of(work)
    work.state_at, work.hidden_at = work.spare_state_at, work.spare_hidden_at
    copy_bytes(state_of(work), state, plan.used_bytes)
    added = plan.added_offset
    copy_bytes(shifted(state_of(work), added), shifted(state, added), plan.added_bytes)
    clear(record_at(work.hidden_at, Record), plan.hidden_bytes)
    work.needs_hidden, state_of(work).end = True, house_of(work).ending
    for chosen in first, second:
        if chosen != _NO_ANSWER:
            play_house_action(work, chosen)


@kernel
def _worth(work: HouseWorkspace, state: GameState, weights: Record, chosen: int) -> float:
    """With the best answer to the next question too, if that is put to the same player."""
    _try_out(work, state, chosen, _NO_ANSWER)
    question = house_of(work).question
    is_asked_again = question.count > 0 and question.seat == state.seat
    count = min(question.count, _MOST_TRIED) if is_asked_again else 0
    for place in range(count):
        work.options.actions[place] = answer_at(question, place)
    best = -math.inf
    for place in range(max(count, 1)):
        if count:
            _try_out(work, state, chosen, work.options.actions[place])
        arguments = state, work.state_at, work.rules_at, weights, work.scores
        call(plan_of(work).at.appraise, arguments)
        best = max(best, work.scores.of[0])
    return best


@kernel
def _rate_usual(
    work: HouseWorkspace, state: GameState, weights: Record, options: Options, scores: Scores
) -> None:
    """A heuristic may count on the game's first option being there, so it is never left out."""
    house, usual = house_of(work), work.options
    usual.count = 0
    offer(usual, house.first_option, house.forbidden[0] & 1 != 0)
    first = usual.count
    for option in range(options.count):
        offer(usual, options.actions[option], kind_of(options.actions[option]) < FIRST_KIND)
    call(plan_of(work).at.heuristic, (state, work.rules_at, weights, usual, work.scores))
    for place in range(first, usual.count):
        scores.of[place - first] = work.scores.of[place]


def rate(
    state: GameState, rules: GameRules, weights: Record, options: Options, scores: Scores
) -> None:
    work = enter(state, rules)
    house = house_of(work)
    apply_patches(work)
    if not (house.question.count or house.offered or house.forbidden_count):
        call(plan_of(work).at.heuristic, (state, rules, weights, options, scores))
        return
    if not house.question.count:
        _rate_usual(work, state, weights, options, scores)
    undo_patches(work)
    for option in range(options.count):
        chosen = options.actions[option]
        if kind_of(chosen) >= FIRST_KIND:
            is_passive = kind_of(chosen) == Kind.DECLINE
            scores.of[option] = _worth(work, state, weights, chosen) - _RELUCTANCE * (
                not is_passive
            )
    work.state_at = address_of(state)
    apply_patches(work)


_RATE = Entry(rate, "the players under house rules", writes=(4,))


@cache
def _appraiser(folder: str) -> Entry:
    appraise = importlib.import_module(f".{folder}.house", __package__).appraise
    return Entry(appraise, "the players under house rules", writes=(4,))


def rater_under(rules: RuleSet, heuristic: Entry) -> Entry:
    """What rates in place of a built-in game's `heuristic`, if there are house rules."""
    if not rules.house:
        return heuristic
    rules.house.players |= {"heuristic": heuristic, "appraise": _appraiser(rules.game.folder.name)}
    return _RATE

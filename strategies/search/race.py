"""The decision in hand: the best rated actions race the usual choice through the same deals."""

import math

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.pointers import record_at
from ...simcore.compiled.records import Record
from ...simcore.compiled.scratch import copy_record
from ...simcore.contract.chance import mix
from ...simcore.contract.records import GameRules, GameState
from ...simcore.engine.loop import Chooser, Plan, Workspace
from .playouts import play_out, seat_imagined_players, wins_at_once
from .room import MOST_CANDIDATES, Room
from .tree import plant, take_best

# These grow or shrink with the budget: the challengers entered, the least gain in a playout that
# is worth looking for, and the standard errors by which a challenger may fall short of that.
_WIDTH, _WORTH_FINDING, _PATIENCE = 0.5, 0.7, 0.28
# Stands in for the spread of a challenger that has so far made no difference.
_LEAST_SQUARES = 0.25
# The standard errors by which a challenger must lead to overrule a heuristic. A long race offers
# more chances of a lucky lead, so past the least, this grows with the budget too.
_LEAST_DOUBT, _DOUBT = 1.4, 0.35


@kernel
def _enter_candidates(room: Room, workspace: Workspace, chooser: Chooser, key: int) -> None:
    most = int(_WIDTH * math.sqrt(chooser.budget))
    if not chooser.rate:
        most = chooser.budget - 1 if chooser.every_move else chooser.budget // 4
        for option in range(workspace.options.count):
            workspace.scores.of[option] = 0.0
    workspace.scores.of[workspace.found] = math.nan
    room.alive = min(workspace.options.count - 1, max(most, 1), MOST_CANDIDATES)
    for place in range(room.alive):
        candidate = room.candidates[place]
        candidate.option = take_best(workspace, key)
        candidate.lead = candidate.lead_squared = 0.0


@kernel
def _drop(room: Room, place: int) -> None:
    room.alive -= 1
    for later in range(place, room.alive):
        copy_record(room.candidates[later], room.candidates[later + 1])


@kernel
def _thin_out(room: Room, deals: int, budget: int, allowed: int) -> None:
    """Drop the hopeless, then the worst until only so many are left."""
    worth_finding, patience = _WORTH_FINDING / math.sqrt(budget), _PATIENCE * math.log(budget)
    for place in range(room.alive - 1, -1, -1):
        candidate = room.candidates[place]
        reach = patience * math.sqrt(candidate.lead_squared + _LEAST_SQUARES)
        if candidate.lead + reach < worth_finding * deals:
            _drop(room, place)
    while room.alive > allowed:
        worst = 0
        for place in range(room.alive):
            worst = place if room.candidates[place].lead <= room.candidates[worst].lead else worst
        _drop(room, worst)


def search(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    chooser: Chooser,
    key: int,
) -> None:
    room, budget = record_at(workspace.rooms[workspace.choosing], Room), chooser.budget
    seat_imagined_players(room, plan, chooser, state.seat, rules.players)
    if chooser.every_move and not chooser.rate:
        for option in range(workspace.options.count):
            if wins_at_once(room, state, hidden, rules, workspace.options.actions[option], key):
                workspace.found = option
                return
    plant(room, budget)
    _enter_candidates(room, workspace, chooser, key)
    entered, deals, spent = room.alive, 0, 0
    while room.alive and spent + room.alive < budget:
        deal, usual = mix(key, -1 - deals), 0.0
        for place in range(-1, room.alive):
            option = workspace.found if place < 0 else room.candidates[place].option
            action = workspace.options.actions[option]
            value = play_out(room, state, hidden, rules, chooser, action, deal)
            if place < 0:
                usual = value
            else:
                room.candidates[place].lead += value - usual
                room.candidates[place].lead_squared += (value - usual) ** 2
        deals, spent = deals + 1, spent + room.alive + 1
        _thin_out(room, deals, budget, math.ceil((entered + 1) ** (1 - spent / budget)))
    workspace.playouts += spent
    is_trusted = chooser.rate != 0 and chooser.guided
    best, doubt = 0.0, is_trusted * max(_LEAST_DOUBT, _DOUBT * math.log(budget))
    for place in range(room.alive):
        candidate = room.candidates[place]
        merit = candidate.lead - doubt * math.sqrt(candidate.lead_squared)
        if merit > best:
            best, workspace.found = merit, candidate.option
